#include "advice.h"

#include <math.h>
#include <stdlib.h>

#include "activity.h"
#include "base/cpus.h"
#include "base/memory.h"
#include "journal.h"
#include "shield.h"
#include "sysroot.h"
#include "topology.h"

/* Takes over `now`. A setting that is not judged stays unavailable. */
static void
judge(struct setting *setting, char *now, bool is_ok)
{
	setting->now = now;
	setting->state = is_ok ? STATE_OK : STATE_NOISY;
}

static void
judge_word(struct setting *setting, const char *now)
{
	judge(setting, xstrdup(now), strcmp(now, setting->wanted) == 0);
}

void
advice_cpus(struct setting *setting, const struct goal *goal)
{
	const cpu_set_t online = topology_online();

	judge(setting, cpus_format(&online), true);
	setting->wanted = CPU_COUNT(&goal->cpus) > 0 ? cpus_format(&goal->cpus)
						     : xstrdup("all");
}

/* It exists only around a command, so its absence is no noise. */
void
advice_shield(struct setting *setting, const struct goal *goal)
{
	if (shield_is_up())
		judge(setting, xstrdup("on"), true);
	else if (shield_is_possible(&goal->cpus))
		judge(setting, xstrdup("ready"), true);
}

void
advice_boot_list(struct setting *setting, const struct goal *goal)
{
	char *list = sysroot_read("%s", setting->path);
	cpu_set_t listed;

	if (list && CPU_COUNT(&goal->cpus) > 0) {
		const bool has_any = cpus_parse(span_of(list), &listed);

		judge(setting, xstrdup(has_any ? list : "none"),
		    cpus_within(&goal->cpus, &listed));
		setting->wanted = cpus_format(&goal->cpus);
	}
	free(list);
}

void
advice_irqbalance(struct setting *setting, const struct goal *goal)
{
	struct strlist names = sysroot_glob(setting->path);
	bool runs = false;

	(void)goal;
	for (size_t i = 0; i < names.count && !runs; i++)
		runs = sysroot_has_word(names.items[i], "irqbalance");
	if (names.count > 0)
		judge_word(setting, runs ? "running" : "stopped");
	strlist_free(&names);
}

void
advice_swap(struct setting *setting, const struct goal *goal)
{
	char *table = sysroot_read("%s", setting->path);

	(void)goal;
	if (table)
		judge_word(setting, strchr(table, '\n') ? "on" : "off");
	free(table);
}

void
advice_battery(struct setting *setting, const struct goal *goal)
{
	struct strlist supplies = sysroot_glob("/sys/class/power_supply/*");
	bool drains = false;

	(void)goal;
	for (size_t i = 0; i < supplies.count; i++) {
		char *status = sysroot_read("%s/status", supplies.items[i]);
		char *scope = sysroot_read("%s/scope", supplies.items[i]);

		/* A mouse has a battery too. */
		drains |= span_is(span_of(status), "Discharging") &&
		    !span_is(span_of(scope), "Device");
		free(status);
		free(scope);
	}
	if (supplies.count > 0)
		judge_word(setting, drains ? "battery" : "mains");
	strlist_free(&supplies);
}

/* Only x86 has the line `flags`, and tells of a hypervisor there. */
void
advice_hypervisor(struct setting *setting, const struct goal *goal)
{
	(void)goal;
	if (sysroot_has_word(setting->path, "hypervisor"))
		judge_word(setting, "present");
	else if (sysroot_has_word(setting->path, "flags"))
		judge_word(setting, "none");
}

void
advice_steal(struct setting *setting, const struct goal *goal)
{
	const double percent = activity_steal_percent();

	(void)goal;
	if (!isnan(percent))
		judge(setting, xasprintf("%.1f%%", percent), percent < 1);
}

void
advice_journal(struct setting *setting, const struct goal *goal)
{
	static const char *const words[] = { [JOURNAL_NONE] = "none",
		[JOURNAL_IN_USE] = "in use",
		[JOURNAL_APPLIED] = "applied",
		[JOURNAL_ABANDONED] = "left behind" };
	const enum journal_state state = journal_peek(NULL);

	(void)goal;
	judge(setting, xstrdup(words[state]), state != JOURNAL_ABANDONED);
}

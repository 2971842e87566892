#include "wanted.h"

#include <math.h>
#include <stdlib.h>

#include "base/cpus.h"
#include "base/memory.h"
#include "setting.h"
#include "sysroot.h"
#include "topology.h"

/* What it takes to wake from C1, which only halts the core. */
enum { MAX_WAKE_US = 2 };

static double
number_beside(const struct setting *setting, const char *file)
{
	const char *path = setting->path;

	return sysroot_number(
	    "%.*s/%s", SPAN_ARGS(span_between(path, strrchr(path, '/'))), file);
}

/* The number that follows `prefix` in a path below CPU_FOLDER. */
static int
number_after(const struct setting *setting, const char *prefix)
{
	return atoi(strstr(setting->path + strlen(CPU_FOLDER), prefix) +
	    strlen(prefix));
}

/* The highest frequency that is left without turbo, as far as it is told. */
void
want_frequency_floor(struct setting *setting, const struct goal *goal)
{
	const double khz = fmin(number_beside(setting, "base_frequency"),
	    fmin(number_beside(setting, "scaling_max_freq"),
		number_beside(setting, "cpuinfo_max_freq")));

	(void)goal;
	if (khz > 0)
		setting->wanted = xasprintf("%.0f", khz);
}

void
want_shallow_sleep(struct setting *setting, const struct goal *goal)
{
	const int depth = number_after(setting, "/state");

	(void)goal;
	if (depth > 1 ||
	    (depth == 1 && number_beside(setting, "latency") > MAX_WAKE_US))
		setting_want(setting, "1");
}

static bool
is_second_thread(int cpu)
{
	const cpu_set_t core = topology_core(cpu);

	return cpu != cpus_next(&core, 0);
}

/* A cpuset of cgroup v1 never gets back a CPU that has been offline. */
static bool
has_v1_cpusets(void)
{
	char *line = sysroot_line("/proc/cgroups", "cpuset\t"), *rest = line;
	const bool has = line && strtol(rest, &rest, 10) != 0 && /* hierarchy */
	    strtol(rest, NULL, 10) > 1; /* groups, with the root */

	free(line);
	return has;
}

/* CPU 0 stays, and of each core the chosen threads, or else the first. */
static bool
goes_offline(int cpu, const struct goal *goal)
{
	cpu_set_t chosen = topology_core(cpu);

	if (cpu == 0)
		return false;
	CPU_AND(&chosen, &chosen, &goal->cpus);
	return CPU_COUNT(&chosen) > 0 ? !CPU_ISSET(cpu, &chosen)
				      : is_second_thread(cpu);
}

void
want_sibling_offline(struct setting *setting, const struct goal *goal)
{
	const int cpu = number_after(setting, "/cpu");

	if (strcmp(setting->now, "0") == 0) {
		setting_want(setting, "0");
	} else if (cpu < MAX_CPUS && goes_offline(cpu, goal)) {
		setting_want(setting, "0");
		if (has_v1_cpusets())
			setting->state = STATE_UNAVAILABLE;
	}
}

void
want_smt_off(struct setting *setting, const struct goal *goal)
{
	if (span_starts(span_of(setting->now), "not") ||
	    (!span_ends(span_of(setting->now), "off") && has_v1_cpusets()))
		setting->state = STATE_UNAVAILABLE;
	if (strcmp(setting->now, "forceoff") == 0)
		setting_want(setting, setting->now);
	FOR_EACH_CPU (cpu, &goal->cpus)
		if (is_second_thread(cpu))
			setting->state = STATE_UNAVAILABLE;
}

void
want_aslr(struct setting *setting, const struct goal *goal)
{
	if (goal->wants_aslr)
		setting_want(setting, "2");
}

/*
 * Takes the goal's CPUs out of an interrupt's. Returns false, and marks the
 * setting, if there is nowhere else to go.
 */
static bool
move_away(struct setting *setting, const struct goal *goal, cpu_set_t *cpus)
{
	const cpu_set_t online = topology_online();
	const cpu_set_t others = cpus_without(&online, &goal->cpus);

	*cpus = cpus_without(cpus, &goal->cpus);
	FOR_EACH_CPU (cpu, &others)
		if (CPU_ISSET(cpu, cpus) && !goes_offline(cpu, goal))
			return true;
	*cpus = others;
	if (CPU_COUNT(&others) == 0)
		setting->state = STATE_UNAVAILABLE;
	return CPU_COUNT(&others) > 0;
}

void
want_list_elsewhere(struct setting *setting, const struct goal *goal)
{
	cpu_set_t cpus;

	if (CPU_COUNT(&goal->cpus) > 0 &&
	    cpus_parse(span_of(setting->now), &cpus) &&
	    move_away(setting, goal, &cpus))
		setting->wanted = cpus_format(&cpus);
}

/* A mask is hexadecimal, with CPU 0 at its right end and commas to group. */
static const char HEX_DIGITS[] = "0123456789abcdef";

static cpu_set_t
parse_mask(const char *mask)
{
	cpu_set_t cpus;
	int cpu = 0;

	CPU_ZERO(&cpus);
	for (size_t i = strlen(mask); i-- > 0 && cpu < MAX_CPUS;) {
		const char *digit = strchr(HEX_DIGITS, mask[i]);

		for (int bit = 0; digit && bit < 4; bit++, cpu++)
			if ((digit - HEX_DIGITS) >> bit & 1)
				CPU_SET(cpu, &cpus);
	}
	return cpus;
}

/* Overwrites the digits of a mask, which so keeps the kernel's width. */
static void
fill_mask(char *mask, const cpu_set_t *cpus)
{
	int cpu = 0;

	for (size_t i = strlen(mask); i-- > 0 && cpu < MAX_CPUS;) {
		int digit = 0;

		if (mask[i] == ',')
			continue;
		for (int bit = 0; bit < 4; bit++, cpu++)
			digit |= CPU_ISSET(cpu, cpus) ? 1 << bit : 0;
		mask[i] = HEX_DIGITS[digit];
	}
}

void
want_mask_elsewhere(struct setting *setting, const struct goal *goal)
{
	cpu_set_t cpus = parse_mask(setting->now);

	if (CPU_COUNT(&goal->cpus) > 0 && move_away(setting, goal, &cpus)) {
		setting_want(setting, setting->now);
		fill_mask(setting->wanted, &cpus);
	}
}

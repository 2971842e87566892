/* bench-isolate: runs a command on a quiet machine, and puts that back. */
#include <stdlib.h>

#include "activity.h"
#include "audit.h"
#include "base/cpus.h"
#include "base/isolation.h"
#include "choice.h"
#include "command.h"
#include "confine.h"
#include "journal.h"
#include "options.h"
#include "profile.h"
#include "restore.h"
#include "topology.h"
#include "tune.h"

/* Its row `cpus` counts as --cpus, unless that is given too. */
static struct setting_list
load_profile(struct options *opt)
{
	struct setting_list profile = { 0 };
	struct lines in;

	lines_open(&in, opt->profile);
	const char *fault = profile_read(&in, &profile);

	if (fault)
		die("%s", fault);
	const struct setting *row = profile_find(&profile, KNOB_CPUS);

	if (row && !opt->has_cpus)
		opt->has_cpus = profile_parse_cpus(row->wanted, &opt->cpus);
	return profile;
}

static cpu_set_t
named_cpus(const struct options *opt)
{
	const cpu_set_t online = topology_online();

	if (!cpus_within(&opt->cpus, &online))
		die("cannot use CPU %s: only %s are online",
		    cpus_format(&opt->cpus), cpus_format(&online));
	return opt->cpus;
}

/* Load plays no part, so that an audit and a later tuning agree. */
static struct tuning
plan_tuning(const struct options *opt, const struct setting_list *profile)
{
	struct tuning tuning = { .goal.wants_aslr = opt->aslr == ASLR_ON,
		.profile = opt->profile ? profile : NULL,
		.stays = opt->mode == MODE_APPLY };
	cpu_set_t *cpus = &tuning.goal.cpus;

	if (opt->has_cpus)
		*cpus = named_cpus(opt);
	else if (journal_peek(cpus) == JOURNAL_NONE || CPU_COUNT(cpus) == 0)
		*cpus = choice_best();
	return tuning;
}

static int
audit(const struct options *opt, const struct tuning *tuning)
{
	struct setting_list survey = tune_survey(tuning);
	const size_t noisy = audit_write(&survey, opt->format);

	setting_list_free(&survey);
	close_stdout_or_die();
	return opt->check && noisy > 0 ? EXIT_FINDING : 0;
}

static int
apply(const struct options *opt, const struct tuning *tuning)
{
	struct effects effects = { 0 };

	tune(tuning, &effects);
	if (!opt->quiet)
		effects_tell(&effects, &tuning->goal.cpus);
	effects_free(&effects);
	return 0;
}

static int
restore(const struct options *opt)
{
	command_hold_signals();
	const int journal = journal_adopt();

	if (journal < 0 && !opt->quiet)
		notice("nothing to restore");
	return journal < 0 || restore_journal(journal) ? 0 : EXIT_TROUBLE;
}

/* What comes before either way of running a command. */
static void
prepare(const struct options *opt)
{
	isolation_export_cpus();
	if (opt->max_load > 0)
		activity_wait_for_load(opt->max_load, opt->patience_s);
	if (opt->max_celsius > 0)
		activity_wait_for_cooling(opt->max_celsius, opt->patience_s);
}

static _Noreturn void
become_command(const struct options *opt, struct placement *placement,
    struct effects *effects)
{
	confine(opt, placement, effects);
	setenv(ISOLATION_EFFECTS, effects_summary(effects), true);
	if (!opt->quiet)
		effects_tell(effects, &placement->cpus);
	command_exec(opt->command);
}

static _Noreturn void
run_alone(const struct options *opt)
{
	struct effects effects = { 0 };
	struct placement placement = { 0 };
	cpu_set_t prepared;

	prepare(opt);
	const cpu_set_t busy = activity_busy_cpus();

	if (journal_peek(&prepared) != JOURNAL_NONE)
		buffer_add_string(effects_item(&effects.done), "tuned");
	if (opt->has_cpus) {
		placement.cpus = named_cpus(opt);
		choice_claim(&placement.cpus);
	} else {
		placement.cpus = choice_claim_quietest(&prepared, &busy);
	}
	placement.is_contested = CPU_COUNT(&placement.cpus) > 0 &&
	    cpus_within(&placement.cpus, &busy);
	become_command(opt, &placement, &effects);
}

static _Noreturn void
run_tuned(const struct options *opt, const struct tuning *tuning)
{
	struct effects effects = { 0 };
	struct placement placement = { .cpus = tuning->goal.cpus };

	prepare(opt);
	choice_claim(&placement.cpus);
	command_hold_signals();
	placement.is_shielded = tune(tuning, &effects);
	placement.is_contested = !placement.is_shielded;
	const pid_t child = command_fork();

	if (child == 0)
		become_command(opt, &placement, &effects);
	effects_free(&effects);
	const int status = command_wait(child);

	if (!restore_now())
		exit(EXIT_TROUBLE);
	command_exit_like(status);
}

int
main(int argc, char *argv[])
{
	struct options opt = parse_options(argc, argv);
	struct setting_list profile = { 0 };

	if (opt.mode == MODE_COMMAND)
		run_alone(&opt);
	if (opt.mode == MODE_RESTORE)
		return restore(&opt);
	if (opt.profile)
		profile = load_profile(&opt);
	const struct tuning tuning = plan_tuning(&opt, &profile);

	if (opt.mode == MODE_SYSTEM)
		run_tuned(&opt, &tuning);
	const int status = opt.mode == MODE_APPLY ? apply(&opt, &tuning)
						  : audit(&opt, &tuning);

	setting_list_free(&profile);
	return status;
}

/* How to measure: the options that bench-run and bench-bisect share. */
#ifndef MEASURE_SETTINGS_H
#define MEASURE_SETTINGS_H

#include "analysis/comparison.h"
#include "formats/parse.h"

enum hook {
	HOOK_SETUP,
	HOOK_PREPARE,
	HOOK_SERVER,
	HOOK_CONCLUDE,
	HOOK_CLEANUP,
	HOOK_COUNT
};

extern const char *const hook_names[HOOK_COUNT];

/* One contender. It borrows its strings; those it lacks are NULL. */
struct variant {
	const char *name, *command;
	const char *dir;
	const char *env; /* shell words K=V, perhaps after -i; never shown */
	const char *hooks[HOOK_COUNT];
	double timeout_s, server_wait_s;
	long runs; /* 0: until the verdict is firm */
	long warmup;
	bool is_unbuilt; /* every run fails, unstarted and unremarked */
};

struct settings {
	struct variant defaults; /* with no name, command or hooks */
	struct strlist hooks[HOOK_COUNT];
	long min_runs, max_runs; /* 0: not given */
	double max_time_s;
	struct comparison_options comparison; /* for its thresholds */
	uint64_t seed;
	const char *input_path, *output, *shell, *log_dir;
	bool ok_statuses[256];
	bool shows_output, cleans_env, wants_same_output, uses_valgrind;
	const char *same_output_file;
	struct strlist metrics;
	struct parse_options parse; /* with no --parse, its format is NULL */
	const char *result_file;
};

void settings_init(struct settings *settings);

/* Programs pass parse_option_group(&settings->parse) along with this one. */
struct option_group settings_option_group(struct settings *settings);

/* After the options are read: dies if they contradict each other. */
void settings_check(const struct settings *settings);

/* Whether anything reads what a command prints on stdout. */
bool settings_keep_output(const struct settings *settings);

/* The defaults, with the hooks given for command `index` of `count`. */
struct variant settings_variant(
    const struct settings *settings, size_t index, size_t count);
void settings_free(struct settings *settings);

#endif

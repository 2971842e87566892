/*
 * One benchmark, measured in rounds: a run of each variant, in random order.
 *
 *	trial_init(&trial, ...);
 *	trial_start(&trial);
 *	while (...)
 *		trial_round(&trial);
 *	trial_finish(&trial);
 *
 * One trial is under way at a time. Its cleanup hooks also run on die().
 */
#ifndef MEASURE_TRIAL_H
#define MEASURE_TRIAL_H

#include "measure/command.h"
#include "measure/counters.h"
#include "measure/environment.h"
#include "measure/interference.h"
#include "measure/metrics.h"
#include "measure/order.h"
#include "measure/results.h"

enum { STATUS_SIZE = 24 };

/* What all trials of a program share. */
struct meter {
	const struct settings *settings;
	struct metrics metrics; /* none if there is a parser */
	struct counters counters;
	struct parser *parser;		/* or NULL */
	const char *const *label_names; /* of the parser's samples */
	size_t label_count;
	struct random random;
	struct dict own_files; /* paths whose first file has been kept */
	bool hides_failures;   /* the caller reports `cause` and `errors` */
	/* Unless NULL, called before each run: the time to draw progress. */
	void (*before_run)(void *context);
	void *context;
};

/* A variant, as it fares in a trial. */
struct contender {
	const struct variant *variant;
	struct command command;
	char status[STATUS_SIZE]; /* of its latest run; "" if that was good */
	int wait_status;
	struct buffer output; /* of its latest run, for --same-output */
	struct buffer cause;  /* why that run failed */
	struct buffer errors; /* the end of its stderr */
	size_t failed_runs;   /* not counting warm-ups */
	bool has_run, cannot_run, failed_warming_up, was_reported;
};

struct trial {
	struct meter *meter;
	const char *name;
	char batch[BATCH_SIZE];
	struct contender *contenders; /* in the variants' order */
	size_t count;
	uint32_t rounds; /* so far, not counting warm-ups */
	double rounds_s; /* the time they took, hooks included */
	struct results results;
	struct order order;
	struct occasion occasion;
	struct environment environment;
	struct interference interference;
	bool uses_shell, has_failed;
};

/* Starts the launcher, so call it before much is allocated. Once a program. */
void meter_open(struct meter *meter, const struct settings *settings);
void meter_close(struct meter *meter);

/* Dies if the variants cannot be told apart by running them. */
void variants_check(const struct variant *variants, size_t count);

/* Names the batch, but runs nothing. It borrows the name and the variants. */
void trial_init(struct trial *trial, struct meter *meter, const char *name,
    const struct variant *variants, size_t count);

/* Runs the setups, then the warm-ups. */
void trial_start(struct trial *trial);

/* Leaves its rows in results.round. A variant rests after its `runs`. */
void trial_round(struct trial *trial);

/* Runs the cleanups. The results can be read until trial_free(). */
void trial_finish(struct trial *trial);
void trial_free(struct trial *trial);

#endif

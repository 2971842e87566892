/* What a trial has measured: a track for each benchmark name and metric. */
#ifndef MEASURE_RESULTS_H
#define MEASURE_RESULTS_H

#include "analysis/runs.h"

struct track {
	const char *name; /* "" unless the command reported one */
	const char *metric, *unit;
	enum better better;
	const struct span *labels; /* parallel to the parser's label columns */
	struct runs *runs;	   /* by variant */
	bool is_reported;	   /* not just made up to hold a failure */
};

/* One row of the current round. */
struct reading {
	size_t track;
	double value;
	const char *status; /* "" if it is good */
};

struct readings {
	struct reading *items;
	size_t count;
};

struct results {
	struct track *tracks; /* in order of first appearance */
	size_t track_count;
	struct readings *round; /* by variant */
	size_t variant_count, label_count;
	struct dict keys, text;
	struct arena arena;
};

void results_init(
    struct results *results, size_t variant_count, size_t label_count);
void results_free(struct results *results);

/* The index of the sample's track, added if it is new. */
size_t results_track(struct results *results, const struct sample *sample);

/* Adds to the current round; the sample's variant and run are unused. */
void results_add(
    struct results *results, size_t variant, const struct sample *sample);

/*
 * Replaces a variant's readings in the current round by a failure on each track
 * that it should have had; with none known, on one of `metric`.
 */
void results_fail(struct results *results, size_t variant, const char *status,
    const char *metric);

/* Adds the round to the tracks' runs. It stays readable until cleared. */
void results_commit(struct results *results, uint32_t round);
void results_clear_round(struct results *results);

#endif

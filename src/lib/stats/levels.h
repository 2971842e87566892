/* A series as levels with lasting steps between them, in O(n log n) time. */
#ifndef STATS_LEVELS_H
#define STATS_LEVELS_H

#include "stats/partition.h"
#include "stats/shift.h"

enum { LEVELS_MIN_N = 2 * LASTING };

struct level {
	size_t first, count;
	double value;
	/* But for the first: the step to it, from the points near that. */
	struct shift step;
	double from; /* where those before it lie */
	size_t before_n, after_n;
};

struct levels {
	struct level *items;
	size_t count;
	double slope; /* at point t, add t times this to `value` and `from` */
	double *sd;   /* of each point around its level */
};

struct level_rules {
	double confidence; /* of the intervals, as a fraction */
	double tests; /* how many series share the chance of a false step */
	double resolution; /* steps much smaller than this may be left out */
};

/* n >= 1. Fewer than LEVELS_MIN_N values have one level. */
struct levels levels_find(
    const double *values, size_t n, const struct level_rules *rules);
void levels_free(struct levels *levels);

#endif

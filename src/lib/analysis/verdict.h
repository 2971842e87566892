/* Did it get slower: the one rule that every program judges by. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include <math.h>

#include "analysis/runs.h"

enum verdict {
	VERDICT_WORSE,
	VERDICT_BETTER,
	VERDICT_SAME,
	VERDICT_UNSURE,
	VERDICT_FAILED,
	VERDICT_FIXED,
	VERDICT_BROKEN,
	VERDICT_ADDED,
	VERDICT_GONE,
	VERDICT_SHORT,
	VERDICT_COUNT
};

enum method { METHOD_NONE, METHOD_PAIRED, METHOD_UNPAIRED, METHOD_THRESHOLD };
enum statistic { STAT_MEDIAN, STAT_MEAN, STAT_QUANTILE };

/* Each ends in NULL. */
extern const char *const verdict_names[], *const method_names[];

struct rules {
	enum statistic statistic;
	double quantile;      /* for STAT_QUANTILE, from 0 to 1 */
	double confidence;    /* of the interval, as a fraction */
	double tests;	      /* how many share the chance of a false alarm */
	double threshold_pct; /* NaN: the method's default */
	enum better better;
	bool is_count; /* the unit is `count` */
};

#define RULES_INIT                                                    \
	{                                                             \
		.confidence = 0.95, .tests = 1, .threshold_pct = NAN, \
		.better = BETTER_LOWER                                \
	}

/* A figure that does not apply is NaN. */
struct judgement {
	enum verdict verdict;
	enum method method;
	size_t old_n, new_n, old_failed, new_failed; /* runs */
	double old_value, new_value;
	double change_pct, low_pct, high_pct, p;
	double threshold_pct;
	/* The interval; where the method gives none, the extreme ratios. */
	double least_pct, most_pct;
	bool is_real;	  /* the sides differ, be it by little */
	bool is_lopsided; /* only one side has plainly slow runs */
};

struct judgement judge(
    const struct runs *old, const struct runs *new, const struct rules *rules);

/* One with no figures. */
struct judgement judgement_blank(enum verdict verdict);

/* Whether the sides' values were weighed: worse, better, same or unsure. */
static inline bool
verdict_is_judged(enum verdict verdict)
{
	return verdict <= VERDICT_UNSURE;
}

/* Whether it weighed two times of at most `short_s`, which may be 0: off. */
bool judgement_is_short(
    const struct judgement *judgement, const char *unit, double short_s);

/* The threshold that applies under a method. */
double rules_threshold_pct(const struct rules *rules, enum method method);

/* The p at or under which a difference is real. */
double rules_level(const struct rules *rules);

/*
 * Sets threshold_pct and the verdict from the method, the change, its bounds,
 * is_real and is_lopsided. For estimates that judge() did not make.
 */
void judgement_decide(struct judgement *judgement, const struct rules *rules);

#endif

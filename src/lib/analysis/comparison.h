/* A dataset's groups, sorted into sides, matched up and judged. */
#ifndef ANALYSIS_COMPARISON_H
#define ANALYSIS_COMPARISON_H

#include "analysis/verdict.h"
#include "base/option.h"

#define GEOMEAN_NAME "(geomean)"

struct threshold {
	char *metric; /* NULL: any that has no threshold of its own */
	double pct;
};

struct comparison_options {
	const char *base;   /* the old side's name; NULL for the first */
	struct rules rules; /* its statistic and confidence hold for all rows */
	struct threshold *thresholds; /* of two for a metric, the later wins */
	size_t threshold_count;
	double geomean_threshold_pct; /* NaN: as for other rows */
	double short_s;
};

#define COMPARISON_OPTIONS_INIT                                   \
	{                                                         \
		.rules = RULES_INIT, .geomean_threshold_pct = NAN \
	}

/* Strings and groups belong to the dataset; side names to the comparison. */
struct compared {
	const char *name, *metric, *unit;
	const char *variant; /* "" unless it tells rows of one side apart */
	const struct labels *labels; /* NULL in a geomean row */
	const char *old_side, *new_side;
	const struct group *old, *new; /* NULL if absent, or a geomean */
	enum better better;
	struct judgement judgement;
};

struct comparison {
	const struct dataset *data;
	const struct comparison_options *options;
	struct compared *rows; /* in the order of the input; geomeans last */
	size_t count;
	struct strlist sides; /* the base first */
	bool has_variants;    /* some row's variant is not "" */
};

/*
 * The sides are the values of the dataset's side column; with none, its inputs
 * if they are split; else its variants. Dies if they cannot be compared.
 */
void comparison_make(struct comparison *comparison, const struct dataset *data,
    const struct comparison_options *options);
void comparison_free(struct comparison *comparison);

/* Takes --threshold [METRIC=]PCT. */
void comparison_add_threshold(
    struct comparison_options *options, const struct option_use *use);
void comparison_options_free(struct comparison_options *options);

/* The rules for one metric's rows; `tests` is left as the options have it. */
struct rules comparison_rules(const struct comparison_options *options,
    const char *metric, const char *unit, enum better better);

#endif

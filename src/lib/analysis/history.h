/* A dataset read as a history: series of points, and the steps in each. */
#ifndef ANALYSIS_HISTORY_H
#define ANALYSIS_HISTORY_H

#include "analysis/comparison.h"

/* One cell of the series column, in one epoch. A missing figure is NaN. */
struct history_point {
	/* Of its newest rows: `step` names the point; `from` has the rest. */
	const struct origin *origin;
	double value, base_value; /* in the series' unit */
	/* What was searched for steps: the value, over the baseline if any. */
	double judged;
	/* In the terms of `judged`: the level, and where 95% of points fall. */
	double level, band_low, band_high;
	uint32_t position; /* from 0, on an axis that all series share */
	uint32_t epoch;	   /* equal for points that may be compared */
	bool is_gap;	   /* failed or aborted: `judged` is NaN */
	bool starts_epoch; /* never set on the first point */
};

/* A lasting change past the threshold: its verdict is worse or better. */
struct step {
	size_t before, after; /* the good points on either side, by index */
	struct judgement judgement; /* its values are in the series' unit */
	bool is_reported; /* it is recent enough, and not in a geomean */
};

/* Strings belong to the dataset. */
struct series {
	const char *name, *metric, *unit;
	const char *variant;	     /* "" unless it tells series apart */
	const struct labels *labels; /* NULL in a geomean */
	enum better better;
	bool has_base;	 /* `judged` is a ratio to the baseline */
	bool is_geomean; /* its values have no unit, and start near 1 */
	bool is_judged;	 /* some epoch is long enough to show a step */
	struct history_point *points; /* at least one, by rising position */
	struct step *steps;	      /* oldest first */
	size_t point_count, step_count;
};

struct history {
	const struct dataset *data;
	const char *base; /* the baseline's name, or NULL */
	/* Input order; then a geomean for each metric that has several. */
	struct series *series;
	size_t series_count, position_count;
	/* NULL, or a column that cuts every series too short of late. */
	const char *blinding_column;
	/*
	 * The reported steps again, as rows with the usual columns: the sides
	 * of each are the points around it. It has no list of sides, and its
	 * rows have no groups.
	 */
	struct comparison steps;
};

/*
 * The dataset has a series column. `recent` is how many of the newest points a
 * reported step may span; 0 for any. Dies if nothing can be judged.
 */
void history_make(struct history *history, const struct dataset *data,
    const struct comparison_options *options, size_t recent);
void history_free(struct history *history);

#endif

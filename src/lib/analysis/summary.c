#include "analysis/summary.h"

#include <math.h>
#include <stdlib.h>

#include "stats/shape.h"
#include "stats/sort.h"

/* Fills `sorted` and `runs`, and returns the number of good rows. */
static size_t
gather(struct summarizer *s, const struct group *group)
{
	size_t n = 0;

	if (!s->sorted || group->count > s->capacity) {
		s->capacity = group->count;
		s->sorted = xrealloc(s->sorted, s->capacity, sizeof *s->sorted);
	}
	for (struct point_walk walk = points_walk(&group->points);
	     point_walk_next(&walk);)
		if (!isnan(walk.point.value))
			s->sorted[n++] = walk.point.value;
	sort_values(s->sorted, n);
	/* Last, so that they can have the memory that sorting took. */
	runs_from_group(&s->runs, s->data, group);
	return n;
}

static void
describe_rows(struct summary *summary)
{
	const double *sorted = summary->sorted;
	const size_t n = summary->n;
	const struct moments moments = moments_of(sorted, n);
	const struct inliers inliers = tukey_inliers(sorted, n);

	summary->mean = moments.mean;
	summary->sd = moments.sd;
	summary->median = quantile_of(sorted, n, 0.5);
	summary->min = sorted[0];
	summary->max = sorted[n - 1];
	summary->mad = median_deviation(sorted, n);
	summary->outliers = n - inliers.count;
	summary->clean_mean = inliers.count == n
	    ? moments.mean
	    : moments_of(sorted + inliers.first, inliers.count).mean;
}

/* With skewed rows, their medians would vary far less than the mean does. */
static double
sd_of_process_means(const struct dataset *data, const struct group *group)
{
	struct runs means = { .takes_means = true };

	runs_from_group(&means, data, group);
	const double sd = moments_of(means.values, means.count).sd;

	runs_free(&means);
	return sd;
}

/* Rows of one process are not independent, so these count each process once. */
static void
describe_runs(struct summary *summary, const struct summarizer *s,
    const struct group *group)
{
	const bool rises = group->better == BETTER_HIGHER;
	const struct runs *runs = &s->runs;
	struct moments moments = { summary->mean, summary->sd };
	const double *sorted = summary->sorted;
	double *merged = NULL;

	if (runs->count < summary->n) {
		sorted = merged = runs_sorted(runs);
		moments.sd = sd_of_process_means(s->data, group);
	}
	summary->mean_interval =
	    mean_interval(moments, runs->count, s->confidence);
	summary->median_interval =
	    quantile_interval(sorted, runs->count, 0.5, s->confidence);
	if (shape_drifts(runs->values, sorted, runs->count))
		summary->notes |= NOTE_DRIFT;
	if (shape_warms_up(runs->values, sorted, runs->count, rises))
		summary->notes |= NOTE_WARM_UP;
	if (shape_has_two_modes(sorted, runs->count))
		summary->notes |= NOTE_TWO_MODES;
	free(merged);
}

struct summary
summarize(struct summarizer *summarizer, const struct group *group)
{
	const size_t n = gather(summarizer, group);
	struct summary summary = { .n = n,
		.failed = group->count - n,
		.mean = NAN,
		.sd = NAN,
		.median = NAN,
		.min = NAN,
		.max = NAN,
		.mad = NAN,
		.clean_mean = NAN,
		.mean_interval = { NAN, NAN },
		.median_interval = { NAN, NAN },
		.sorted = summarizer->sorted };

	if (n > 0) {
		describe_rows(&summary);
		describe_runs(&summary, summarizer, group);
	}
	return summary;
}

void
summarizer_free(struct summarizer *summarizer)
{
	free(summarizer->sorted);
	runs_free(&summarizer->runs);
}

double
summary_percentile(const struct summary *summary, double pct)
{
	return summary->n > 0
	    ? quantile_of(summary->sorted, summary->n, pct / 100)
	    : NAN;
}

const char *
summary_notes(unsigned notes)
{
	static const char *const texts[] = { "", "drift", "warm-up",
		"drift,warm-up", "two-modes", "drift,two-modes",
		"warm-up,two-modes", "drift,warm-up,two-modes" };

	return texts[notes];
}

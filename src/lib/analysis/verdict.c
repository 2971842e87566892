#include "analysis/verdict.h"

#include <stdlib.h>

#include "analysis/estimate.h"
#include "stats/distribution.h"

/* Less than this past the threshold is rounding: 1.1 / 1 is not over 10%. */
#define ROUNDING_PCT 1e-10

/* A run is plainly slow if it is this many thresholds beyond the other side. */
#define PLAINLY_SLOW 3

/* So rare a share of failures on the old side is no accident. */
#define FLAKINESS_LEVEL 1e-3

const char *const verdict_names[] = { "worse", "better", "same", "unsure",
	"failed", "fixed", "broken", "added", "gone", "short", NULL };
const char *const method_names[] = { "", "paired", "unpaired", "threshold",
	NULL };

double
rules_threshold_pct(const struct rules *rules, enum method method)
{
	if (!isnan(rules->threshold_pct))
		return rules->threshold_pct;
	if (rules->is_count || method == METHOD_PAIRED)
		return 2;
	return method == METHOD_UNPAIRED ? 5 : 10;
}

/* Bonferroni's: unlike Holm's, one row's level needs no other row's result. */
double
rules_level(const struct rules *rules)
{
	return (1 - rules->confidence) / rules->tests;
}

struct judgement
judgement_blank(enum verdict verdict)
{
	return (struct judgement){ .verdict = verdict,
		.old_value = NAN,
		.new_value = NAN,
		.change_pct = NAN,
		.low_pct = NAN,
		.high_pct = NAN,
		.p = NAN,
		.threshold_pct = NAN,
		.least_pct = NAN,
		.most_pct = NAN };
}

bool
judgement_is_short(const struct judgement *j, const char *unit, double short_s)
{
	return short_s > 0 && verdict_is_judged(j->verdict) &&
	    strcmp(unit, "s") == 0 && j->old_value <= short_s &&
	    j->new_value <= short_s;
}

void
judgement_decide(struct judgement *j, const struct rules *rules)
{
	j->threshold_pct = rules_threshold_pct(rules, j->method);
	const double limit_pct = j->threshold_pct + ROUNDING_PCT;

	if (j->is_real && fabs(j->change_pct) > limit_pct)
		j->verdict =
		    (j->change_pct > 0) == (rules->better == BETTER_HIGHER)
		    ? VERDICT_BETTER
		    : VERDICT_WORSE;
	else if (j->least_pct >= -limit_pct && j->most_pct <= limit_pct &&
	    !j->is_lopsided)
		j->verdict = VERDICT_SAME;
	else
		j->verdict = VERDICT_UNSURE;
}

/* The run that has `rank` worse ones, signed so that more is worse. */
static double
from_worst(const struct side *side, size_t rank, enum better better)
{
	return better == BETTER_HIGHER ? -side->sorted[rank]
				       : side->sorted[side->n - 1 - rank];
}

/*
 * Whether the worst ninth of a side lies well beyond the other side. A ninth,
 * so that one run in six is caught even when chance makes it rarer. The other
 * side is excused its own worst runs, as many as chance could not explain.
 */
static bool
has_slow_runs(const struct side *side, const struct side *other,
    enum better better, double margin)
{
	const double ninth = ceil((double)other->n / 9);
	const double excused = fmax(ninth / 3, ninth - 2.5 * sqrt(ninth));

	return from_worst(side, (side->n - 1) / 9, better) >
	    from_worst(other, (size_t)excused, better) + margin;
}

static bool
is_lopsided(const struct judgement *j, const struct side *old,
    const struct side *new, const struct rules *rules)
{
	const double threshold_pct = rules_threshold_pct(rules, j->method);
	const double gap = fabs(j->new_value - j->old_value);
	const double margin = gap +
	    PLAINLY_SLOW * threshold_pct / 100 *
		fmax(fabs(j->old_value), fabs(j->new_value));

	return rules->statistic == STAT_MEDIAN &&
	    j->method != METHOD_THRESHOLD &&
	    fabs(j->change_pct) <= threshold_pct &&
	    (has_slow_runs(new, old, rules->better, margin) ||
		has_slow_runs(old, new, rules->better, margin));
}

/* Were both sides as flaky, each would fail by its share of the runs. */
static bool
fails_far_more(const struct runs *old, const struct runs *new)
{
	const double old_runs = (double)(old->count + old->failed);
	const double new_runs = (double)(new->count + new->failed);

	return binomial_cdf(old->failed, old->failed + new->failed,
		   old_runs / (old_runs + new_runs)) < FLAKINESS_LEVEL;
}

static enum verdict
verdict_of_outcomes(const struct runs *old, const struct runs *new)
{
	if (new->count == 0 && new->failed == 0)
		return VERDICT_GONE;
	if (new->count == 0)
		return old->count == 0 && old->failed > 0 ? VERDICT_BROKEN
							  : VERDICT_FAILED;
	if (new->failed > 0 && (old->failed == 0 || fails_far_more(old, new)))
		return VERDICT_FAILED;
	if (old->count == 0)
		return old->failed > 0 ? VERDICT_FIXED : VERDICT_ADDED;
	return VERDICT_UNSURE;
}

struct judgement
judge(const struct runs *old, const struct runs *new, const struct rules *rules)
{
	double *old_sorted = runs_sorted(old), *new_sorted = runs_sorted(new);
	const struct side old_side = { old, old_sorted, old->count };
	const struct side new_side = { new, new_sorted, new->count };
	struct judgement j = judgement_blank(verdict_of_outcomes(old, new));

	j.old_n = old->count;
	j.new_n = new->count;
	j.old_failed = old->failed;
	j.new_failed = new->failed;
	if (old->count > 0)
		j.old_value = side_value(&old_side, rules);
	if (new->count > 0)
		j.new_value = side_value(&new_side, rules);
	if (j.verdict == VERDICT_UNSURE) {
		estimate_change(&j, &old_side, &new_side, rules);
		j.is_lopsided = is_lopsided(&j, &old_side, &new_side, rules);
		judgement_decide(&j, rules);
	}
	free(old_sorted);
	free(new_sorted);
	return j;
}

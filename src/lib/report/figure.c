#include "report/figure.h"

#include <math.h>
#include <stdlib.h>

#include "stats/sort.h"

enum { MAX_SAMPLES = 1024, MAX_AXIS_DIGITS = 12 };

double
axis_position(const struct axis *axis, double value)
{
	if (axis->high == axis->low)
		return 0.5 + (value > axis->high) - (value < axis->low);
	return (value - axis->low) / (axis->high - axis->low);
}

double
axis_clamp(const struct axis *axis, double value)
{
	return fmin(1, fmax(0, axis_position(axis, value)));
}

struct figure *
figure_new(struct arena *arena, enum figure_kind kind, const struct axis *axis)
{
	struct figure *figure = arena_alloc(arena, sizeof *figure);

	*figure = (struct figure){ .kind = kind, .axis = axis };
	return figure;
}

static struct figure *
join_plot(struct arena *arena, struct plot *plot, enum figure_kind kind)
{
	if (!plot->axis) {
		plot->axis = arena_alloc(arena, sizeof *plot->axis);
		plot->all = plot->usual = (struct interval){ NAN, NAN };
	}
	return figure_new(arena, kind, plot->axis);
}

void
interval_widen(struct interval *range, double low, double high)
{
	*range =
	    (struct interval){ fmin(range->low, low), fmax(range->high, high) };
}

const struct figure *
plot_samples(
    struct arena *arena, struct plot *plot, const struct summary *summary)
{
	const size_t n = summary->n, kept = n < MAX_SAMPLES ? n : MAX_SAMPLES;

	if (n == 0)
		return NULL;
	struct figure *figure = join_plot(arena, plot, FIGURE_SAMPLES);
	const struct inliers usual = tukey_inliers(summary->sorted, n);
	double *samples = arena_alloc(arena, kept * sizeof *samples);

	for (size_t i = 0; i < kept; i++)
		samples[i] =
		    summary->sorted[i == 0 ? 0 : i * (n - 1) / (kept - 1)];
	figure->samples = samples;
	figure->sample_count = kept;
	figure->center = summary->median;
	interval_widen(&plot->all, summary->min, summary->max);
	interval_widen(&plot->usual, summary->sorted[usual.first],
	    summary->sorted[usual.first + usual.count - 1]);
	return figure;
}

static const struct figure *
end_plot(struct arena *arena, struct plot *plot)
{
	const struct figure *figure =
	    figure_new(arena, FIGURE_AXIS, plot->axis);

	free(plot->reaches);
	*plot = (struct plot){ 0 };
	return figure;
}

void
axis_set(struct arena *arena, struct axis *axis, struct interval range,
    const char *unit)
{
	const double span = range.high - range.low;
	const double size = fmax(fabs(range.low), fabs(range.high));
	const double needed = span > 0 ? 1 + ceil(log10(size / span)) : 0;
	const int digits =
	    (int)fmin(fmax(needed, USUAL_DIGITS), MAX_AXIS_DIGITS);

	*axis = (struct axis){ range.low, range.high,
		phrase_digits(arena, range.low, unit, digits),
		phrase_digits(arena, range.high, unit, digits) };
}

struct interval
interval_near(struct interval range, struct interval usual)
{
	const double margin = usual.high - usual.low;

	if (!(margin > 0))
		return range;
	return (struct interval){ fmax(range.low, usual.low - margin),
		fmin(range.high, usual.high + margin) };
}

/* One wild run must not squeeze all the others into a corner. */
const struct figure *
plot_end_samples(struct arena *arena, struct plot *plot, const char *unit)
{
	if (!plot->axis)
		return NULL;
	axis_set(
	    arena, plot->axis, interval_near(plot->all, plot->usual), unit);
	return end_plot(arena, plot);
}

const struct figure *
plot_change(struct arena *arena, struct plot *plot, double pct,
    struct interval interval_pct, double threshold_pct)
{
	if (isnan(pct))
		return NULL;
	struct figure *figure = join_plot(arena, plot, FIGURE_INTERVAL);
	struct interval range = { -threshold_pct, threshold_pct };

	figure->center = pct;
	figure->interval = interval_pct;
	figure->threshold = threshold_pct;
	interval_widen(&range, 0, 0);
	if (isfinite(pct))
		interval_widen(&range, pct, pct);
	if (isfinite(interval_pct.high - interval_pct.low))
		interval_widen(&range, interval_pct.low, interval_pct.high);
	interval_widen(&plot->all, range.low, range.high);
	APPEND(plot->reaches, plot->count, fmax(-range.low, range.high));
	return figure;
}

/* Up to the next number of one significant digit, or a half more. */
static double
round_up(double size)
{
	const double step = size > 0 ? pow(10, floor(log10(size))) / 2 : 1;

	return ceil(size / step) * step;
}

/* As with samples, a few changes far beyond the rest are left off the end. */
const struct figure *
plot_end_changes(struct arena *arena, struct plot *plot)
{
	struct axis *axis = plot->axis;

	if (!axis)
		return NULL;
	if (plot->all.low == plot->all.high)
		interval_widen(&plot->all, -1, 1);
	sort_values(plot->reaches, plot->count);
	const double limit =
	    fmax(25, 3 * plot->reaches[plot->count - 1 - plot->count / 5]);

	axis->low = -round_up(fmin(-plot->all.low, limit));
	axis->high = round_up(fmin(plot->all.high, limit));
	axis->low_text = phrase(arena, "%g%%", axis->low + 0.0);
	axis->high_text = phrase(arena, "%+g%%", axis->high);
	return end_plot(arena, plot);
}

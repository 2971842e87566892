/*
 * The geomean is a chained index: it moves with its members' levels, and each
 * point adds how far they lie from them. So it stays put when a benchmark
 * comes, goes, fails or moves to another machine.
 */
#include "analysis/overall.h"

#include <stdlib.h>

#include "analysis/timeline.h"

/* One position on the axis. Sums are of logarithms. */
struct moment {
	const struct origin *origin;
	double moves, strays;
	size_t good;
	long joining; /* less those that ended just before */
	bool starts_epoch;
};

struct index {
	struct moment *moments;
	double sign; /* -1 while adding a series that is better the other way */
};

struct suite {
	size_t *members;
	size_t count;
};

static void
add_stretch(void *context, struct stretch stretch)
{
	const struct index *index = context;
	struct history_point *const *points = stretch.points;

	for (size_t i = 0; i < stretch.count; i++)
		if (points[i]->judged <= 0)
			return;
	index->moments[points[0]->position].joining++;
	index->moments[points[stretch.count - 1]->position + 1].joining--;
	for (size_t i = 0; i < stretch.count; i++) {
		struct moment *moment = &index->moments[points[i]->position];
		const double level = points[i]->level;

		moment->good++;
		moment->strays += index->sign * log(points[i]->judged / level);
		if (i > 0)
			moment->moves +=
			    index->sign * log(level / points[i - 1]->level);
	}
}

static void
add_member(struct index *index, const struct series *member)
{
	for (size_t i = 0; i < member->point_count; i++) {
		const struct history_point *point = &member->points[i];

		index->moments[point->position].origin = point->origin;
		index->moments[point->position].starts_epoch |=
		    point->starts_epoch;
	}
	timeline_each_stretch(member, add_stretch, index);
}

/* Whether any point is good. */
static bool
chain(struct series *geomean, const struct moment *moments, size_t count)
{
	double level = 0;
	long members = 0;
	bool has_value = false;

	for (size_t i = 0; i < count; i++) {
		const struct moment *m = &moments[i];

		members += m->joining;
		level += members > 0 ? m->moves / members : 0;
		const double index =
		    m->good ? exp(level + m->strays / m->good) : NAN;
		/* Extreme ratios overflow, and no NaN may reach a sort. */
		const double value = isnormal(index) ? index : NAN;

		has_value |= !isnan(value);

		if (m->origin)
			APPEND(geomean->points, geomean->point_count,
			    (struct history_point){ m->origin, value, NAN,
				value, NAN, NAN, NAN, .position = i,
				.is_gap = isnan(value),
				.starts_epoch = m->starts_epoch });
	}
	return has_value;
}

static void
add_geomean(struct history *history, const struct suite *suite)
{
	const struct series *first = &history->series[suite->members[0]];
	struct series geomean = { .name = GEOMEAN_NAME,
		.metric = first->metric,
		.unit = history->data->empty,
		.variant = first->variant,
		.better = first->better,
		.is_geomean = true };
	struct index index = { .moments = xcalloc(history->position_count + 1,
				   sizeof *index.moments) };

	for (size_t i = 0; i < suite->count; i++) {
		const struct series *member =
		    &history->series[suite->members[i]];

		index.sign = member->better == first->better ? 1 : -1;
		add_member(&index, member);
	}
	if (chain(&geomean, index.moments, history->position_count))
		APPEND(history->series, history->series_count, geomean);
	else
		free(geomean.points);
	free(index.moments);
}

void
overall_add(struct history *history)
{
	struct suite *suites = xcalloc(history->series_count, sizeof *suites);
	struct dict keys = { 0 };

	for (size_t i = 0; i < history->series_count; i++) {
		const char *const key[] = { history->series[i].metric,
			history->series[i].variant };
		struct suite *suite = &suites[dict_add(&keys, DICT_KEY(key))];

		APPEND(suite->members, suite->count, i);
	}
	for (size_t i = 0; i < keys.count; i++) {
		if (suites[i].count > 1)
			add_geomean(history, &suites[i]);
		free(suites[i].members);
	}
	dict_free(&keys);
	free(suites);
}

#include "analysis/series.h"

#include <stdlib.h>

#include "analysis/baseline.h"
#include "analysis/estimate.h"
#include "analysis/mismatch.h"

/* The groups of one series. Files with no variant column each add one. */
struct source {
	const struct group **groups;
	size_t count;
	const struct group *known; /* one with good rows, if any has them */
};

struct gatherer {
	struct history *history;
	const struct dataset *data;
	const struct rules *rules;
	struct dict keys;
	struct source *sources; /* by key */
	size_t *rows_of;	/* by origin; zero between uses */
	struct runs runs;
};

/* Neither a file's name nor a point's makes a series of its own. */
static const char *
variant_of(const struct dataset *data, const struct group *group)
{
	return group->has_variant &&
		!span_is_nocase(
		    span_of(data->options->series_column), "variant")
	    ? group->variant
	    : data->empty;
}

/* What tells a baseline from the rest. */
static const char *
side_of(const struct gatherer *g, const struct group *group)
{
	const struct dataset_options *options = g->data->options;
	const char *base = g->history->base;

	if (!options->side_column)
		return variant_of(g->data, group);
	return base && strcmp(group->side, base) != 0 &&
		strlist_has(&options->ignored, options->side_column)
	    ? g->data->empty
	    : group->side;
}

struct key {
	const void *name, *metric, *labels, *side, *variant;
};

static struct key
key_of(const struct dataset *data, const struct group *group, const char *side)
{
	return (struct key){ group->name, group->metric, group->labels, side,
		data->options->side_column ? variant_of(data, group) : NULL };
}

static void
add_group(struct gatherer *g, const struct group *group)
{
	const struct key key = key_of(g->data, group, side_of(g, group));
	struct source *source = &g->sources[dict_add(&g->keys, DICT_KEY(key))];

	APPEND(source->groups, source->count, group);
	if (!source->known || !source->known->has_value)
		source->known = group;
	refuse_unlike_groups(source->known, group);
}

static double
value_of(struct gatherer *g, const struct point *rows, size_t count)
{
	runs_from_points(&g->runs, g->data, rows, count);
	if (g->runs.count == 0 || g->data->origins[rows->origin].is_aborted)
		return NAN;

	double *sorted = runs_sorted(&g->runs);
	const double value = side_value(
	    &(struct side){ &g->runs, sorted, g->runs.count }, g->rules);

	free(sorted);
	return value;
}

static struct point *
copy_rows(const struct source *source, size_t *count)
{
	*count = 0;
	for (size_t i = 0; i < source->count; i++)
		*count += source->groups[i]->count;
	struct point *rows = xmalloc(*count, sizeof *rows);

	for (size_t i = 0, at = 0; i < source->count; i++)
		for (struct point_walk walk =
			 points_walk(&source->groups[i]->points);
		     point_walk_next(&walk);)
			rows[at++] = walk.point;
	return rows;
}

/* A counting sort: each origin's rows together, in order of appearance. */
static struct point *
rows_by_origin(struct gatherer *g, const struct source *source, size_t *count)
{
	struct point *rows = copy_rows(source, count);
	struct point *sorted = xmalloc(*count, sizeof *sorted);
	uint32_t *origins = xmalloc(*count, sizeof *origins);
	size_t origin_count = 0;

	for (size_t i = 0; i < *count; i++)
		if (g->rows_of[rows[i].origin]++ == 0)
			origins[origin_count++] = rows[i].origin;
	for (size_t i = 0, start = 0; i < origin_count; i++) {
		const size_t size = g->rows_of[origins[i]];

		g->rows_of[origins[i]] = start;
		start += size;
	}
	for (size_t i = 0; i < *count; i++)
		sorted[g->rows_of[rows[i].origin]++] = rows[i];
	for (size_t i = 0; i < origin_count; i++)
		g->rows_of[origins[i]] = 0;
	free(origins);
	free(rows);
	return sorted;
}

static struct series
read_series(struct gatherer *g, const struct source *source)
{
	const struct group *known = source->known;
	struct series series = { .name = known->name,
		.metric = known->metric,
		.unit = known->unit,
		.variant = side_of(g, known),
		.labels = known->labels,
		.better = known->better };
	size_t count;
	struct point *rows = rows_by_origin(g, source, &count);

	for (size_t first = 0, next = 0; first < count; first = next) {
		while (next < count && rows[next].origin == rows[first].origin)
			next++;
		const double value = value_of(g, rows + first, next - first);

		APPEND(series.points, series.point_count,
		    (struct history_point){
			.origin = &g->data->origins[rows[first].origin],
			.value = value,
			.base_value = NAN,
			.judged = value });
	}
	free(rows);
	return series;
}

static const char *
find_base(const struct gatherer *g, const char *name)
{
	const struct dataset *data = g->data;

	for (size_t i = 0; i < data->group_count; i++)
		if (strcmp(side_of(g, &data->groups[i]), name) == 0)
			return side_of(g, &data->groups[i]);
	die("no side is named '%s', so there is no baseline", name);
}

static void
add_series(struct gatherer *g, const struct source *source, const char *base)
{
	const struct key key = key_of(g->data, source->known, base);
	const size_t found = dict_find(&g->keys, DICT_KEY(key));
	struct series series = read_series(g, source);

	if (found != DICT_ABSENT) {
		struct series baseline = read_series(g, &g->sources[found]);

		refuse_unlike_groups(g->sources[found].known, source->known);
		baseline_divide(&series, &baseline);
		free(baseline.points);
	}
	APPEND(g->history->series, g->history->series_count, series);
}

void
series_gather(struct history *history, const struct rules *rules)
{
	const struct dataset *data = history->data;
	struct gatherer g = { .history = history,
		.data = data,
		.rules = rules,
		.sources = xcalloc(data->group_count, sizeof *g.sources),
		.rows_of = xcalloc(data->origin_count, sizeof *g.rows_of) };
	const char *base = history->base ? find_base(&g, history->base) : NULL;

	for (size_t i = 0; i < data->group_count; i++)
		if (data->groups[i].count > 0)
			add_group(&g, &data->groups[i]);
	for (size_t i = 0; i < g.keys.count; i++)
		if (side_of(&g, g.sources[i].known) != base)
			add_series(&g, &g.sources[i], base);
	if (base && history->series_count == 0)
		die("'%s' is the only side, so it cannot be the baseline",
		    base);
	for (size_t i = 0; i < g.keys.count; i++)
		free(g.sources[i].groups);
	free(g.sources);
	free(g.rows_of);
	dict_free(&g.keys);
	runs_free(&g.runs);
}

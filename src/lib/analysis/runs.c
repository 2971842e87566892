#include "analysis/runs.h"

#include <math.h>
#include <stdlib.h>

#include "stats/describe.h"
#include "stats/sort.h"

enum { FEW_ROWS = 24, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

static void
reserve(struct runs *runs, size_t count)
{
	if (runs->values && count <= runs->capacity)
		return;
	runs->capacity =
	    count > 2 * runs->capacity ? count : 2 * runs->capacity;
	runs->values = xrealloc(runs->values, runs->capacity, sizeof(double));
	runs->rounds = xrealloc(runs->rounds, runs->capacity, sizeof(uint64_t));
}

static void
sort_by_insertion(struct runs *runs)
{
	for (size_t i = 1; i < runs->count; i++) {
		const uint64_t round = runs->rounds[i];
		const double value = runs->values[i];
		size_t to = i;

		for (; to > 0 && runs->rounds[to - 1] > round; to--) {
			runs->rounds[to] = runs->rounds[to - 1];
			runs->values[to] = runs->values[to - 1];
		}
		runs->rounds[to] = round;
		runs->values[to] = value;
	}
}

static void
sort_by_digit(const struct runs *from, struct runs *to, int shift)
{
	size_t starts[DIGIT_VALUES + 1] = { 0 };

	for (size_t i = 0; i < from->count; i++)
		starts[(from->rounds[i] >> shift) % DIGIT_VALUES + 1]++;
	for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
		starts[digit] += starts[digit - 1];
	for (size_t i = 0; i < from->count; i++) {
		const size_t at =
		    starts[(from->rounds[i] >> shift) % DIGIT_VALUES]++;

		to->rounds[at] = from->rounds[i];
		to->values[at] = from->values[i];
	}
	to->count = from->count;
}

/* Stable, so that rows with no run stay in the order they were read. */
static void
sort_by_round(struct runs *runs)
{
	struct runs other = { .takes_means = runs->takes_means };
	uint64_t varying_bits = 0;

	if (runs->count <= FEW_ROWS) {
		sort_by_insertion(runs);
		return;
	}
	for (size_t i = 1; i < runs->count; i++)
		varying_bits |= runs->rounds[i] ^ runs->rounds[0];
	reserve(&other, runs->count);
	for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
		if ((varying_bits >> shift) % DIGIT_VALUES == 0)
			continue;
		const struct runs from = *runs;

		sort_by_digit(&from, &other, shift);
		*runs = other;
		other = from;
	}
	runs_free(&other);
}

static double
merge_rows(double *values, size_t count, bool takes_mean)
{
	if (takes_mean)
		return moments_of(values, count).mean;
	sort_values(values, count);
	return quantile_of(values, count, 0.5);
}

static inline void
add_process(struct runs *runs, uint64_t round, double *values, size_t count)
{
	size_t good = 0;

	for (size_t i = 0; i < count; i++)
		if (!isnan(values[i]))
			values[good++] = values[i];
	runs->failed += good < count;
	if (good == 0)
		return;
	runs->values[runs->count] =
	    good > 1 ? merge_rows(values, good, runs->takes_means) : values[0];
	runs->rounds[runs->count++] = round;
}

void
runs_add(struct runs *runs, uint64_t round, double *values, size_t count)
{
	reserve(runs, runs->count + 1);
	add_process(runs, round, values, count);
}

static void
merge_processes(struct runs *runs)
{
	const size_t rows = runs->count;

	runs->count = runs->failed = 0;
	for (size_t first = 0, next; first < rows; first = next) {
		const uint64_t round = runs->rounds[first];

		for (next = first + 1;
		     next < rows && round != 0 && runs->rounds[next] == round;)
			next++;
		/* With no batch, a run's number pairs it with nothing. */
		add_process(runs, round >> 32 ? round : 0, runs->values + first,
		    next - first);
	}
}

/* What the rows show as they are put in, which often spares the later steps. */
struct filling {
	size_t count;
	uint64_t round;
	bool is_unsorted, needs_merging;
};

static inline void
fill(struct filling *f, struct runs *runs, const struct dataset *data,
    struct point point)
{
	const uint64_t batch = data->origins[point.origin].batch_number;
	const uint64_t round = point.run ? batch << 32 | point.run : 0;

	f->is_unsorted |= round < f->round;
	f->needs_merging |=
	    round <= f->round || batch == 0 || isnan(point.value);
	runs->rounds[f->count] = f->round = round;
	runs->values[f->count++] = point.value;
}

static void
finish(struct filling f, struct runs *runs)
{
	runs->count = f.count;
	runs->failed = 0;
	if (f.is_unsorted)
		sort_by_round(runs);
	if (f.needs_merging)
		merge_processes(runs);
}

void
runs_from_points(struct runs *runs, const struct dataset *data,
    const struct point *points, size_t count)
{
	struct filling filling = { 0 };

	reserve(runs, count);
	for (size_t i = 0; i < count; i++)
		fill(&filling, runs, data, points[i]);
	finish(filling, runs);
}

void
runs_from_group(
    struct runs *runs, const struct dataset *data, const struct group *group)
{
	struct filling filling = { 0 };

	reserve(runs, group->count);
	for (struct point_walk walk = points_walk(&group->points);
	     point_walk_next(&walk);)
		fill(&filling, runs, data, walk.point);
	finish(filling, runs);
}

double *
runs_sorted(const struct runs *runs)
{
	double *sorted = xmalloc(runs->count, sizeof *sorted);

	if (runs->count > 0)
		memcpy(sorted, runs->values, runs->count * sizeof *sorted);
	sort_values(sorted, runs->count);
	return sorted;
}

void
runs_free(struct runs *runs)
{
	free(runs->values);
	free(runs->rounds);
	*runs = (struct runs){ 0 };
}

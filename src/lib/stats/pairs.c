/*
 * A root finder on the count of sums under a value needs about five counts,
 * and never more than a fixed number.
 */
#include "stats/pairs.h"

#include <math.h>

#include "stats/describe.h"
#include "stats/order.h"
#include "stats/sort.h"
#include "stats/sums.h"

enum { FEW_SUMS = 512, TRUSTED_GUESSES = 16, SUMS_FOR_SPACING = 32 };

static double
diagonal_sum(const struct sums *sums, double q)
{
	return quantile_of(sums->rows, sums->row_count, q) +
	    quantile_of(sums->columns, sums->column_count, q);
}

/* The latest cut, and the distance between sums near it: 0 until known. */
struct bearing {
	double value, count, spacing;
	int cuts;
};

static struct cut
take_bearing(struct bearing *bearing, const struct sums *sums, double value)
{
	const struct cut cut = sums_cut(sums, value);
	const double passed = cut.count - bearing->count;

	if (bearing->cuts++ > 0 && fabs(passed) >= SUMS_FOR_SPACING)
		bearing->spacing = (value - bearing->value) / passed;
	bearing->value = value;
	bearing->count = cut.count;
	return cut;
}

static double
guess(const struct sums *sums, const struct bearing *bearing, double aim)
{
	/* Two close together in the middle, clear of any outliers. */
	if (bearing->cuts < 2)
		return diagonal_sum(sums, bearing->cuts ? 0.52 : 0.48);
	return bearing->value + (aim - bearing->count) * bearing->spacing;
}

/* The sum of this rank, from 1: by secants, or bisection if they stray. */
static double
select_sum(const struct sums *sums, struct bearing *bearing, uint64_t rank)
{
	double low = diagonal_sum(sums, 0), high = diagonal_sum(sums, 1);

	for (int step = 0; low < high; step++) {
		double value = guess(sums, bearing, rank - 0.5);

		if (step > TRUSTED_GUESSES)
			value = order_value(
			    order_key(low) / 2 + order_key(high) / 2);
		else if (value < low || value >= high)
			value = step % 2
			    ? low / 2 + high / 2
			    : lesser(greater(value, low), nextafter(high, low));
		const struct cut cut = take_bearing(
		    bearing, sums, value > low && value < high ? value : low);

		if (cut.count == rank || cut.count + 1 == rank)
			return cut.count < rank ? cut.above : cut.under;
		if (cut.count < rank)
			low = cut.above;
		else
			high = cut.under;
	}
	return low;
}

static struct shift
select_by_cutting(const struct sums *sums, uint64_t depth)
{
	struct bearing bearing = { 0 };
	const double lower = select_sum(sums, &bearing, (sums->count + 1) / 2);
	const struct cut cut = take_bearing(&bearing, sums, lower);
	const double upper = cut.count > sums->count / 2 ? lower : cut.above;
	struct shift shift = { (lower + upper) / 2, -INFINITY, INFINITY, NAN };

	if (depth > 0) {
		struct bearing from_middle = bearing;

		shift.low = select_sum(sums, &bearing, depth);
		shift.high =
		    select_sum(sums, &from_middle, sums->count + 1 - depth);
	}
	return shift;
}

static struct shift
select_by_listing(const struct sums *sums, uint64_t depth)
{
	double list[FEW_SUMS];
	size_t n = 0;

	for (size_t i = 0; i < sums->row_count; i++)
		for (size_t j = sums->is_triangle ? i : 0;
		     j < sums->column_count; j++)
			list[n++] = sums->rows[i] + sums->columns[j];
	sort_values(list, n);
	return (struct shift){ (list[(n - 1) / 2] + list[n / 2]) / 2,
		depth ? list[depth - 1] : -INFINITY,
		depth ? list[n - depth] : INFINITY, NAN };
}

/* Frees the sums. */
static struct shift
select_all(struct sums *sums, uint64_t depth)
{
	const struct shift shift = sums->count <= FEW_SUMS
	    ? select_by_listing(sums, depth)
	    : select_by_cutting(sums, depth);

	sums_free(sums);
	return shift;
}

struct shift
walsh_averages(const double *sorted, size_t n, uint64_t depth)
{
	struct sums sums = sums_new(n, n, true);

	for (size_t i = 0; i < n; i++)
		sums.rows[i] = sums.columns[i] = sorted[i] / 2;
	return select_all(&sums, depth);
}

struct shift
pair_differences(const double *old, size_t old_n, const double *new,
    size_t new_n, uint64_t depth)
{
	struct sums sums = sums_new(old_n, new_n, false);

	for (size_t i = 0; i < old_n; i++)
		sums.rows[i] = -old[old_n - 1 - i];
	memcpy(sums.columns, new, new_n * sizeof *new);
	return select_all(&sums, depth);
}

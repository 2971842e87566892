/*
 * Deals the values into about as many buckets as there are values, deals any
 * crowded bucket again, and finishes by insertion. Buckets divide the range of
 * the bit patterns, so no input needs more than a dozen deals.
 */
#include "stats/sort.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "stats/order.h"

enum { FEW = 16, MAX_BUCKET_BITS = 12, STACK_VALUES = 2048 };

/* Quadratic, but with no branch to mispredict. */
static void
sort_few(double *values, size_t n)
{
	for (size_t i = 1; i < n; i++) {
		const double value = values[i];

		values[i] = greater(value, values[i - 1]);
		for (size_t j = i - 1; j > 0; j--)
			values[j] =
			    lesser(greater(value, values[j - 1]), values[j]);
		values[0] = lesser(value, values[0]);
	}
}

/* Sorts values that are each close to their place. */
static void
insert_all(double *to, const double *from, size_t n)
{
	double top = greater(from[0], from[1]);

	to[0] = lesser(from[0], from[1]);
	for (size_t i = 2; i < n; i++) {
		/* Most disorder is between neighbours: that takes no branch. */
		const double value = lesser(from[i], top);
		size_t j = i - 1;

		top = greater(top, from[i]);
		for (; j > 0 && to[j - 1] > value; j--)
			to[j] = to[j - 1];
		to[j] = value;
	}
	to[n - 1] = top;
}

static bool
is_sorted(const double *values, size_t n)
{
	for (size_t i = 1; i < n; i++)
		if (values[i] < values[i - 1])
			return false;
	return true;
}

static int
bit_length(uint64_t number)
{
	return 64 - __builtin_clzll(number);
}

struct buckets {
	double offset;
	uint64_t first_key;
	int shift;
	size_t count;
};

/* The values are not all equal. */
static struct buckets
buckets_for(const double *values, size_t n, bool is_first_deal)
{
	double min[2] = { values[0], values[n - 1] };
	double max[2] = { values[0], values[n - 1] };

	for (size_t i = 0; i + 1 < n; i += 2)
		for (size_t lane = 0; lane < 2; lane++) {
			min[lane] = lesser(min[lane], values[i + lane]);
			max[lane] = greater(max[lane], values[i + lane]);
		}

	const double low = lesser(min[0], min[1]),
		     high = greater(max[0], max[1]);
	/* Most bit patterns lie near zero, so differences are moved off it. */
	const double offset =
	    is_first_deal && low < 0 && high > 0 && high - low < 1e300
	    ? 2 * (high - low)
	    : 0;
	const uint64_t first = order_key(low + offset);
	const uint64_t range = order_key(high + offset) - first;
	const int bits =
	    n >> (MAX_BUCKET_BITS - 1) ? MAX_BUCKET_BITS : bit_length(n) + 1;
	const int shift = range >> bits ? bit_length(range) - bits : 0;

	return (struct buckets){ offset, first, shift, (range >> shift) + 1 };
}

static inline size_t
bucket_of(struct buckets buckets, double value)
{
	return (order_key(value + buckets.offset) - buckets.first_key) >>
	    buckets.shift;
}

static void
sort_many(double *values, double *scratch, size_t n, bool is_first_deal)
{
	if (is_sorted(values, n))
		return;

	const struct buckets buckets = buckets_for(values, n, is_first_deal);
	size_t ends[1 << MAX_BUCKET_BITS], crowded[1 << MAX_BUCKET_BITS];
	size_t crowded_count = 0;

	memset(ends, 0, buckets.count * sizeof ends[0]);
	for (size_t i = 0; i < n; i++)
		ends[bucket_of(buckets, values[i])]++;
	for (size_t b = 0, start = 0; b < buckets.count; b++) {
		const size_t size = ends[b];

		if (size > FEW)
			crowded[crowded_count++] = b;
		ends[b] = start;
		start += size;
	}
	for (size_t i = 0; i < n; i++)
		scratch[ends[bucket_of(buckets, values[i])]++] = values[i];
	for (size_t i = 0; i < crowded_count; i++) {
		const size_t b = crowded[i], start = b ? ends[b - 1] : 0;

		sort_many(scratch + start, values, ends[b] - start, false);
	}
	insert_all(values, scratch, n);
}

void
sort_values(double *values, size_t n)
{
	if (n <= FEW) {
		sort_few(values, n);
	} else if (n <= STACK_VALUES) {
		double scratch[STACK_VALUES];

		sort_many(values, scratch, n, true);
	} else {
		double *scratch = xmalloc(n, sizeof *scratch);

		sort_many(values, scratch, n, true);
		free(scratch);
	}
}

/* Mann and Whitney (1947), with the estimate of Hodges and Lehmann (1963). */
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "stats/null.h"
#include "stats/order.h"
#include "stats/pairs.h"
#include "stats/shift.h"

enum { EXACT_TIED_PRODUCT = 625 };

/* Two samples ranked together; ties share a mid-rank. */
struct ranking {
	size_t m, n;	    /* the sizes; m is the smaller */
	double wins, draws; /* pairs in which its value is greater; equal */
	double tie_term;    /* the sum of t^3 - t over ties of t */
	size_t *doubled;    /* if not NULL: each rank from 0, times two */
};

/* Whether it is cheap enough to count outcomes afresh for each set of ties. */
static bool
counts_ties(size_t m, size_t n)
{
	return (uint64_t)m * n <= (m <= EXACT_SMALLER || n <= EXACT_SMALLER
					  ? EXACT_PRODUCT
					  : EXACT_TIED_PRODUCT);
}

static void
rank_together(struct ranking *ranking, const double *few, const double *many)
{
	const size_t m = ranking->m, n = ranking->n;

	for (size_t i = 0, j = 0; i < m || j < n;) {
		const double value = lesser(
		    i < m ? few[i] : INFINITY, j < n ? many[j] : INFINITY);
		const size_t first_i = i, first_j = j, first = i + j;

		while (i < m && few[i] == value)
			i++;
		while (j < n && many[j] == value)
			j++;

		const size_t size = i + j - first;

		ranking->wins += (double)(i - first_i) * first_j;
		ranking->draws += (double)(i - first_i) * (j - first_j);
		ranking->tie_term += (size - 1.0) * size * (size + 1.0);
		for (size_t k = first; ranking->doubled && k < i + j; k++)
			ranking->doubled[k] = 2 * first + size - 1;
	}
}

/* Turns the ranking upside down, so that its upper tail is the lower. */
static void
mirror(struct ranking *ranking)
{
	const size_t last = ranking->m + ranking->n - 1;

	for (size_t i = 0; i <= last / 2; i++) {
		const size_t low = ranking->doubled[i];

		ranking->doubled[i] = 2 * last - ranking->doubled[last - i];
		ranking->doubled[last - i] = 2 * last - low;
	}
	ranking->wins =
	    (double)ranking->m * ranking->n - ranking->wins - ranking->draws;
}

/* In pairs, which the compiler makes one instruction. */
static void
add_counts(double *restrict to, const double *restrict from, size_t count)
{
	for (size_t i = 0; i + 1 < count; i += 2) {
		to[i] += from[i];
		to[i + 1] += from[i + 1];
	}
	if (count % 2)
		to[count - 1] += from[count - 1];
}

/*
 * The share of all choices of m ranks that win no more than the sample did.
 * counts[k][s] is the ways to choose k of the ranks so far that add up to s
 * more than the lowest k do.
 */
static double
lower_tail(const struct ranking *ranking)
{
	const size_t m = ranking->m, n = ranking->n, *ranks = ranking->doubled;
	size_t width = 2 * ranking->wins + ranking->draws + m * (m - 1) + 1;
	double ways = 0;

	for (size_t k = 0; k < m; k++)
		width -= ranks[k];

	double *counts = xcalloc((m + 1) * width, sizeof *counts);

	counts[0] = 1;
	for (size_t i = 0; i < m + n; i++)
		for (size_t k = i < m ? i + 1 : m; k > 0 && k + n > i; k--) {
			const size_t extra = ranks[i] - ranks[k - 1];

			if (extra < width)
				add_counts(counts + k * width + extra,
				    counts + (k - 1) * width, width - extra);
		}
	for (size_t s = 0; s < width; s++)
		ways += counts[m * width + s];
	free(counts);
	return ways / ways_to_split(m, n);
}

/* Twice the smaller tail, which ties can put on either side of the mean. */
static double
tied_p(struct ranking *ranking)
{
	if (2 * ranking->wins + ranking->draws > ranking->m * ranking->n)
		mirror(ranking);

	const double tail = lower_tail(ranking);

	if (tail <= 0.5)
		return both_tails(tail);
	mirror(ranking);
	return both_tails(lower_tail(ranking));
}

static double
rank_sum_p(const double *few, size_t m, const double *many, size_t n)
{
	size_t doubled[EXACT_PRODUCT + 1];
	struct ranking ranking = {
		.m = m, .n = n, .doubled = counts_ties(m, n) ? doubled : NULL
	};
	struct null null = rank_sum_null(m, n);
	const double total = m + n;

	rank_together(&ranking, few, many);
	if (ranking.tie_term == 0)
		return null_p(&null, ranking.wins);
	if (ranking.doubled)
		return tied_p(&ranking);
	/* A few ranks are far from normal: let each draw count against them. */
	if (m <= EXACT_SMALLER)
		return null_p(&null,
		    greater(ranking.wins,
			lesser(ranking.wins + ranking.draws, null.most / 2.0)));
	null.cdf = NULL;
	null.variance -=
	    null.most * ranking.tie_term / (12 * total * (total - 1));
	return null_p(&null, ranking.wins + ranking.draws / 2);
}

struct shift
rank_sum(const double *old, size_t old_n, const double *new, size_t new_n,
    double confidence)
{
	const struct null null = rank_sum_null(old_n, new_n);
	struct shift shift = pair_differences(
	    old, old_n, new, new_n, null_depth(&null, confidence));

	shift.p = old_n <= new_n ? rank_sum_p(old, old_n, new, new_n)
				 : rank_sum_p(new, new_n, old, old_n);
	return shift;
}

/* Where ties would call for the approximation, its p is the greater. */
double
rank_sum_least_p(size_t old_n, size_t new_n)
{
	struct null null = rank_sum_null(old_n, new_n);

	if (old_n > EXACT_SMALLER && new_n > EXACT_SMALLER &&
	    !counts_ties(old_n, new_n))
		null.cdf = NULL;
	return null_p(&null, 0);
}

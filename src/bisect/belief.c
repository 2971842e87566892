#include "belief.h"

#include <math.h>
#include <stdlib.h>

/* The chance left outside each end of the bounds. */
#define TAIL 0.02

/* A commit that is built already is worth a much less even split. */
#define BUILT_BONUS 4

/* Broken commits come in stretches, of about this length. */
#define BROKEN_STRETCH 8.0
#define BETWEEN_BROKEN 0.05

static size_t
length(const struct belief *b)
{
	return length_of(b->whole);
}

static const struct candidate *
candidate_at(const struct belief *b, size_t i)
{
	return &b->line->items[b->whole.from + i];
}

static bool
normalise(struct belief *b)
{
	double most = -INFINITY;

	for (size_t i = 1; i <= length(b); i++)
		most = fmax(most, b->log_odds[i]);
	if (isinf(most))
		return false;
	for (size_t i = 1; i <= length(b); i++)
		b->below[i] = b->below[i - 1] + exp(b->log_odds[i] - most);
	for (size_t i = 1; i <= length(b); i++)
		b->below[i] /= b->below[length(b)];
	return true;
}

bool
belief_init(struct belief *b, const struct line *line, struct stretch whole)
{
	const size_t count = length_of(whole) + 1;

	*b = (struct belief){ line, whole, xcalloc(count, sizeof(double)),
		xcalloc(count, sizeof(double)), xcalloc(count, sizeof(bool)) };
	b->is_probed[0] = b->is_probed[count - 1] = true;
	for (size_t i = 1; i < count; i++)
		if (candidate_at(b, i)->is_excused)
			b->log_odds[i] = -INFINITY;
	return normalise(b);
}

void
belief_free(struct belief *b)
{
	free(b->log_odds);
	free(b->below);
	free(b->is_probed);
}

void
belief_update(struct belief *b, struct stretch stretch, double evidence)
{
	const size_t from = stretch.from - b->whole.from;
	const size_t to = stretch.to - b->whole.from;

	b->is_probed[from] = b->is_probed[to] = true;
	for (size_t i = from + 1; i <= to; i++)
		b->log_odds[i] += evidence;
	normalise(b);
}

struct stretch
belief_best(const struct belief *b, double *chance)
{
	struct stretch best = b->whole;

	*chance = 0;
	for (size_t from = 0, to = 1; to <= length(b); to++) {
		if (to < length(b) && !candidate_is_usable(candidate_at(b, to)))
			continue;
		if (b->below[to] - b->below[from] > *chance) {
			*chance = b->below[to] - b->below[from];
			best = (struct stretch){ b->whole.from + from,
				b->whole.from + to };
		}
		from = to;
	}
	return best;
}

struct stretch
belief_bounds(const struct belief *b)
{
	size_t from = 0, to = length(b);

	for (size_t i = 0; i < to; i++) {
		if (!b->is_probed[i] ||
		    !candidate_is_usable(candidate_at(b, i)))
			continue;
		if (b->below[i] <= TAIL)
			from = i;
		else if (b->below[i] >= 1 - TAIL)
			to = i;
	}
	return (struct stretch){ b->whole.from + from, b->whole.from + to };
}

static bool
is_tried(const struct belief *b, size_t i)
{
	return b->is_probed[i] || candidate_at(b, i)->has_failed;
}

/* What a probe at `i` is worth, between the nearest that were tried. */
static double
worth(const struct belief *b, size_t before, size_t i, size_t after)
{
	const bool is_after_broken = candidate_at(b, before)->has_failed;
	const bool is_before_broken = candidate_at(b, after)->has_failed;
	const double distance =
	    fmin(is_after_broken ? (double)(i - before) : INFINITY,
		is_before_broken ? (double)(after - i) : INFINITY);
	const double balance = fmin(b->below[i], 1 - b->below[i]);

	if (!candidate_is_usable(candidate_at(b, i)))
		return 0;
	if (b->is_probed[i])
		return balance * BUILT_BONUS;
	return balance / (1 + BROKEN_STRETCH / distance) *
	    (is_after_broken && is_before_broken ? BETWEEN_BROKEN : 1);
}

size_t
belief_next_probe(const struct belief *b)
{
	size_t best = 0, before = 0, after = 0;
	double most = 0;

	for (size_t i = 1; i < length(b); i++) {
		while (after <= i || !is_tried(b, after))
			after++;
		/* A settled doubt must not outbid a broken stretch. */
		const bool is_open =
		    b->below[i] > TAIL && b->below[i] < 1 - TAIL;
		const double value = is_open ? worth(b, before, i, after) : 0;

		if (value > most) {
			most = value;
			best = i;
		}
		if (is_tried(b, i))
			before = i;
	}
	return b->whole.from + best;
}

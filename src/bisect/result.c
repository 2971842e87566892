#include "result.h"

#include <stdlib.h>

/* No real change comes near the one that stands for a timeout. */
static double
unless_endless(double number)
{
	return number > sqrt(ENDLESS) ? INFINITY : number;
}

static struct change
change_of(
    const struct scale *scale, double pct, double one_end, double other_end)
{
	if (scale->counts_failures)
		return (struct change){ NAN, NAN, NAN };
	return (struct change){ unless_endless(pct),
		unless_endless(fmin(one_end, other_end)),
		unless_endless(fmax(one_end, other_end)) };
}

static struct change
change_at(const struct scale *scale, double level, double error)
{
	return change_of(scale, scale_to_pct(scale, level),
	    scale_to_pct(scale, level - Z_95 * error),
	    scale_to_pct(scale, level + Z_95 * error));
}

/* Where time ran out, the probes at a range's ends tell its change. */
static struct finding
finding_of(const struct spot *spot, const struct scale *scale)
{
	const struct candidate *first = &spot->line->items[spot->stretch.from];
	const struct candidate *last = &spot->line->items[spot->stretch.to];
	const struct judgement *j = &spot->judgement;

	return (struct finding){ .commit = last->commit,
		.parent = first->commit,
		.subject = last->subject,
		.repository = spot->line->part,
		.change = isnan(j->change_pct)
		    ? change_at(scale, last->level - first->level,
			  hypot(last->error, first->error))
		    : change_of(scale, j->change_pct, j->low_pct, j->high_pct),
		.p = j->p,
		.is_range = spot->kind != SPOT_CULPRIT };
}

/* The first place in the line where it got worse; empty if there is none. */
static struct stretch
first_change(const struct search *search, const struct line *line)
{
	struct stretch first = { line->count, line->count };

	for (size_t i = 0; i < search->spot_count; i++) {
		const struct spot *spot = &search->spots[i];
		const struct line *around = spot->line;
		struct stretch at = spot->stretch;

		for (const struct inner_line *inner = search->inner_lines;
		     inner && around != line; inner = inner->next) {
			if (&inner->line != around)
				continue;
			around = inner->outer_line;
			at = (struct stretch){ inner->at - 1, inner->at };
		}
		if (around == line && at.to < first.to)
			first = at;
	}
	return first;
}

static enum trail_state
state_of(const struct candidate *c, size_t at, struct stretch change,
    const struct scale *scale)
{
	if (c->has_failed)
		return TRAIL_SKIPPED;
	if (scale->counts_failures)
		return c->value > 0 ? TRAIL_BROKEN : TRAIL_WORKS;
	if (change.from == change.to && at > 0)
		return c->level + Z_95 * c->error < scale->threshold
		    ? TRAIL_GOOD
		    : TRAIL_UNSURE;
	if (at <= change.from)
		return TRAIL_GOOD;
	return at >= change.to ? TRAIL_BAD : TRAIL_UNSURE;
}

/* As if measured when the good end last was: the machine's speed drifts. */
static double
value_of(const struct line *line, const struct candidate *c,
    const struct scale *scale)
{
	const double factor = 1 + scale_to_pct(scale, c->level) / 100;

	if (scale->counts_failures)
		return NAN;
	return unless_endless(c->error > 0 && !scale->unit
		? line->items->value * factor
		: c->value);
}

static struct trail_entry
entry_of(const struct line *line, size_t at, struct stretch change,
    const struct scale *scale)
{
	const struct candidate *c = &line->items[at];

	return (struct trail_entry){ .position = at,
		.commit = c->commit,
		.subject = c->subject,
		.repository = line->part,
		.runs = c->runs,
		.value = value_of(line, c, scale),
		.change = change_at(scale, c->level, c->error),
		.state = state_of(c, at, change, scale) };
}

/* An inner line comes just before the candidate that it leads to. */
static void
add_trail(struct result *r, const struct line *line)
{
	const struct scale *scale = &r->search.lab->gauge.scale;
	const struct stretch change = first_change(&r->search, line);

	for (size_t at = 0; at < line->count; at++) {
		if (line->items[at].runs == 0 && !line->items[at].has_failed)
			continue;
		for (const struct inner_line *inner = r->search.inner_lines;
		     inner; inner = inner->next)
			if (inner->outer_line == line && inner->at == at)
				add_trail(r, &inner->line);
		APPEND(r->trail, r->trail_count,
		    entry_of(line, at, change, scale));
	}
}

struct bisection
result_describe(struct result *r, const struct job *job)
{
	struct gauge *gauge = &r->search.lab->gauge;
	const char *name = job->name ? job->name : "bench";

	r->track = gauge->track;
	gauge->track = (struct strlist){ 0 };
	if (r->track.count == 0)
		return (struct bisection){ .name = name };
	if (*r->track.items[TRACK_NAME])
		name = r->track.items[TRACK_NAME];
	r->findings = xmalloc(r->search.spot_count, sizeof *r->findings);
	for (size_t i = 0; i < r->search.spot_count; i++)
		r->findings[i] = finding_of(&r->search.spots[i], &gauge->scale);
	add_trail(r, &job->line);
	return (struct bisection){ .name = name,
		.metric = r->track.items[TRACK_METRIC],
		.unit = r->track.items[TRACK_UNIT],
		.better = gauge->scale.rules.better,
		.findings = r->findings,
		.finding_count = r->search.spot_count,
		.trail = r->trail,
		.trail_count = r->trail_count };
}

void
result_free(struct result *r)
{
	search_free(&r->search);
	strlist_free(&r->track);
	free(r->findings);
	free(r->trail);
}

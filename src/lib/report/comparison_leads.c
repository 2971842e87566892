/* A comparison's answer, in a line or two. */
#include "report/comparison_page.h"

enum { MAX_GEOMEANS = 6 };

struct tally {
	size_t geomean_count;
	size_t counts[VERDICT_COUNT]; /* without geomeans */
	const struct compared *gravest, *gravest_geomean;
	bool has_one_benchmark, has_judged;
};

static void
keep_graver(const struct compared **kept, const struct compared *row)
{
	if (!*kept ||
	    verdict_rank(row->judgement.verdict) <
		verdict_rank((*kept)->judgement.verdict))
		*kept = row;
}

/* Hidden rows count too: the headline must not depend on --quiet. */
static struct tally
count_rows(const struct comparison *comparison)
{
	const struct compared *first = comparison->rows;
	struct tally tally = { .has_one_benchmark = true };

	for (const struct compared *row = first;
	     row < first + comparison->count; row++) {
		keep_graver(
		    row->labels ? &tally.gravest : &tally.gravest_geomean, row);
		tally.counts[row->judgement.verdict] += row->labels != NULL;
		tally.geomean_count += row->labels == NULL;
		tally.has_judged |= verdict_is_judged(row->judgement.verdict);
		tally.has_one_benchmark &= is_same_benchmark(row, first);
	}
	return tally;
}

/* Such as "3 worse, 1 gone": of the verdicts up to the given one's rank. */
static const char *
phrase_counts(struct arena *arena, const struct tally *tally, enum verdict last)
{
	const char *text = "";

	for (int rank = 0; rank <= verdict_rank(last); rank++)
		for (enum verdict v = 0; v < VERDICT_COUNT; v++)
			if (verdict_rank(v) == rank && tally->counts[v] > 0)
				text = phrase_join(arena, text, ", ",
				    phrase(arena, "%zu %s", tally->counts[v],
					verdict_names[v]));
	return text;
}

static const char *
phrase_row(struct comparison_page *c, const struct compared *row)
{
	struct arena *arena = &c->page.arena;

	return phrase(arena, "%s%s: %s", row->labels ? "" : "Geomean of ",
	    phrase_word(arena, row->metric),
	    phrase_verdict(arena, row, c->sides_vary));
}

static struct item
headline_of(struct comparison_page *c, const struct tally *tally)
{
	struct arena *arena = &c->page.arena;
	const struct compared *geomean = tally->gravest_geomean;
	const enum verdict verdict = tally->gravest->judgement.verdict;
	const char *news = phrase_counts(arena, tally, VERDICT_UNSURE);

	if (tally->has_one_benchmark && !c->sides_vary)
		return verdict_item(
		    &c->page, verdict, phrase_row(c, tally->gravest));
	if (verdict_is_bad(verdict))
		return verdict_item(&c->page, verdict,
		    phrase(arena, "Regression: %s",
			phrase_counts(arena, tally, VERDICT_GONE)));
	if (geomean && verdict_is_bad(geomean->judgement.verdict))
		return verdict_item(&c->page, VERDICT_WORSE,
		    "Regression: the geomean is worse");
	if (!tally->has_judged)
		return verdict_item(&c->page, VERDICT_BROKEN,
		    phrase(arena, "Nothing could be judged: %s",
			phrase_counts(arena, tally, VERDICT_SHORT)));
	return verdict_item(&c->page, verdict,
	    *news ? phrase(arena, "No regression found: %s", news)
		  : "No change");
}

/* A side's name, and its commit if that says more. */
static const char *
phrase_side(
    struct comparison_page *c, const char *name, const struct group *group)
{
	struct arena *arena = &c->page.arena;
	const struct origin *origin = comparison_origin(c, group);
	const char *commit = origin ? origin->from[FROM_COMMIT] : "";
	const char *text = phrase_commit(arena, name);

	if (!*commit || strcmp(commit, name) == 0)
		return text;
	return phrase(arena, "%s at %s", text, phrase_commit(arena, commit));
}

static const char *
phrase_scope(struct comparison_page *c, const struct tally *tally)
{
	struct arena *arena = &c->page.arena;
	const struct compared *row = c->comparison->rows;

	return phrase(arena, "%s against %s, by %s%s%s: %s.",
	    c->sides_vary
		? phrase_count(arena, c->comparison->sides.count - 1, "side")
		: phrase_side(c, row->new_side, row->new),
	    phrase_side(c, row->old_side, row->old), comparison_statistic(c),
	    c->metrics_vary ? "" : " ",
	    c->metrics_vary ? "" : phrase_word(arena, row->metric),
	    phrase_counts(arena, tally, VERDICT_SHORT));
}

void
comparison_add_leads(struct comparison_page *c)
{
	const struct comparison *comparison = c->comparison;
	const struct tally tally = count_rows(comparison);
	const bool lists_all = tally.geomean_count <= MAX_GEOMEANS;

	if (!tally.gravest)
		return;
	page_add_lead(&c->page, headline_of(c, &tally));
	page_add_lead(
	    &c->page, (struct item){ .text = phrase_scope(c, &tally) });
	for (size_t i = comparison->count - tally.geomean_count;
	     i < comparison->count; i++)
		if (lists_all || &comparison->rows[i] == tally.gravest_geomean)
			page_add_lead(&c->page,
			    (struct item){
				.text = phrase_row(c, &comparison->rows[i]) });
}

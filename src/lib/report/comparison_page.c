/* bench-cmp for people: which rows go where. */
#include "report/comparison_page.h"

#include <stdlib.h>

enum {
	MAX_BLOCKS_IN_VIEW = 9,
	MAX_ROWS_IN_COMMENT = 10, /* more are folded, even with no news */
	MAX_ROWS_IN_VIEW = 40,
	MAX_DETAIL_ROWS_IN_VIEW = 150,
	MANY_ROWS = 200 /* then good news must not crowd out the bad */
};

enum tier { TIER_FIRST, TIER_SECOND, TIER_FOLDED };

/* A row, with the keys that order it. */
struct entry {
	enum tier tier;
	size_t section;
	int rank;
	double size;
	size_t index;
};

const struct origin *
comparison_origin(const struct comparison_page *c, const struct group *group)
{
	return group && group->count > 0
	    ? &c->comparison->data->origins[group->points.origin]
	    : NULL;
}

const char *
comparison_row_name(struct comparison_page *c, size_t index)
{
	struct arena *arena = &c->page.arena;

	if (index >= c->sections.row_count)
		return GEOMEAN_NAME;
	return phrase_join(arena, sections_name(&c->sections, arena, index),
	    " ", phrase_name(arena, c->shown->rows[index]->variant));
}

const char *
comparison_statistic(struct comparison_page *c)
{
	const struct rules *rules = &c->comparison->options->rules;

	if (rules->statistic == STAT_QUANTILE)
		return phrase(&c->page.arena, "p%g", 100 * rules->quantile);
	return rules->statistic == STAT_MEAN ? "mean" : "median";
}

static bool
is_news(const struct compared *row)
{
	const struct judgement *j = &row->judgement;

	return verdict_rank(j->verdict) < verdict_rank(VERDICT_UNSURE) ||
	    j->old_failed > 0 || j->new_failed > 0 || j->is_lopsided;
}

static bool
should_fold(const struct comparison_page *c)
{
	const size_t count = c->sections.row_count;

	if (c->shown->view->detail)
		return count > MAX_DETAIL_ROWS_IN_VIEW;
	if (c->page.format != FORMAT_MARKDOWN)
		return count > MAX_ROWS_IN_VIEW;
	for (size_t i = 0; i < count; i++)
		if (is_news(c->shown->rows[i]))
			return true;
	return count > MAX_ROWS_IN_COMMENT;
}

/* Geomeans join a lone section; else they stand next to the headline. */
static struct entry
place_geomean(const struct comparison_page *c, size_t index)
{
	struct entry entry = { TIER_FIRST, 1, VERDICT_COUNT, 0, index };

	if (c->sections.count > 1 || c->sections.row_count > MANY_ROWS)
		entry.section = c->page.format == FORMAT_TABLE ? SIZE_MAX : 0;
	return entry;
}

static struct entry
place_row(const struct comparison_page *c, size_t index, bool folds)
{
	const struct compared *row = c->shown->rows[index];
	const enum verdict verdict = row->judgement.verdict;

	if (index >= c->sections.row_count)
		return place_geomean(c, index);
	struct entry entry = { .section =
				   1 + c->sections.subjects[index].section,
		.index = index };

	if (folds && !is_news(row)) {
		entry.tier = TIER_FOLDED;
	} else if (folds) {
		entry.rank = verdict_rank(verdict);
		entry.size = fmax(0, fabs(row->judgement.change_pct));
		if (c->sections.row_count > MANY_ROWS &&
		    c->page.format != FORMAT_TABLE && !verdict_is_bad(verdict))
			entry.tier = TIER_SECOND;
	}
	return entry;
}

static int
compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	const size_t keys[][2] = { { a->tier, b->tier },
		{ a->section, b->section }, { a->rank, b->rank },
		{ a->size < b->size, b->size < a->size },
		{ a->index, b->index } };

	return compare_keys(keys, COUNT_OF(keys));
}

/* The batch that both sides share, or "": an imported file's means nothing. */
static const char *
shared_batch(const struct comparison_page *c, const struct compared *row)
{
	const struct origin *old = comparison_origin(c, row->old);
	const struct origin *new = comparison_origin(c, row->new);

	return old && new &&strcmp(old->batch, new->batch) == 0 ? new->batch
								: "";
}

/* The section's labels; and, in a report that is kept, the run it came from. */
static const char *
heading_of(struct comparison_page *c, size_t index)
{
	struct arena *arena = &c->page.arena;

	if (index >= c->sections.row_count)
		return "Overall";
	const size_t first =
	    c->sections.first_rows[c->sections.subjects[index].section];
	const char *batch = shared_batch(c, c->shown->rows[first]);
	const char *labels =
	    sections_phrase(&c->sections, arena, "", index, PLACE_HEADING);

	if (!*labels || !*batch || c->page.format == FORMAT_TABLE)
		return labels;
	return phrase(arena, "%s (run %s)", labels, phrase_name(arena, batch));
}

static const char *
fold_label(struct comparison_page *c, const struct entry *entries)
{
	size_t count = 0;

	for (size_t i = 0; i < c->shown->count; i++)
		count += entries[i].tier == TIER_FOLDED;
	return phrase(&c->page.arena, "%s with no change found",
	    phrase_count(&c->page.arena, count, "row"));
}

static void
add_entries(struct comparison_page *c, const struct row_layout *layout,
    const struct entry *entries)
{
	const char *fold = fold_label(c, entries);
	struct grid *grid = layout->add_grid(c);

	for (const struct entry *at = entries; at < entries + c->shown->count;
	     at++) {
		if (at == entries || at->tier != at[-1].tier ||
		    at->section != at[-1].section)
			page_add_panel(&c->page, grid, heading_of(c, at->index),
			    at->tier == TIER_FOLDED ? fold : NULL);
		c->page.is_at_new_group = at->index == c->sections.row_count;
		layout->add_row(c, at->index);
	}
	grid_set_axis(grid, plot_end_changes(&c->page.arena, &c->changes));
}

static void
add_tables(struct comparison_page *c)
{
	const size_t count = c->shown->count;
	const bool folds = should_fold(c);
	const struct row_layout *detail_layout = c->page.format == FORMAT_TABLE
	    ? &narrow_detail_layout
	    : &wide_detail_layout;
	struct entry *entries = xmalloc(count, sizeof *entries);

	for (size_t i = 0; i < count; i++)
		entries[i] = place_row(c, i, folds);
	qsort(entries, count, sizeof *entries, compare_entries);
	add_entries(
	    c, c->shown->view->detail ? detail_layout : &brief_layout, entries);
	free(entries);
}

static void
survey(struct comparison_page *c)
{
	const struct selection *shown = c->shown;
	struct subject *subjects = xmalloc(shown->count, sizeof *subjects);
	size_t count = 0;

	for (; count < shown->count && shown->rows[count]->labels; count++)
		subjects[count] =
		    (struct subject){ .name = shown->rows[count]->name,
			    .labels = shown->rows[count]->labels };
	c->sections = sections_make(c->comparison->data, subjects, count);
	for (size_t i = 0; i < c->comparison->count; i++)
		c->metrics_vary |= c->comparison->rows[i].metric !=
		    c->comparison->rows->metric;
	c->sides_vary = c->comparison->sides.count > 2;
}

static void
add_content(struct comparison_page *c)
{
	const size_t blocks = comparison_count_blocks(c);
	const bool has_few = blocks <= MAX_BLOCKS_IN_VIEW;
	const bool only_plots = c->page.format == FORMAT_TABLE && blocks > 0 &&
	    has_few && !c->shown->view->detail;

	if (!only_plots || c->sections.benchmark_count > 1)
		comparison_add_leads(c);
	if (only_plots)
		comparison_add_blocks(c, "", NULL);
	else
		add_tables(c);
	if (c->page.format == FORMAT_HTML)
		comparison_add_blocks(
		    c, has_few ? "Samples" : "", has_few ? NULL : "Samples");
}

void
comparison_page_write(const struct selection *shown)
{
	struct comparison_page c = {
		.page = { shown->view->format,
		    .title = "Benchmark comparison" },
		.shown = shown,
		.comparison = shown->comparison,
		.summarizer = comparison_summarizer(shown->comparison),
	};

	survey(&c);
	add_content(&c);
	page_finish(&c.page);
	sections_free(&c.sections);
	summarizer_free(&c.summarizer);
}

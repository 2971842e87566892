/* Every side's samples on one axis, and under them the verdict in words. */
#include "report/comparison_page.h"

enum {
	METRIC,
	SIDE,
	VALUE,
	SD,
	RUNS,
	PLOT,
	CHANGE,
	VERDICT,
	NOTES,
	FIELD_COUNT
};

/* With more rows than this in a block, verdicts go beside their sides. */
enum { MAX_SENTENCES = 4 };

static size_t
end_of_block(const struct comparison_page *c, size_t first)
{
	const struct compared *const *rows = c->shown->rows;
	size_t end = first + 1;

	while (end < c->sections.row_count &&
	    is_same_benchmark(rows[end], rows[first]) &&
	    rows[end]->metric == rows[first]->metric)
		end++;
	return end;
}

size_t
comparison_count_blocks(const struct comparison_page *c)
{
	size_t count = 0;

	for (size_t i = 0; i < c->sections.row_count; i = end_of_block(c, i))
		count++;
	return count;
}

static struct item *
add_side(struct comparison_page *c, struct plot *plot,
    const struct compared *row, bool is_new)
{
	struct arena *arena = &c->page.arena;
	const struct judgement *j = &row->judgement;
	const struct group *group = is_new ? row->new : row->old;
	struct item *items = page_add_line(&c->page, LINE_CELLS);

	items[SIDE].text =
	    phrase_commit(arena, is_new ? row->new_side : row->old_side);
	items[VALUE].text = phrase_value(
	    arena, is_new ? j->new_value : j->old_value, row->unit);
	items[RUNS].text = phrase(arena, "%zu", is_new ? j->new_n : j->old_n);
	items[SD].tone = items[RUNS].tone = TONE_FAINT;
	if (is_new &&
	    (j->verdict == VERDICT_WORSE || j->verdict == VERDICT_BETTER))
		items[PLOT].tone = verdict_tone(j->verdict);
	if (group) {
		const struct summary summary = summarize(&c->summarizer, group);

		items[SD].text = phrase_value(arena, summary.sd, row->unit);
		items[PLOT].figure = plot_samples(arena, plot, &summary);
		items[NOTES] = summary_remark(arena, &summary);
	}
	return items;
}

static void
add_verdict_cells(
    struct page *page, struct item *items, const struct judgement *j)
{
	items[VERDICT] =
	    verdict_item(page, j->verdict, verdict_names[j->verdict]);
	items[CHANGE].text = phrase_change(&page->arena, j->change_pct);
	items[CHANGE].tone = items[VERDICT].tone;
}

static void
add_block(
    struct comparison_page *c, const struct compared *const *rows, size_t count)
{
	struct page *page = &c->page;
	struct plot plot = { 0 };

	add_side(c, &plot, rows[0], false)[METRIC].text =
	    phrase_word(&page->arena, rows[0]->metric);
	for (size_t i = 0; i < count; i++) {
		struct item *items = add_side(c, &plot, rows[i], true);

		if (count > MAX_SENTENCES)
			add_verdict_cells(page, items, &rows[i]->judgement);
	}
	const struct figure *axis =
	    plot_end_samples(&page->arena, &plot, rows[0]->unit);

	if (axis)
		page_add_line(page, LINE_CELLS)[PLOT].figure = axis;
	for (size_t i = 0; count <= MAX_SENTENCES && i < count; i++)
		*page_add_line(page, LINE_SENTENCE) =
		    verdict_item(page, rows[i]->judgement.verdict,
			phrase_verdict(&page->arena, rows[i], c->sides_vary));
}

/* The name that rows get when they have none is not worth a line. */
static void
add_caption(struct comparison_page *c, size_t index)
{
	struct arena *arena = &c->page.arena;
	const char *caption =
	    phrase_join(arena, comparison_row_name(c, index), " · ",
		sections_phrase(&c->sections, arena, "", index, PLACE_HEADING));

	if (c->sections.benchmark_count > 1 ||
	    strcmp(caption, phrase_name(arena, "bench")) != 0)
		page_add_line(&c->page, LINE_CAPTION)->text = caption;
}

void
comparison_add_blocks(
    struct comparison_page *c, const char *heading, const char *fold)
{
	const struct compared *const *rows = c->shown->rows;
	const struct field fields[FIELD_COUNT] = {
		[METRIC] = FIELD("", ROLE_TEXT, NEED_ALWAYS),
		[SIDE] = FIELD("", ROLE_TEXT, NEED_ALWAYS),
		[VALUE] =
		    FIELD(comparison_statistic(c), ROLE_NUMBER, NEED_ALWAYS),
		[SD] = FIELD("sd", ROLE_NUMBER, NEED_SOME),
		[RUNS] = FIELD("runs", ROLE_NUMBER, NEED_MUCH),
		[PLOT] = FIELD("", ROLE_FIGURE, NEED_ALWAYS),
		[CHANGE] = FIELD("change", ROLE_NUMBER, NEED_ALWAYS),
		[VERDICT] = FIELD("verdict", ROLE_WORD, NEED_ALWAYS),
		[NOTES] = FIELD("notes", ROLE_REMARK, NEED_ALWAYS),
	};

	page_add_panel(&c->page, page_add_grid(&c->page, fields, FIELD_COUNT),
	    heading, fold);
	for (size_t i = 0, end; i < c->sections.row_count; i = end) {
		end = end_of_block(c, i);
		c->page.is_at_new_group = true;
		if (i == 0 || !is_same_benchmark(rows[i], rows[i - 1]))
			add_caption(c, i);
		add_block(c, rows + i, end - i);
	}
}

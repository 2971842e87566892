/* A comparison's rows as lines of a grid: in brief, and for --detail. */
#include "report/comparison_page.h"

enum { NAME, METRIC, SIDE, SHARED_FIELDS };
enum { MAX_TITLE_BYTES = 12, DETAIL_DIGITS = 4 };

#define SUBJECT_FIELDS                               \
	FIELD("benchmark", ROLE_TEXT, NEED_ALWAYS),  \
	    FIELD("metric", ROLE_TEXT, NEED_ALWAYS), \
	    FIELD("side", ROLE_TEXT, NEED_ALWAYS)
#define VERDICT_FIELDS                            \
	FIELD("verdict", ROLE_WORD, NEED_ALWAYS), \
	    FIELD("notes", ROLE_REMARK, NEED_ALWAYS)

static const char *
title_of(struct comparison_page *c, bool is_new)
{
	char *const *sides = c->comparison->sides.items;

	if (c->sides_vary || strlen(sides[0]) > MAX_TITLE_BYTES ||
	    strlen(sides[1]) > MAX_TITLE_BYTES)
		return is_new ? "new" : "old";
	return phrase_word(&c->page.arena, sides[is_new]);
}

/* Adds a line with its first fields filled in, and returns the next. */
static struct item *
start_line(struct comparison_page *c, size_t index)
{
	struct arena *arena = &c->page.arena;
	const struct compared *row = c->shown->rows[index];
	struct item *items = page_add_line(&c->page, LINE_CELLS);

	items[NAME].text = comparison_row_name(c, index);
	if (c->metrics_vary)
		items[METRIC].text = phrase_word(arena, row->metric);
	if (c->sides_vary)
		items[SIDE].text = phrase_commit(arena, row->new_side);
	return items + SHARED_FIELDS;
}

static void
end_line(
    struct comparison_page *c, struct item *item, const struct judgement *j)
{
	struct buffer notes = { 0 };

	*item++ = verdict_item(&c->page, j->verdict, verdict_names[j->verdict]);
	item->text = phrase(&c->page.arena, "%s", comparison_notes(&notes, j));
	item->tone = TONE_DOUBT;
	buffer_free(&notes);
}

static struct item
value_item(struct comparison_page *c, const char *value, size_t failed)
{
	if (*value || failed == 0)
		return (struct item){ .text = value };
	return (struct item){ .tone = TONE_BAD,
		.text = c->page.format == FORMAT_MARKDOWN ? "❌" : "failed" };
}

static struct grid *
add_brief_grid(struct comparison_page *c)
{
	const char *level = phrase_level(
	    &c->page.arena, c->comparison->options->rules.confidence);
	const struct field fields[] = { SUBJECT_FIELDS,
		FIELD(title_of(c, false), ROLE_NUMBER, NEED_MUCH),
		FIELD(title_of(c, true), ROLE_NUMBER, NEED_MUCH),
		FIELD("runs", ROLE_NUMBER, NEED_LEAST),
		FIELD("change", ROLE_NUMBER, NEED_ALWAYS),
		FIELD(level, ROLE_NUMBER, NEED_SOME),
		FIELD("", ROLE_FIGURE, NEED_LITTLE), VERDICT_FIELDS };

	return page_add_grid(&c->page, fields, COUNT_OF(fields));
}

static void
add_brief_row(struct comparison_page *c, size_t index)
{
	struct arena *arena = &c->page.arena;
	const struct compared *row = c->shown->rows[index];
	const struct judgement *j = &row->judgement;
	struct item *item = start_line(c, index);

	*item++ = value_item(
	    c, phrase_value(arena, j->old_value, row->unit), j->old_failed);
	*item++ = value_item(
	    c, phrase_value(arena, j->new_value, row->unit), j->new_failed);
	item->tone = TONE_FAINT;
	item++->text = !row->labels ? ""
	    : j->old_n == j->new_n
	    ? phrase(arena, "%zu", j->old_n)
	    : phrase(arena, "%zu+%zu", j->old_n, j->new_n);
	item = fill_judged_change(arena, item, &c->changes, j);
	end_line(c, item, j);
}

/* Fills in the mean, the mean without outliers and the median. */
static struct item *
fill_side(struct comparison_page *c, struct item *item, const struct summary *s,
    const char *unit)
{
	struct arena *arena = &c->page.arena;
	const char *mean = phrase_join(arena,
	    phrase_digits(arena, s->mean, unit, DETAIL_DIGITS), " ",
	    phrase_spread(arena, s->mean_interval.high - s->mean, unit));
	const char *clean = phrase_join(arena,
	    phrase_digits(arena, s->clean_mean, unit, DETAIL_DIGITS), " ",
	    s->outliers ? phrase(arena, "(%zu removed)", s->outliers) : "");

	*item++ = value_item(c, mean, s->failed);
	*item++ = value_item(c, clean, s->failed);
	*item++ = value_item(
	    c, phrase_digits(arena, s->median, unit, DETAIL_DIGITS), s->failed);
	return item;
}

static struct item *
fill_changes(
    struct arena *arena, struct item *item, const struct detail *detail)
{
	const double changes_pct[] = { detail->mean_change_pct,
		detail->clean_change_pct };

	for (size_t i = 0; i < COUNT_OF(changes_pct); i++)
		item++->text = isfinite(changes_pct[i])
		    ? phrase(arena, "%+.2f%%", changes_pct[i])
		    : phrase_change(arena, changes_pct[i]);
	return item;
}

static struct grid *
add_wide_grid(struct comparison_page *c)
{
	struct arena *arena = &c->page.arena;
	const char *old = title_of(c, false), *new = title_of(c, true);
	const struct field fields[] = { SUBJECT_FIELDS,
		FIELD(phrase(arena, "%s mean", old), ROLE_NUMBER, NEED_MUCH),
		FIELD("without outliers", ROLE_NUMBER, NEED_SOME),
		FIELD("median", ROLE_NUMBER, NEED_SOME),
		FIELD(phrase(arena, "%s mean", new), ROLE_NUMBER, NEED_MUCH),
		FIELD("without outliers", ROLE_NUMBER, NEED_SOME),
		FIELD("median", ROLE_NUMBER, NEED_SOME),
		FIELD("change of mean", ROLE_NUMBER, NEED_ALWAYS),
		FIELD("without outliers", ROLE_NUMBER, NEED_SOME),
		VERDICT_FIELDS };

	return page_add_grid(&c->page, fields, COUNT_OF(fields));
}

static void
add_wide_row(struct comparison_page *c, size_t index)
{
	const struct compared *row = c->shown->rows[index];

	/* A geomean has no samples to describe; the leads give it. */
	if (!row->labels)
		return;
	const struct detail detail = detail_of(&c->summarizer, row);
	struct item *item = start_line(c, index);

	item = fill_side(c, item, &detail.old, row->unit);
	item = fill_side(c, item, &detail.new, row->unit);
	end_line(
	    c, fill_changes(&c->page.arena, item, &detail), &row->judgement);
}

static struct grid *
add_narrow_grid(struct comparison_page *c)
{
	const struct field fields[] = { FIELD("", ROLE_TEXT, NEED_ALWAYS),
		FIELD("mean", ROLE_NUMBER, NEED_ALWAYS),
		FIELD("without outliers", ROLE_NUMBER, NEED_ALWAYS),
		FIELD("median", ROLE_NUMBER, NEED_ALWAYS),
		FIELD("notes", ROLE_REMARK, NEED_ALWAYS) };

	return page_add_grid(&c->page, fields, COUNT_OF(fields));
}

static void
add_side_line(struct comparison_page *c, const char *side,
    const struct summary *summary, const char *unit)
{
	struct item *item = page_add_line(&c->page, LINE_CELLS);

	item->text = phrase_commit(&c->page.arena, side);
	*fill_side(c, item + 1, summary, unit) =
	    summary_remark(&c->page.arena, summary);
}

static void
add_narrow_row(struct comparison_page *c, size_t index)
{
	struct page *page = &c->page;
	struct arena *arena = &page->arena;
	const struct compared *row = c->shown->rows[index];
	const struct detail detail = detail_of(&c->summarizer, row);

	page->is_at_new_group = true;
	page_add_line(page, LINE_CAPTION)->text = phrase(arena, "%s · %s",
	    comparison_row_name(c, index), phrase_word(arena, row->metric));
	if (row->old)
		add_side_line(c, row->old_side, &detail.old, row->unit);
	if (row->new)
		add_side_line(c, row->new_side, &detail.new, row->unit);
	if (!isnan(detail.mean_change_pct)) {
		struct item *item = page_add_line(page, LINE_CELLS);

		item->text = "change";
		fill_changes(arena, item + 1, &detail);
	}
	*page_add_line(page, LINE_SENTENCE) = verdict_item(
	    page, row->judgement.verdict, phrase_verdict(arena, row, false));
}

const struct row_layout brief_layout = { add_brief_grid, add_brief_row };
const struct row_layout wide_detail_layout = { add_wide_grid, add_wide_row };
const struct row_layout narrow_detail_layout = { add_narrow_grid,
	add_narrow_row };

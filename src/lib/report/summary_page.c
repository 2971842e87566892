/* bench-stat for people: a benchmark's variants together, on one axis. */
#include "report/views.h"

#include <stdlib.h>

#include "report/page.h"
#include "report/sections.h"
#include "report/wording.h"

enum {
	NAME,
	METRIC,
	VARIANT,
	MEDIAN,
	INTERVAL,
	MEAN,
	SD,
	MIN,
	MAX,
	QUANTILES /* then, counted from the last of those: */
};
enum { RUNS, PLOT, NOTES, LAST_FIELDS };
enum { MAX_UNFOLDED_ROWS = 50, MAX_IN_HEADLINE = 4, MAX_LONE_AXES = 9 };

/* A group, with the keys that order it. Those of a block share an axis. */
struct entry {
	bool is_folded;
	size_t section, benchmark, block, row;
};

struct builder {
	struct page page;
	const struct dataset *data;
	const struct summary_view *view;
	struct sections sections;
	struct summarizer summarizer;
	struct entry *entries;
	size_t failing_count;
	bool names_vary, metrics_vary, variants_vary, has_captions;
	struct plot plot;
};

static int
compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	const size_t keys[][2] = { { a->is_folded, b->is_folded },
		{ a->section, b->section }, { a->benchmark, b->benchmark },
		{ a->block, b->block }, { a->row, b->row } };

	return compare_keys(keys, COUNT_OF(keys));
}

/* In a long comment, only rows with something to say stay in view. */
static bool
is_folded(struct builder *b, const struct group *group)
{
	if (b->page.format != FORMAT_MARKDOWN ||
	    b->data->group_count <= MAX_UNFOLDED_ROWS)
		return false;
	const struct summary summary = summarize(&b->summarizer, group);

	return summary.failed == 0 && summary.notes == 0;
}

static void
order_groups(struct builder *b)
{
	const size_t count = b->data->group_count;
	struct dict blocks = { 0 };

	b->entries = xmalloc(count, sizeof *b->entries);
	for (size_t i = 0; i < count; i++) {
		const struct group *group = &b->data->groups[i];
		const struct subject *subject = &b->sections.subjects[i];
		const uintptr_t key[] = { subject->benchmark,
			(uintptr_t)group->metric, (uintptr_t)group->unit };

		b->entries[i] = (struct entry){ is_folded(b, group),
			subject->section, subject->benchmark,
			dict_add(&blocks, DICT_KEY(key)), i };
	}
	qsort(b->entries, count, sizeof *b->entries, compare_entries);
	dict_free(&blocks);
}

/* What is the same in every row goes in the heading, to leave room to plot. */
static void
survey(struct builder *b)
{
	const struct group *groups = b->data->groups;
	const size_t count = b->data->group_count;
	const bool is_markdown = b->page.format == FORMAT_MARKDOWN;
	struct subject *subjects = xmalloc(count, sizeof *subjects);

	b->metrics_vary = b->variants_vary = is_markdown;
	for (size_t i = 0; i < count; i++) {
		subjects[i] = (struct subject){ .name = groups[i].name,
			.labels = groups[i].labels };
		b->metrics_vary |= groups[i].metric != groups->metric;
		b->variants_vary |= groups[i].variant != groups->variant;
	}
	b->sections = sections_make(b->data, subjects, count);
	b->names_vary = is_markdown || b->sections.benchmark_count > 1;
	b->has_captions = b->names_vary && !is_markdown &&
	    2 * count >= 3 * b->sections.benchmark_count;
}

static const char *
heading_of(struct builder *b, size_t row)
{
	struct arena *arena = &b->page.arena;
	const struct group *group = &b->data->groups[row];
	const char *parts[] = {
		b->names_vary || strcmp(group->name, "bench") == 0
		    ? ""
		    : phrase_name(arena, group->name),
		b->variants_vary ? "" : phrase_name(arena, group->variant),
		b->metrics_vary ? "" : phrase_word(arena, group->metric),
		sections_phrase(&b->sections, arena, "", row, PLACE_HEADING),
	};
	const char *heading = "";

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		heading = phrase_join(arena, heading, " · ", parts[i]);
	return heading;
}

static struct grid *
add_grid(struct builder *b)
{
	struct arena *arena = &b->page.arena;
	const size_t quantiles = b->view->quantile_count;
	const struct field first[QUANTILES] = {
		[NAME] = FIELD("benchmark", ROLE_TEXT, NEED_ALWAYS),
		[METRIC] = FIELD("metric", ROLE_TEXT, NEED_ALWAYS),
		[VARIANT] = FIELD("variant", ROLE_TEXT, NEED_ALWAYS),
		[MEDIAN] = FIELD("median", ROLE_NUMBER, NEED_ALWAYS),
		[INTERVAL] = FIELD(phrase_level(arena, b->view->confidence),
		    ROLE_NUMBER, NEED_LEAST),
		[MEAN] = FIELD("mean", ROLE_NUMBER, NEED_SOME),
		[SD] = FIELD("± sd", ROLE_WORD, NEED_SOME),
		[MIN] = FIELD("min", ROLE_NUMBER, NEED_LITTLE),
		[MAX] = FIELD("max", ROLE_NUMBER, NEED_LITTLE),
	};
	const struct field last[LAST_FIELDS] = {
		[RUNS] = FIELD("runs", ROLE_NUMBER, NEED_MUCH),
		[PLOT] = FIELD("", ROLE_FIGURE, NEED_ALWAYS),
		[NOTES] = FIELD("notes", ROLE_REMARK, NEED_ALWAYS),
	};
	struct grid *grid = page_add_grid(&b->page, first, QUANTILES);

	for (size_t i = 0; i < quantiles; i++)
		grid_add_field(grid,
		    (struct field)FIELD(
			phrase(arena, "p%.15g", b->view->quantiles_pct[i]),
			ROLE_NUMBER, NEED_ALWAYS));
	for (size_t i = 0; i < LAST_FIELDS; i++)
		grid_add_field(grid, last[i]);
	return grid;
}

static void
fill_numbers(struct builder *b, struct item *items, const struct summary *s,
    const char *unit)
{
	struct arena *arena = &b->page.arena;

	items[MEDIAN].text = phrase_value(arena, s->median, unit);
	items[INTERVAL].text = phrase_join(arena,
	    phrase_value(arena, s->median_interval.low, unit), " to ",
	    phrase_value(arena, s->median_interval.high, unit));
	items[MEAN].text = phrase_value(arena, s->mean, unit);
	items[SD].text = phrase_spread(arena, s->sd, unit);
	items[MIN].text = phrase_value(arena, s->min, unit);
	items[MAX].text = phrase_value(arena, s->max, unit);
	items[INTERVAL].tone = items[SD].tone = TONE_FAINT;
	for (size_t i = 0; i < b->view->quantile_count; i++)
		items[QUANTILES + i].text = phrase_value(arena,
		    summary_percentile(s, b->view->quantiles_pct[i]), unit);
}

static void
add_group(struct builder *b, size_t row, bool shows_name, bool shows_metric)
{
	struct arena *arena = &b->page.arena;
	const struct group *group = &b->data->groups[row];
	const struct summary s = summarize(&b->summarizer, group);
	struct item *items = page_add_line(&b->page, LINE_CELLS);
	struct item *last = items + QUANTILES + b->view->quantile_count;

	if (shows_name && b->names_vary && !b->has_captions)
		items[NAME].text = sections_name(&b->sections, arena, row);
	if (shows_metric && b->metrics_vary)
		items[METRIC].text = phrase_word(arena, group->metric);
	items[VARIANT].text = sections_phrase(&b->sections, arena,
	    b->variants_vary ? phrase_name(arena, group->variant) : "", row,
	    PLACE_VARIANT);
	fill_numbers(b, items, &s, group->unit);
	last[RUNS].text = phrase(arena, "%zu", s.n);
	last[PLOT].figure = plot_samples(arena, &b->plot, &s);
	last[NOTES] = summary_remark(arena, &s);
	b->failing_count += s.failed > 0;
}

static void
add_block(struct builder *b, const struct entry *entries, size_t count,
    bool starts_benchmark)
{
	struct page *page = &b->page;
	const bool is_markdown = page->format == FORMAT_MARKDOWN;

	if (starts_benchmark && b->has_captions) {
		page->is_at_new_group = true;
		page_add_line(page, LINE_CAPTION)->text =
		    sections_name(&b->sections, &page->arena, entries->row);
	}
	for (size_t i = 0; i < count; i++)
		add_group(b, entries[i].row,
		    is_markdown || (starts_benchmark && i == 0),
		    is_markdown || i == 0);
	const struct figure *axis = plot_end_samples(
	    &page->arena, &b->plot, b->data->groups[entries->row].unit);

	if (axis && !is_markdown &&
	    (count > 1 || b->data->group_count <= MAX_LONE_AXES))
		page_add_line(page,
		    LINE_CELLS)[QUANTILES + b->view->quantile_count + PLOT]
		    .figure = axis;
}

static void
add_panels(struct builder *b)
{
	struct grid *grid = add_grid(b);
	const struct entry *end = b->entries + b->data->group_count;

	for (const struct entry *at = b->entries, *next; at < end; at = next) {
		const bool starts_panel = at == b->entries ||
		    at->is_folded != at[-1].is_folded ||
		    at->section != at[-1].section;

		for (next = at; next < end && next->block == at->block &&
		     next->is_folded == at->is_folded;)
			next++;
		if (starts_panel)
			page_add_panel(&b->page, grid, heading_of(b, at->row),
			    at->is_folded ? "Results with nothing to note"
					  : NULL);
		add_block(b, at, (size_t)(next - at),
		    starts_panel || at->benchmark != at[-1].benchmark);
	}
}

/* The first metric of each variant, if that is all that there is to tell. */
static const char *
phrase_medians(struct builder *b)
{
	struct arena *arena = &b->page.arena;
	const struct group *groups = b->data->groups;
	const char *list = "";
	size_t count = 0;

	for (size_t i = 0; i < b->data->group_count; i++) {
		if (groups[i].metric != groups->metric || !groups[i].has_value)
			continue;
		if (b->sections.benchmark_count > 1 ||
		    ++count > MAX_IN_HEADLINE)
			return "";
		list = phrase_join(arena, list, ", ",
		    phrase(arena, "%s %s",
			sections_phrase(&b->sections, arena,
			    phrase_name(arena, groups[i].variant), i,
			    PLACE_VARIANT),
			phrase_value(arena,
			    summarize(&b->summarizer, &groups[i]).median,
			    groups[i].unit)));
	}
	return *list ? phrase(arena, "Median %s: %s",
			   phrase_word(arena, groups->metric), list)
		     : "";
}

static void
add_headline(struct builder *b)
{
	struct arena *arena = &b->page.arena;
	const char *text = phrase_medians(b);

	if (!*text)
		text = phrase(arena, "%s of %s",
		    phrase_count(arena, b->data->group_count, "result"),
		    phrase_count(
			arena, b->sections.benchmark_count, "benchmark"));
	if (b->failing_count > 0)
		text = phrase(
		    arena, "%s; %zu with failed runs", text, b->failing_count);
	page_add_lead(&b->page, (struct item){ .text = text });
}

void
summary_page_write(const struct dataset *data, const struct summary_view *view)
{
	struct builder b = {
		{ view->format, .title = "Benchmark results" }, data, view,
		.summarizer = { .data = data, .confidence = view->confidence }
	};

	survey(&b);
	order_groups(&b);
	add_panels(&b);
	if (view->format != FORMAT_TABLE)
		add_headline(&b);
	page_finish(&b.page);
	free(b.entries);
	sections_free(&b.sections);
	summarizer_free(&b.summarizer);
}

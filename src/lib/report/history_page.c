/* bench-cmp --series for people: the steps, and every series' timeline. */
#include "report/views.h"

#include <stdlib.h>

#include "report/sections.h"
#include "report/timeline.h"
#include "report/wording.h"

enum {
	MAX_SERIES_IN_VIEW = 40,
	MAX_STEPS_IN_VIEW = 15,
	/* Points named on hover, which a browser pays for one by one. */
	MAX_HOVERS_IN_CHART = 2000,
	HOVERS_SHARED = 30000,
	HOVERS_FOR_STEPS = 20000
};

struct builder {
	struct page page;
	const struct history *history;
	const struct comparison_view *view;
	struct sections sections; /* of the series up to the geomeans */
	size_t steps[VERDICT_COUNT];
	size_t spare_hovers;
};

static const char *
name_of(struct builder *b, size_t index)
{
	struct arena *arena = &b->page.arena;
	const struct series *series = &b->history->series[index];

	if (series->is_geomean)
		return phrase_join(arena, GEOMEAN_NAME, " ",
		    phrase_name(arena, series->variant));
	return sections_phrase(&b->sections, arena,
	    phrase_join(arena, sections_name(&b->sections, arena, index), " ",
		phrase_name(arena, series->variant)),
	    index, b->sections.count > 1 ? PLACE_HEADING : PLACE_VARIANT);
}

static struct item
point_item(struct arena *arena, const struct history_point *point)
{
	return (struct item){ .text = phrase_commit(arena, point->origin->step),
		.url = phrase_url(arena, point->origin->from[FROM_URL]) };
}

static void
add_step(
    struct builder *b, struct plot *plot, size_t index, const struct step *step)
{
	struct arena *arena = &b->page.arena;
	const struct series *series = &b->history->series[index];
	const struct judgement *j = &step->judgement;
	struct item *item = page_add_line(&b->page, LINE_CELLS);

	item++->text = name_of(b, index);
	item++->text = phrase_word(arena, series->metric);
	*item++ = point_item(arena, &series->points[step->before]);
	*item++ = point_item(arena, &series->points[step->after]);
	item++->text = phrase_value(arena, j->old_value, series->unit);
	item++->text = phrase_value(arena, j->new_value, series->unit);
	item = fill_judged_change(arena, item, plot, j);
	*item = verdict_item(&b->page, j->verdict, verdict_names[j->verdict]);
}

static void
add_steps_of(struct builder *b, struct plot *plot, enum verdict verdict)
{
	for (size_t i = 0; i < b->history->series_count; i++) {
		const struct series *series = &b->history->series[i];

		for (size_t k = 0; k < series->step_count; k++)
			if (series->steps[k].is_reported &&
			    series->steps[k].judgement.verdict == verdict &&
			    view_shows(b->view, verdict))
				add_step(b, plot, i, &series->steps[k]);
	}
}

static void
add_steps(struct builder *b)
{
	struct arena *arena = &b->page.arena;
	const char *level =
	    phrase_level(arena, b->history->steps.options->rules.confidence);
	const struct field fields[] = {
		FIELD("benchmark", ROLE_TEXT, NEED_ALWAYS),
		FIELD("metric", ROLE_TEXT, NEED_MUCH),
		FIELD("from", ROLE_TEXT, NEED_ALWAYS),
		FIELD("to", ROLE_TEXT, NEED_ALWAYS),
		FIELD("before", ROLE_NUMBER, NEED_SOME),
		FIELD("after", ROLE_NUMBER, NEED_SOME),
		FIELD("change", ROLE_NUMBER, NEED_ALWAYS),
		FIELD(level, ROLE_NUMBER, NEED_LITTLE),
		FIELD("", ROLE_FIGURE, NEED_LEAST),
		FIELD("verdict", ROLE_WORD, NEED_ALWAYS),
	};
	struct grid *grid = page_add_grid(&b->page, fields, COUNT_OF(fields));
	const size_t count = b->history->steps.count;
	const bool is_folded =
	    b->page.format == FORMAT_HTML && count > MAX_STEPS_IN_VIEW;
	struct plot plot = { 0 };

	page_add_panel(&b->page, grid, is_folded ? "" : "Steps",
	    is_folded ? phrase_count(arena, count, "step") : NULL);
	add_steps_of(b, &plot, VERDICT_WORSE);
	add_steps_of(b, &plot, VERDICT_BETTER);
	grid_set_axis(grid, plot_end_changes(arena, &plot));
}

static const char *
phrase_latest(struct arena *arena, const struct series *series)
{
	const struct history_point *last =
	    &series->points[series->point_count - 1];

	return last->is_gap ? "failed"
			    : phrase_value(arena, last->value, series->unit);
}

static void
add_sparkline(struct builder *b, size_t index)
{
	struct arena *arena = &b->page.arena;
	const struct series *series = &b->history->series[index];
	struct item *item = page_add_line(&b->page, LINE_CELLS);

	item++->text = name_of(b, index);
	item++->text = phrase_word(arena, series->metric);
	item++->text = phrase(arena, "%zu", series->point_count);
	item++->text = phrase_latest(arena, series);
	item++->figure = timeline_figure(arena, series, false, 0);
	item->text = series->is_judged ? "" : "too few points to judge";
	item->tone = TONE_DOUBT;
}

/* Series with steps get every point, for as long as the page can afford it. */
static size_t
count_hovers(struct builder *b, const struct series *series)
{
	const size_t wanted =
	    (size_t)fmin(series->point_count, MAX_HOVERS_IN_CHART);

	if ((series->step_count > 0 || series->is_geomean) &&
	    wanted <= b->spare_hovers) {
		b->spare_hovers -= wanted;
		return wanted;
	}
	return (size_t)fmin(
	    wanted, 1 + HOVERS_SHARED / (double)b->history->series_count);
}

static void
add_chart(struct builder *b, size_t index, const char *fold)
{
	struct page *page = &b->page;
	struct arena *arena = &page->arena;
	const struct series *series = &b->history->series[index];
	const char *heading = phrase(arena, "%s · %s · latest %s%s",
	    name_of(b, index), phrase_word(arena, series->metric),
	    phrase_latest(arena, series),
	    series->is_judged ? "" : " · too few points to judge");

	page_add_panel(page, page_add_grid(page, NULL, 0), heading, fold);
	page_add_line(page, LINE_SENTENCE)->figure =
	    timeline_figure(arena, series, false, count_hovers(b, series));
	if (series->has_base && !series->is_geomean)
		page_add_line(page, LINE_SENTENCE)->figure =
		    timeline_figure(arena, series, true, 0);
}

static bool
is_in_view(const struct builder *b, const struct series *series)
{
	return series->is_geomean || series->step_count > 0 ||
	    (b->history->series_count <= MAX_SERIES_IN_VIEW &&
		b->view->hidden_verdicts == 0);
}

/* Of the series from `first` up to `end`, adds those in view or the others. */
static void
add_timelines(struct builder *b, size_t first, size_t end, bool in_view)
{
	static const struct field fields[] = {
		FIELD("benchmark", ROLE_TEXT, NEED_ALWAYS),
		FIELD("metric", ROLE_TEXT, NEED_ALWAYS),
		FIELD("points", ROLE_NUMBER, NEED_MUCH),
		FIELD("latest", ROLE_NUMBER, NEED_ALWAYS),
		FIELD("history", ROLE_FIGURE, NEED_ALWAYS),
		FIELD("notes", ROLE_REMARK, NEED_ALWAYS),
	};
	const char *fold = in_view ? NULL : "Series with no step";

	page_add_panel(&b->page,
	    page_add_grid(&b->page, fields, COUNT_OF(fields)),
	    in_view && b->page.format == FORMAT_MARKDOWN ? "Series" : "", fold);
	for (size_t i = first; i < end; i++) {
		if (is_in_view(b, &b->history->series[i]) != in_view)
			continue;
		if (b->page.format == FORMAT_HTML)
			add_chart(b, i, fold);
		else
			add_sparkline(b, i);
	}
}

static const char *
phrase_steps(struct builder *b, enum verdict verdict)
{
	struct arena *arena = &b->page.arena;

	if (b->steps[verdict] == 0)
		return "";
	return phrase(arena, "%s for the %s",
	    phrase_count(arena, b->steps[verdict], "step"),
	    verdict_names[verdict]);
}

static struct item
headline_of(struct builder *b)
{
	const char *worse = phrase_steps(b, VERDICT_WORSE);
	const char *steps = phrase_join(
	    &b->page.arena, worse, ", ", phrase_steps(b, VERDICT_BETTER));

	if (b->history->blinding_column)
		return verdict_item(&b->page, VERDICT_BROKEN,
		    phrase_join(&b->page.arena,
			"The newest points cannot be judged", "; before them, ",
			steps));
	if (!*steps)
		return verdict_item(
		    &b->page, VERDICT_SAME, "No step to report");
	return verdict_item(
	    &b->page, *worse ? VERDICT_WORSE : VERDICT_BETTER, steps);
}

static void
add_leads(struct builder *b)
{
	static const char legend[] =
	    "The band is the usual noise; spikes are cut off at the edge. "
	    "Solid upright lines are steps, dashed ones start an epoch, and "
	    "ticks at the foot are failures.";
	static const char base_legend[] = " Under each ratio are the values as "
					  "measured, the baseline's dashed.";
	struct arena *arena = &b->page.arena;
	const char *base = b->history->base;
	const char *scope =
	    phrase(arena, "%zu series over %s%s%s.", b->sections.row_count,
		phrase_count(arena, b->history->position_count, "point"),
		base ? ", each as a ratio to " : "", phrase_name(arena, base));

	page_add_lead(&b->page, headline_of(b));
	page_add_lead(&b->page, (struct item){ .text = scope });
	if (b->page.format == FORMAT_HTML)
		page_add_lead(&b->page,
		    (struct item){ .tone = TONE_FAINT,
			.text = phrase(
			    arena, "%s%s", legend, base ? base_legend : "") });
}

static void
survey(struct builder *b)
{
	const struct history *history = b->history;
	const struct series *series = history->series;
	struct subject *subjects =
	    xmalloc(history->series_count, sizeof *subjects);
	size_t count = 0;

	for (; count < history->series_count && !series[count].is_geomean;
	     count++)
		subjects[count] = (struct subject){ .name = series[count].name,
			.labels = series[count].labels };
	b->sections = sections_make(history->data, subjects, count);
	for (size_t i = 0; i < history->steps.count; i++)
		b->steps[history->steps.rows[i].judgement.verdict]++;
}

void
history_page_write(
    const struct history *history, const struct comparison_view *view)
{
	struct builder b = { { view->format, .title = "Benchmark history" },
		history, view, .spare_hovers = HOVERS_FOR_STEPS };
	size_t end = history->series_count;

	survey(&b);
	add_leads(&b);
	if (view->format == FORMAT_HTML) {
		add_timelines(&b, b.sections.row_count, end, true);
		end = b.sections.row_count;
	}
	if (view->format != FORMAT_TABLE)
		add_steps(&b);
	add_timelines(&b, 0, end, true);
	if (view->format == FORMAT_TABLE)
		add_steps(&b);
	if (view->hidden_verdicts == 0)
		add_timelines(&b, 0, end, false);
	page_finish(&b.page);
	sections_free(&b.sections);
}

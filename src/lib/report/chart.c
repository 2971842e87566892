#include "report/chart.h"

#include <stdlib.h>

#include "report/markup.h"
#include "report/svg.h"
#include "report/timeline.h"
#include "report/wording.h"

/* A part is two units wide, so that its middle is a whole number. */
enum { HEIGHT = 200, LEAST_PARTS = 250, CORNERS = 50 };

struct chart {
	struct buffer *out;
	const struct figure *figure;
	const struct timeline *timeline;
	struct moment *moments;
	size_t count;
	struct arena arena;
};

static int
y_of(const struct chart *chart, double value)
{
	return (int)lround(
	    HEIGHT * (1 - axis_clamp(chart->figure->axis, value)));
}

static size_t
end_of_stretch(const struct chart *chart, size_t first)
{
	size_t end = first + 1;

	while (end < chart->count && !chart->moments[end].starts_epoch &&
	    !chart->moments[end].step)
		end++;
	return end;
}

/* Levels are smooth: a few corners draw a stretch, and keep the page small. */
static size_t
pick_corners(
    const struct chart *chart, size_t first, size_t end, size_t *corners)
{
	size_t count = 0;

	for (size_t i = first; i < end; i++) {
		if (isnan(chart->moments[i].band.low))
			continue;
		if (count > 1 &&
		    i - corners[count - 2] <= chart->count / CORNERS)
			count--;
		corners[count++] = i;
	}
	return count;
}

static void
add_corner(const struct chart *chart, size_t index, double value)
{
	buffer_printf(chart->out, " %zu %d", 2 * index + 1, y_of(chart, value));
}

static void
add_level(const struct chart *chart, const size_t *corners, size_t count)
{
	const struct moment *moments = chart->moments;

	buffer_add_string(chart->out, "<path class=\"band\" d=\"M");
	for (size_t i = 0; i < count; i++)
		add_corner(chart, corners[i], moments[corners[i]].band.low);
	for (size_t i = count; i-- > 0;)
		add_corner(chart, corners[i], moments[corners[i]].band.high);
	buffer_add_string(chart->out, "z\"/><path class=\"level\" d=\"M");
	for (size_t i = 0; i < count; i++)
		add_corner(chart, corners[i], moments[corners[i]].level);
	buffer_add_string(chart->out, "\"/>");
}

static void
add_levels(const struct chart *chart)
{
	size_t *corners = xmalloc(chart->count, sizeof *corners);

	for (size_t i = 0, end; i < chart->count; i = end) {
		end = end_of_stretch(chart, i);
		const size_t count = pick_corners(chart, i, end, corners);

		if (count > 0)
			add_level(chart, corners, count);
	}
	free(corners);
}

/* The line breaks at gaps and epochs. "h0" leaves a dot for a lone point. */
static void
add_trace(const struct chart *chart, bool of_baseline)
{
	bool is_joined = false;

	buffer_printf(chart->out, "<path class=\"%s\" d=\"",
	    of_baseline ? "baseline" : "trace");
	for (size_t i = 0; i < chart->count; i++) {
		const struct moment *m = &chart->moments[i];
		const double value = of_baseline ? m->baseline : m->value;

		is_joined &= !m->starts_epoch;
		if (!isnan(value))
			buffer_printf(chart->out, "%c%zu %d%s",
			    is_joined ? 'L' : 'M', 2 * i + 1,
			    y_of(chart, value), is_joined ? "" : "h0");
		is_joined = !isnan(value);
	}
	buffer_add_string(chart->out, "\"/>");
}

static void
add_baseline(const struct chart *chart)
{
	const double at = axis_position(chart->figure->axis, 1);

	if (chart->timeline->is_raw)
		add_trace(chart, true);
	else if (chart->timeline->series->has_base && at >= 0 && at <= 1)
		buffer_printf(chart->out,
		    "<path class=\"baseline\" d=\"M0 %dH%zu\"/>",
		    y_of(chart, 1), 2 * chart->count);
}

static void
add_marks(const struct chart *chart)
{
	for (size_t i = 0; i < chart->count; i++) {
		const struct moment *m = &chart->moments[i];

		if (m->starts_epoch)
			buffer_printf(chart->out,
			    "<path class=\"epoch\" d=\"M%zu 0V%d\"/>", 2 * i,
			    HEIGHT);
		if (m->has_gap)
			buffer_printf(chart->out,
			    "<path class=\"gap\" d=\"M%zu %dv-12\"/>",
			    2 * i + 1, HEIGHT);
		if (m->step)
			buffer_printf(chart->out,
			    "<path class=\"step %s\" d=\"M%zu 0V%d\"/>",
			    tone_class(
				verdict_tone(m->step->judgement.verdict)),
			    2 * i, HEIGHT);
	}
}

static const char *
phrase_point(struct arena *arena, const struct history_point *point)
{
	const char *step = point->origin->step;
	const char *commit = point->origin->from[FROM_COMMIT];

	return phrase_join(arena, phrase_commit(arena, step), " ",
	    strcmp(step, commit) == 0 ? "" : phrase_commit(arena, commit));
}

static const char *
phrase_moment(struct chart *chart, const struct moment *m)
{
	struct arena *arena = &chart->arena;
	const char *unit = chart->timeline->series->unit;
	const char *text = phrase(arena, "%s: %s",
	    phrase_join(arena, phrase_point(arena, m->first), " to ",
		m->last > m->first ? phrase_point(arena, m->last) : ""),
	    isnan(m->value) ? "failed" : phrase_value(arena, m->value, unit));

	if (isnan(m->baseline))
		return text;
	return phrase(arena, "%s, baseline %s", text,
	    phrase_value(arena, m->baseline, unit));
}

/* A part that holds a step links to the point after it. */
static void
add_hover(struct chart *chart, size_t index)
{
	struct buffer *out = chart->out;
	struct timeline raw = *chart->timeline;
	const double width = 2.0 * chart->count / raw.hover_count;

	raw.is_raw = true;
	const struct moment m = timeline_part(&raw, index, raw.hover_count);
	const struct history_point *point =
	    m.step ? &raw.series->points[m.step->after] : m.last;
	const char *url =
	    phrase_url(&chart->arena, point->origin->from[FROM_URL]);

	markup_open_link(out, url);
	buffer_printf(out,
	    "<rect x=\"%.5g\" width=\"%.5g\" height=\"%d\"><title>",
	    index * width, width, HEIGHT);
	markup_add_text(out, phrase_moment(chart, &m));
	buffer_printf(out, "</title></rect>%s", url ? "</a>" : "");
}

static void
add_drawing(struct chart *chart)
{
	svg_open(chart->out, 2 * chart->count, HEIGHT);
	add_levels(chart);
	add_baseline(chart);
	add_trace(chart, false);
	add_marks(chart);
	for (size_t i = 0; i < chart->timeline->hover_count; i++)
		add_hover(chart, i);
	buffer_add_string(chart->out, "</svg>");
}

void
chart_add(struct buffer *out, const struct figure *figure)
{
	const struct timeline *timeline = figure->timeline;
	const struct history_point *points = timeline->series->points;
	const size_t count = (size_t)fmin(
	    timeline->count, fmax(timeline->hover_count, LEAST_PARTS));
	struct chart chart = { out, figure, timeline,
		xmalloc(count, sizeof(struct moment)), .count = count };

	for (size_t i = 0; i < count; i++)
		chart.moments[i] = timeline_part(timeline, i, count);
	buffer_printf(
	    out, "<div class=\"chart%s\">", timeline->is_raw ? " raw" : "");
	svg_add_labels(
	    out, "axis scale", figure->axis->low_text, figure->axis->high_text);
	add_drawing(&chart);
	svg_add_labels(out, "axis", phrase_point(&chart.arena, points),
	    phrase_point(&chart.arena, &points[timeline->count - 1]));
	buffer_add_string(out, "</div>");
	free(chart.moments);
	arena_free(&chart.arena);
}

/* A page as one HTML file, with no script and nothing to fetch. */
#include "report/page.h"

#include "report/chart.h"
#include "report/html_style.h"
#include "report/markup.h"
#include "report/output.h"
#include "report/svg.h"

/* A browser is slow to lay out more. */
enum { MAX_LINES = 5000 };

enum { LONG_TEXT_BYTES = 16, MAX_ROOMY_FIELDS = 7, MIN_DENSE_FIELDS = 10 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

static void
add_item(struct buffer *out, const char *tag, const char *classes,
    const struct item *item, size_t columns)
{
	buffer_printf(
	    out, "<%s class=\"%s%s\"", tag, classes, tone_class(item->tone));
	if (columns > 1)
		buffer_printf(out, " colspan=\"%zu\"", columns);
	buffer_add_char(out, '>');
	markup_open_link(out, item->url);
	if (item->figure && item->figure->kind == FIGURE_TIMELINE)
		chart_add(out, item->figure);
	else if (item->figure)
		svg_add_figure(out, item->figure);
	markup_add_text(out, item->text);
	buffer_printf(out, "%s</%s>", item->url ? "</a>" : "", tag);
}

/* A narrow window does without spare fields, and a phone without any. */
static const char *
need_class(const struct field *field)
{
	if (field->need == NEED_ALWAYS ||
	    (field->role == ROLE_FIGURE && field->need < NEED_LEAST))
		return "";
	return field->need == NEED_MUCH ? "handy " : "spare ";
}

static void
add_cell(struct buffer *out, const char *tag, const struct field *field,
    const struct item *item)
{
	static const char *const roles[] = { "text ", "", "number ",
		"figure " };
	const bool is_short = field->role == ROLE_TEXT &&
	    span_of(item->text).length < LONG_TEXT_BYTES;
	char classes[sizeof "number handy "];

	if (field->role == ROLE_REMARK)
		return;
	stpcpy(stpcpy(classes, is_short ? "" : roles[field->role]),
	    need_class(field));
	add_item(out, tag, classes, item, 1);
}

/* A remark gets a row of its own, so that a rare one takes no column's room. */
static void
add_cells(struct buffer *out, const struct grid *grid, const struct item *items)
{
	for (size_t i = 0; i < grid->field_count; i++) {
		add_cell(out, "td", &grid->fields[i], &items[i]);
		if (grid->fields[i].role == ROLE_REMARK &&
		    item_has_text(&items[i])) {
			buffer_add_string(out, "</tr><tr>");
			add_item(
			    out, "td", "remark ", &items[i], grid->field_count);
		}
	}
}

static void
add_line(struct buffer *out, const struct grid *grid, const struct line *line)
{
	buffer_add_string(
	    out, line->starts_group ? "<tr class=\"group\">" : "<tr>");
	if (line->kind == LINE_CELLS)
		add_cells(out, grid, line->items);
	else
		add_item(out, "td",
		    line->kind == LINE_CAPTION ? "caption " : "sentence ",
		    line->items, grid->field_count);
	buffer_add_string(out, "</tr>\n");
	output_if_full(out);
}

static void
add_panel(struct buffer *out, const struct panel *panel, size_t line_count)
{
	const struct grid *grid = panel->grid;

	if (*panel->heading) {
		buffer_printf(out, "<tr><td colspan=\"%zu\"><h2>",
		    grid->field_count ? grid->field_count : 1);
		markup_add_text(out, panel->heading);
		buffer_add_string(out, "</h2></td></tr>\n");
	}
	if (grid->field_count > 0) {
		buffer_add_string(out, "<tr>");
		for (size_t i = 0; i < grid->field_count; i++)
			add_cell(out, "th", &grid->fields[i],
			    &grid->fields[i].title);
		buffer_add_string(out, "</tr>\n");
	}
	for (size_t i = 0; i < line_count; i++)
		add_line(out, grid, panel_line(panel, i));
}

static const char *
density_class(const struct grid *grid)
{
	if (grid->field_count <= MAX_ROOMY_FIELDS)
		return " class=\"roomy\"";
	return grid->field_count >= MIN_DENSE_FIELDS ? " class=\"dense\"" : "";
}

/* Neighbouring panels of one grid share a table, so their columns line up. */
static void
move_between(
    struct buffer *out, const struct panel *from, const struct panel *to)
{
	const bool changes_fold = from->fold != to->fold;

	if (from->grid == to->grid && !changes_fold)
		return;
	if (from->line_count > 0)
		buffer_add_string(out, "</table></section>\n");
	if (from->fold && changes_fold)
		buffer_add_string(out, "</details>\n");
	if (to->fold && changes_fold)
		buffer_printf(
		    out, "<details><summary>%s</summary>\n", to->fold);
	if (to->line_count > 0)
		buffer_printf(
		    out, "<section><table%s>\n", density_class(to->grid));
}

static void
add_panels(struct buffer *out, const struct page *page)
{
	static const struct panel none;
	const struct panel *last = &none;
	size_t room = MAX_LINES, left_out = 0;

	for (size_t i = 0; i < page->panel_count; i++) {
		const struct panel *panel = &page->panels[i];
		const size_t shown =
		    panel->line_count < room ? panel->line_count : room;

		left_out += panel->line_count - shown;
		room -= shown;
		if (shown == 0)
			continue;
		move_between(out, last, panel);
		add_panel(out, panel, shown);
		last = panel;
	}
	move_between(out, last, &none);
	if (left_out > 0)
		buffer_printf(out, "<p>" LEFT_OUT_FORMAT "</p>\n", left_out);
}

void
html_write(const struct page *page)
{
	struct buffer out = { 0 };

	buffer_printf(&out, "%s<title>", head);
	markup_add_text(&out, page->title);
	buffer_printf(&out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n",
	    html_style);
	for (size_t i = 0; i < page->lead_count; i++) {
		add_item(&out, i == 0 ? "h1" : "p", "", &page->leads[i], 1);
		buffer_add_char(&out, '\n');
	}
	add_panels(&out, page);
	buffer_add_string(&out, "</body>\n</html>\n");
	output_finish(&out);
}

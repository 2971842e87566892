/*
 * A report as people see it: a headline, then grids of phrases and figures.
 * A view fills a page, and the terminal, Markdown and HTML each lay it out.
 */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "report/figure.h"
#include "report/table.h"

/* Any member may be left zero. */
struct item {
	const char *text; /* a phrase */
	enum tone tone;
	const struct figure *figure;
	const char *url; /* from phrase_url() */
};

enum role {
	ROLE_TEXT, /* may wrap */
	ROLE_WORD,
	ROLE_NUMBER,
	ROLE_FIGURE,
	ROLE_REMARK /* may move to a line of its own; in HTML, the last */
};

/* Where room is short, the last of these goes first. */
enum need { NEED_ALWAYS, NEED_MUCH, NEED_SOME, NEED_LITTLE, NEED_LEAST };

/* A grid's column. One with nothing in it is not shown. */
struct field {
	struct item title;
	enum role role;
	enum need need;
};

#define FIELD(words, role, need)                \
	{                                       \
		{ .text = (words) }, role, need \
	}

enum line_kind { LINE_CELLS, LINE_CAPTION, LINE_SENTENCE };

struct line {
	enum line_kind kind;
	bool starts_group;
	struct item *items; /* one for each field; or one across them all */
};

struct grid {
	struct field *fields;
	struct line *lines;
	size_t field_count, line_count;
};

/* Some of a grid's lines. The panels of one grid are laid out alike. */
struct panel {
	struct grid *grid;
	const char *heading; /* "" for none */
	/* NULL, or our own words. Neighbours with one label fold as one. */
	const char *fold;
	size_t first, line_count;
};

/* Set the first two members; zero the rest. */
struct page {
	enum format format;
	const char *title;
	struct item *leads; /* the answer: a headline, then what supports it */
	struct grid **grids;
	struct panel *panels;
	size_t lead_count, grid_count, panel_count;
	bool is_at_new_group; /* set it to part the next line from the last */
	struct arena arena;
};

void page_add_lead(struct page *page, struct item lead);

/* The fields are copied. */
struct grid *page_add_grid(
    struct page *page, const struct field *fields, size_t count);

/* Only while the grid has no line. */
void grid_add_field(struct grid *grid, struct field field);

/* Heads the grid's field of figures with their axis. */
void grid_set_axis(struct grid *grid, const struct figure *axis);

/* A panel that gets no line is not shown. */
void page_add_panel(struct page *page, struct grid *grid, const char *heading,
    const char *fold);

/* Adds a line to the newest panel, and returns its items, zeroed. */
struct item *page_add_line(struct page *page, enum line_kind kind);

/* Writes the page to stdout in its format, and frees it. */
void page_finish(struct page *page);

/* For the formats. */
#define LEFT_OUT_FORMAT "Rows left out for size: %zu. The TSV has them all."
void terminal_write(const struct page *page);
void markdown_write(const struct page *page);
void html_write(const struct page *page);

static inline const struct line *
panel_line(const struct panel *panel, size_t index)
{
	return &panel->grid->lines[panel->first + index];
}

static inline bool
item_has_text(const struct item *item)
{
	return item->text && item->text[0] != '\0';
}

#endif

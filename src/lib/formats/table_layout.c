#include "formats/table_layout.h"

#include <stdlib.h>

#include "base/memory.h"
#include "formats/clean.h"
#include "formats/csv.h"
#include "formats/scan.h"

enum { MAX_TITLE_RECORDS = 50 };

/* What else the columns of a sample are called. */
static const char *const aliases[SAMPLE_COLUMN_COUNT] = {
	[COLUMN_NAME] = "|benchmark|bench|test|test name|command|",
	[COLUMN_VALUE] = "|score|",
	[COLUMN_UNIT] = "|units|",
	[COLUMN_RUN] = "|iteration|repetition|rep|round|trial|sample|fork|#|",
};

/* Labels, even if they hold numbers. */
static const char parameters[] =
    "|n|size|threads|version|commit|host|isolation|url|epoch|";

/* Left out: as labels they would part all rows, and they are no samples. */
static const char remarks[] =
    "||date|timestamp|note|notes|comment|comments|remarks|stddev|std dev|sd|"
    "error|score error|samples|iterations|";

struct records {
	struct preview preview;
	struct csv csv;
};

static bool
next_record(struct records *records)
{
	struct span line;

	while (preview_next(&records->preview, &line))
		if (csv_add_line(&records->csv, line))
			return true;
	return false;
}

static bool
has_quantity(const struct csv *csv)
{
	for (size_t i = 0; i < csv->count; i++)
		if (is_quantity(csv->cells[i]))
			return true;
	return false;
}

static bool
names_a_value(const struct csv *csv)
{
	for (size_t i = 0; i < csv->count; i++)
		if (sample_column_of(csv->cells[i]) == COLUMN_VALUE)
			return true;
	return false;
}

/* Not the last word of "rows_per_second", nor the minimum of "time_min". */
static bool
is_unit_after(struct span name, struct span word)
{
	const struct span end =
	    span_from(name, name.length > 4 ? name.length - 4 : 0);

	return is_known_unit(word) && !span_is_nocase(word, "min") &&
	    !is_among(end, "|_per| per|");
}

/* "Time (ms)", "time [ms]" and "time_ms"; or the unit alone, as "seconds". */
static struct table_column
column_headed(struct span heading)
{
	struct span name = heading, unit = SPAN("");
	const bool is_closed = span_ends(name, ")") || span_ends(name, "]");

	for (size_t at = name.length - is_closed;
	     at-- > 0 && unit.length == 0;) {
		const struct span tail = span_between(
		    name.data + at + 1, span_end(name) - is_closed);

		if (is_closed
			? name.data[at] == '(' || name.data[at] == '['
			: (name.data[at] == '_' || name.data[at] == ' ') &&
			    is_unit_after(span_head(name, at), tail)) {
			unit = tail;
			name.length = at;
		}
	}
	if (is_among(name, "|ns|us|ms|sec|seconds|milliseconds|")) {
		unit = name;
		name = SPAN("time");
	}
	struct table_column column = { ROLE_LABEL, span_dup(heading),
		span_dup(span_trim(name)), span_dup(unit) };

	text_lower(column.name);
	/* Only in times is letter case free: "TIME (MS)". */
	if (is_among(unit, "|s|ms|us|ns|"))
		text_lower(column.unit);
	return column;
}

static void
drop_columns(struct table_layout *layout)
{
	for (size_t i = 0; i < layout->width; i++) {
		free(layout->columns[i].heading);
		free(layout->columns[i].name);
		free(layout->columns[i].unit);
	}
	layout->width = 0;
}

static void
take_header(struct table_layout *layout, const struct csv *csv)
{
	const size_t width = csv_filled_width(csv);

	while (layout->width < width)
		APPEND(layout->columns, layout->width,
		    column_headed(csv->cells[layout->width]));
}

static struct span
without_brackets(struct span cell)
{
	if (span_skip(&cell, "(") || span_skip(&cell, "["))
		cell.length -= cell.length > 0;
	return cell;
}

/* A row under the header that holds only units. False if it is none. */
static bool
take_units(struct table_layout *layout, const struct csv *csv)
{
	if (csv_filled_width(csv) > layout->width)
		return false;
	for (size_t i = 0; i < csv->count; i++)
		if (!is_no_value(csv->cells[i]) &&
		    !is_known_unit(without_brackets(csv->cells[i])))
			return false;
	for (size_t i = 0; i < layout->width; i++) {
		if (is_no_value(csv_cell(csv, i)))
			continue;
		free(layout->columns[i].unit);
		layout->columns[i].unit =
		    span_dup(without_brackets(csv->cells[i]));
	}
	return true;
}

static bool
fits(const struct table_layout *layout, const struct csv *csv)
{
	return layout->width > 0 && csv->count >= layout->width &&
	    csv_filled_width(csv) <= layout->width;
}

/* "sort,N/A" or "sort,timeout", rather than a header under a title. */
static bool
is_row_without_number(const struct table_layout *layout, const struct csv *csv)
{
	bool is_likely = false;

	if (!fits(layout, csv) ||
	    sample_column_of(csv->cells[0]) == COLUMN_NAME ||
	    is_among(csv->cells[0], aliases[COLUMN_NAME]) || names_a_value(csv))
		return false;
	for (size_t i = 1; i < layout->width; i++) {
		const struct table_column *column = &layout->columns[i];

		is_likely |= strcmp(column->name, "time") == 0 ||
		    is_known_unit(span_of(column->unit)) ||
		    (column->heading[0] && is_no_value(csv->cells[i]));
	}
	return is_likely && csv->cells[0].length > 0;
}

/*
 * The header is the last record above the first number that is no row itself,
 * unless one names `value` before that. Stops at that number's row.
 */
static bool
find_header(struct table_layout *layout, struct records *records)
{
	const struct csv *csv = &records->csv;
	bool is_sure = false;

	drop_columns(layout);
	for (size_t count = 1;
	     count <= MAX_TITLE_RECORDS && next_record(records); count++) {
		if (take_units(layout, csv)) {
			layout->first_row += layout->first_row + 1 == count;
		} else if (is_sure ||
		    (has_quantity(csv) && fits(layout, csv))) {
			return layout->width > 1 || csv->separator == '\n';
		} else if (!is_row_without_number(layout, csv)) {
			drop_columns(layout);
			layout->first_row = count;
			is_sure = names_a_value(csv);
			if (is_sure || !has_quantity(csv))
				take_header(layout, csv);
		}
	}
	return false;
}

static size_t *
place_for(struct table_layout *layout, const char *name, bool takes_aliases)
{
	if (strcmp(name, "suite") == 0)
		return &layout->suite_place;
	for (size_t i = 0; i < SAMPLE_COLUMN_COUNT; i++)
		if (strcmp(name, sample_column_names[i]) == 0 ||
		    (takes_aliases && aliases[i] &&
			is_among(span_of(name), aliases[i])))
			return &layout->places[i];
	return NULL;
}

static void
place_columns(struct table_layout *layout, bool takes_aliases)
{
	for (size_t i = 0; i < layout->width; i++) {
		struct table_column *column = &layout->columns[i];
		size_t *place = place_for(layout, column->name, takes_aliases);

		if (place && *place == NO_PLACE) {
			*place = i;
			column->role = ROLE_NONE;
		} else if (is_among(span_of(column->name), remarks) ||
		    column->name[0] == '_') {
			column->role = ROLE_NONE;
		}
	}
}

static bool
may_measure(const struct table_layout *layout, size_t index)
{
	const struct table_column *column = &layout->columns[index];

	if (layout->places[COLUMN_VALUE] != NO_PLACE)
		return index == layout->places[COLUMN_VALUE];
	return column->role == ROLE_LABEL &&
	    (column->unit[0] || !is_among(span_of(column->name), parameters));
}

/* Without a `value`, a metric is a column that is over a quarter numbers. */
static bool
find_metrics(struct table_layout *layout, struct records *records)
{
	bool has_metric = layout->places[COLUMN_VALUE] != NO_PLACE;
	long *votes = xcalloc(layout->width, sizeof *votes);

	do {
		for (size_t i = 0; i < layout->width && i < records->csv.count;
		     i++) {
			const struct span cell = records->csv.cells[i];

			if (is_no_value(cell) || !may_measure(layout, i))
				continue;
			votes[i] += is_quantity(cell) ? 3 : -1;
			numeral_learn_mark(&layout->mark, cell);
		}
	} while (next_record(records));
	for (size_t i = 0; i < layout->width; i++) {
		if (may_measure(layout, i) &&
		    (votes[i] > 0 || layout->columns[i].unit[0] ||
			i == layout->places[COLUMN_VALUE])) {
			layout->columns[i].role = ROLE_METRIC;
			has_metric = true;
		}
	}
	free(votes);
	return has_metric;
}

/* A sheet may start in column B, and a paste may be indented by tabs. */
static size_t
first_used(const struct table_layout *layout, const struct csv *row)
{
	size_t column = 0;

	while (column + 1 < layout->width &&
	    layout->columns[column].heading[0] == '\0' &&
	    csv_cell(row, column).length == 0)
		column++;
	return column;
}

static bool
assign_roles(struct table_layout *layout, struct records *records)
{
	const size_t start = first_used(layout, &records->csv);
	struct table_column *first = &layout->columns[start];

	for (size_t i = 0; i < SAMPLE_COLUMN_COUNT; i++)
		layout->places[i] = NO_PLACE;
	layout->suite_place = NO_PLACE;
	place_columns(layout, false);
	place_columns(layout, true);
	const bool starts_with_text =
	    !is_quantity(csv_cell(&records->csv, start));
	const bool has_metric = find_metrics(layout, records);

	if (layout->places[COLUMN_NAME] == NO_PLACE && starts_with_text &&
	    (first->name[0] == '\0' ||
		(first->role == ROLE_LABEL &&
		    !is_among(span_of(first->name), parameters)))) {
		layout->places[COLUMN_NAME] = start;
		first->role = ROLE_NONE;
	}
	return has_metric;
}

bool
table_layout_find(struct table_layout *layout, struct span head)
{
	bool is_found = false;

	*layout = (struct table_layout){ 0 };
	/* No line has a newline: that stands for a table of one column. */
	for (const char *each = "\t;,\n"; *each && !is_found; each++) {
		struct records records = { { .rest = head },
			{ .separator = *each } };

		layout->separator = *each;
		is_found = find_header(layout, &records) &&
		    assign_roles(layout, &records);
		preview_free(&records.preview);
		csv_free(&records.csv);
	}
	return is_found;
}

void
table_layout_free(struct table_layout *layout)
{
	drop_columns(layout);
	free(layout->columns);
}

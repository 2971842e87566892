#include "formats/csv.h"

#include <stdlib.h>

#include "base/memory.h"
#include "formats/scan.h"

static void
take_quoted(struct csv *csv, struct span *rest)
{
	struct span part;

	while (scan_past(rest, "\"", &part)) {
		buffer_add(&csv->text, part);
		if (!span_skip(rest, "\"")) {
			csv->is_in_quotes = false;
			return;
		}
		buffer_add_char(&csv->text, '"');
	}
	buffer_add(&csv->text, *rest);
	buffer_add_char(&csv->text, ' ');
}

/* Takes a cell, or the rest of one. False if the line ends inside quotes. */
static bool
take_cell(struct csv *csv, struct span *rest)
{
	struct span text = *rest, plain;

	while (span_skip(&text, " ") ||
	    (csv->separator != '\t' && span_skip(&text, "\t")))
		continue;
	if (!csv->is_in_quotes && span_skip(&text, "\"")) {
		csv->is_in_quotes = true;
		*rest = text;
	}
	if (csv->is_in_quotes)
		take_quoted(csv, rest);
	if (csv->is_in_quotes)
		return false;
	span_split(rest, csv->separator, &plain);
	buffer_add(&csv->text, plain);
	APPEND(csv->ends, csv->count, csv->text.length);
	return true;
}

bool
csv_add_line(struct csv *csv, struct span line)
{
	if (!csv->is_in_quotes)
		csv->count = csv->text.length = 0;
	while (line.data)
		if (!take_cell(csv, &line))
			return false;
	const char *text = buffer_string(&csv->text);

	csv->cells = xrealloc(csv->cells, csv->count, sizeof *csv->cells);
	for (size_t i = 0; i < csv->count; i++)
		csv->cells[i] = span_trim(
		    span_between(text + (i > 0 ? csv->ends[i - 1] : 0),
			text + csv->ends[i]));
	const bool may_be_comment = span_starts(csv->cells[0], "#") ||
	    span_starts(csv->cells[0], "```");

	return csv_filled_width(csv) > may_be_comment;
}

struct span
csv_cell(const struct csv *csv, size_t column)
{
	return column < csv->count ? csv->cells[column] : SPAN("");
}

size_t
csv_filled_width(const struct csv *csv)
{
	size_t width = csv->count;

	while (width > 0 && csv->cells[width - 1].length == 0)
		width--;
	return width;
}

void
csv_free(struct csv *csv)
{
	free(csv->cells);
	free(csv->ends);
	buffer_free(&csv->text);
}

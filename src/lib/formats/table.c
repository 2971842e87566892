/* Any CSV or TSV: a row for each value, or a column for each metric. */
#include <math.h>

#include "formats/csv.h"
#include "formats/format.h"
#include "formats/scan.h"
#include "formats/table_layout.h"

struct table {
	struct table_layout layout;
	struct csv csv;
	size_t record_count;
	bool counts_from_zero; /* its runs */
};

/* One column of numbers under any line of text could be anything. */
static bool
claims_head(struct span head)
{
	struct table_layout layout;
	const bool is_table = table_layout_find(&layout, head) &&
	    (layout.width > 1 || layout.columns[0].unit[0] ||
		is_among(span_of(layout.columns[0].name), "|value|time|"));

	table_layout_free(&layout);
	return is_table;
}

static void
survey(struct dict *labels, const char *path, struct span head)
{
	struct table_layout layout;

	(void)path;
	if (table_layout_find(&layout, head))
		for (size_t i = 0; i < layout.width; i++)
			if (layout.columns[i].role == ROLE_LABEL)
				dict_add(
				    labels, span_of(layout.columns[i].name));
	table_layout_free(&layout);
}

static void
begin(struct reader *reader, void *state, struct span head)
{
	struct table *table = state;

	if (!table_layout_find(&table->layout, head))
		lines_fail(
		    reader->in, "expected a header, then rows with numbers");
	table->csv.separator = table->layout.separator;
	reader->mark = table->layout.mark;
}

static struct span
cell(const struct table *table, enum sample_column column)
{
	return csv_cell(&table->csv, table->layout.places[column]);
}

static struct span
read_status(struct reader *reader, struct span text)
{
	if (is_among(text, "||ok|pass|passed|success|"))
		return SPAN("");
	if (is_among(text, "|fail|failure|error|"))
		return SPAN("failed");
	if (status_of(text) == STATUS_UNKNOWN)
		lines_fail(
		    reader->in, "unknown status '%.*s'", SPAN_BRIEF(text));
	return text;
}

static enum better
read_better(struct reader *reader, struct span text)
{
	if (!is_among(text, "||lower|higher|"))
		lines_fail(reader->in, "expected lower or higher, found '%.*s'",
		    SPAN_BRIEF(text));
	return better_of(text);
}

static struct span
first_of(struct span first, struct span second)
{
	return first.length > 0 ? first : second;
}

/* Semicolons go with decimal commas, and so 1.234 may be thousands. */
static void
settle_mark(struct reader *reader, struct span text)
{
	const struct span numeral = numeral_scan(&text);

	if (reader->mark || numeral_mark(numeral))
		return;
	if (span_find(numeral, ","))
		reader->mark = MARK_COMMA;
	else if (span_find(numeral, "."))
		reader_two_ways(reader, numeral);
}

static void
put_value(struct reader *reader, const struct table *table, size_t index)
{
	const struct table_column *column = &table->layout.columns[index];
	const bool is_long = index == table->layout.places[COLUMN_VALUE];
	const struct span text = csv_cell(&table->csv, index);
	const struct span status =
	    read_status(reader, cell(table, COLUMN_STATUS));
	const struct span metric =
	    is_long ? cell(table, COLUMN_METRIC) : span_of(column->name);
	struct span unit = SPAN("");
	double value = NAN;

	if (table->csv.separator == ';')
		settle_mark(reader, text);
	if (status.length == 0 && !is_no_value(text))
		reader_quantity(reader, text, &value, &unit);
	unit = first_of(first_of(unit, span_of(column->unit)),
	    first_of(cell(table, COLUMN_UNIT), span_of(reader->options->unit)));
	reader->sample.better = read_better(reader, cell(table, COLUMN_BETTER));
	if (status.length > 0)
		reader_put_status(reader, metric, unit, status);
	else if (is_long || text.length > 0)
		reader_put(reader, metric, value, unit);
}

static void
start_run(struct reader *reader, struct table *table)
{
	const struct table_layout *layout = &table->layout;
	struct span run = cell(table, COLUMN_RUN);
	double number;

	for (size_t i = 0; i < layout->width; i++)
		if (layout->columns[i].role == ROLE_LABEL)
			reader_label(reader, layout->columns[i].name,
			    csv_cell(&table->csv, i));
	reader->sample.variant = cell(table, COLUMN_VARIANT);
	reader->sample.batch = cell(table, COLUMN_BATCH);
	reader_start_metric(reader, csv_cell(&table->csv, layout->suite_place),
	    cell(table, COLUMN_NAME), cell(table, COLUMN_METRIC));
	if (is_integer(run) && scan_number(&run, &number) && number < MAX_RUN) {
		table->counts_from_zero |= number == 0;
		reader->sample.run = (uint32_t)number + table->counts_from_zero;
	}
}

static bool
is_header(const struct table *table)
{
	for (size_t i = 0; i < table->layout.width; i++)
		if (!span_is(csv_cell(&table->csv, i),
			table->layout.columns[i].heading))
			return false;
	return true;
}

/* Spreadsheets have such rows under the numbered runs. */
static bool
is_summary(const struct table *table)
{
	return is_among(cell(table, COLUMN_RUN),
	    "|total|sum|mean|average|avg|median|min|max|stddev|stdev|sd|");
}

/* Editors trim empty cells off the end; but a value must be there. */
static bool
is_whole(const struct reader *reader, const struct table *table)
{
	const struct table_layout *layout = &table->layout;

	for (size_t i = table->csv.count; i < layout->width; i++)
		if (reader->in->unterminated || layout->separator != '\t' ||
		    layout->columns[i].role == ROLE_METRIC)
			return false;
	return csv_filled_width(&table->csv) <= layout->width;
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct table *table = state;
	const struct table_layout *layout = &table->layout;

	if (!csv_add_line(&table->csv, line)) {
		if (table->csv.text.length > MAX_LINE_BYTES)
			lines_fail(reader->in, "a quote is never closed");
		return;
	}
	if (table->record_count++ < layout->first_row || is_header(table) ||
	    is_summary(table))
		return;
	if (!is_whole(reader, table)) {
		lines_fail(reader->in, "expected %zu cells, found %zu",
		    layout->width, table->csv.count);
		return;
	}
	start_run(reader, table);
	for (size_t i = 0; i < layout->width; i++)
		if (layout->columns[i].role == ROLE_METRIC)
			put_value(reader, table, i);
}

static void
end(struct reader *reader, void *state)
{
	struct table *table = state;

	if (table->csv.is_in_quotes)
		lines_fail(reader->in, "a quote is never closed");
	table_layout_free(&table->layout);
	csv_free(&table->csv);
}

const struct format table_format = {
	.name = "table",
	.source = "CSV or TSV with a header",
	.survey = survey,
	.claims_head = claims_head,
	.state_size = sizeof(struct table),
	.begin = begin,
	.line = read_line,
	.end = end,
};

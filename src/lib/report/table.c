#include "report/table.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"
#include "report/json.h"
#include "report/output.h"

enum { ESTIMATE_DIGITS = 9 };

enum format
format_default(void)
{
	return isatty(STDOUT_FILENO) ? FORMAT_TABLE : FORMAT_TSV;
}

enum format
format_from_option(const struct option_use *use)
{
	static const char *const names[] = { FORMAT_NAMES, NULL };

	return (enum format)option_choice(use, names);
}

static int
digits_of(enum column_kind kind)
{
	return kind == KIND_VALUE ? FULL_DIGITS : ESTIMATE_DIGITS;
}

static void
add_tsv_row(
    struct buffer *out, const struct table *table, const union cell *cells)
{
	for (size_t i = 0; i < table->column_count; i++) {
		const enum column_kind kind = table->columns[i].kind;

		if (kind == KIND_TEXT)
			buffer_add_text(out, span_of(cells[i].text));
		else
			buffer_add_number(
			    out, cells[i].number, digits_of(kind));
		buffer_add_char(out, i + 1 < table->column_count ? '\t' : '\n');
	}
}

static void
write_tsv(struct buffer *out, const struct table *table, union cell *cells)
{
	for (size_t i = 0; i < table->column_count; i++) {
		buffer_add_text(out, span_of(table->columns[i].name));
		buffer_add_char(out, i + 1 < table->column_count ? '\t' : '\n');
	}
	for (size_t row = 0; row < table->row_count; row++) {
		table->fill(table->source, row, cells);
		add_tsv_row(out, table, cells);
		output_if_full(out);
	}
}

static void
add_json_row(
    struct buffer *out, const struct table *table, const union cell *cells)
{
	for (size_t i = 0; i < table->column_count; i++) {
		const enum column_kind kind = table->columns[i].kind;

		buffer_add_char(out, i == 0 ? '{' : ',');
		json_add_string(out, table->columns[i].name);
		buffer_add_char(out, ':');
		if (kind != KIND_TEXT)
			json_add_number(out, cells[i].number, digits_of(kind));
		else if (cells[i].text && cells[i].text[0] != '\0')
			json_add_string(out, cells[i].text);
		else
			buffer_add_string(out, "null");
	}
	buffer_add_char(out, '}');
}

static void
write_json(struct buffer *out, const struct table *table, union cell *cells)
{
	buffer_add_char(out, '[');
	for (size_t row = 0; row < table->row_count; row++) {
		table->fill(table->source, row, cells);
		buffer_add_string(out, row == 0 ? "\n" : ",\n");
		add_json_row(out, table, cells);
		output_if_full(out);
	}
	buffer_add_string(out, "\n]\n");
}

void
table_write(const struct table *table, enum format format)
{
	union cell *cells = xmalloc(table->column_count, sizeof *cells);
	struct buffer out = { 0 };

	if (format == FORMAT_TSV)
		write_tsv(&out, table, cells);
	else
		write_json(&out, table, cells);
	output_finish(&out);
	free(cells);
}

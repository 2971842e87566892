/* The formats, and rows for programs: as TSV or JSON. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include <stddef.h>

#include "base/option.h"

enum format {
	FORMAT_TSV,
	FORMAT_TABLE,
	FORMAT_MARKDOWN,
	FORMAT_JSON,
	FORMAT_HTML
};

#define FORMAT_NAMES "tsv", "table", "markdown", "json", "html"

enum column_kind {
	KIND_TEXT,
	KIND_VALUE,   /* gets all its digits */
	KIND_ESTIMATE /* its last digits would be rounding noise */
};

struct column {
	const char *name;
	enum column_kind kind;
};

/* The member that the column's kind calls for. NULL or NaN: missing. */
union cell {
	const char *text;
	double number;
};

struct table {
	const struct column *columns;
	size_t column_count, row_count;
	/* Rows are made on demand; their text lasts until the next call. */
	void (*fill)(void *source, size_t row, union cell *cells);
	void *source;
};

/* `table` on a terminal, else `tsv`. */
enum format format_default(void);
enum format format_from_option(const struct option_use *use);

static inline bool
format_is_for_people(enum format format)
{
	return format != FORMAT_TSV && format != FORMAT_JSON;
}

/* As TSV or JSON, to stdout; close_stdout_or_die() reports a failure. */
void table_write(const struct table *table, enum format format);

#endif

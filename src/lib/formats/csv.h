/* Records as spreadsheets save them: RFC 4180, with any separator. */
#ifndef FORMATS_CSV_H
#define FORMATS_CSV_H

#include "base/buffer.h"

/* Starts zeroed, but for the separator. */
struct csv {
	char separator;
	struct span *cells; /* trimmed and unquoted, until the next line */
	size_t count;
	bool is_in_quotes; /* the record goes on in the next line */

	struct buffer text;
	size_t *ends;
};

/* Takes a line. True if it ends a record that is neither blank nor comment. */
bool csv_add_line(struct csv *csv, struct span line);

/* Empty past the last cell. */
struct span csv_cell(const struct csv *csv, size_t column);

/* The number of cells, up to the last that is not empty. */
size_t csv_filled_width(const struct csv *csv);
void csv_free(struct csv *csv);

#endif

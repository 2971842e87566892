/* Lines as a person would have seen them, without what terminals and CI add. */
#ifndef FORMATS_CLEAN_H
#define FORMATS_CLEAN_H

#include "base/buffer.h"

struct cleaner {
	/* What a paste has done to a harness's output is undone. */
	size_t margin; /* up to so many blanks go from the start of a line */
	bool mends_spaces; /* no-break spaces become plain ones */

	bool is_gh_log; /* from `gh run view --log`, as a line has shown */
};

/* A whole input at once. This and the next change the bytes they are given. */
struct span clean_text(struct span text);

/* As span_split() at carriage returns, in a line that a NUL follows. */
bool clean_next(struct cleaner *cleaner, struct span *rest, struct span *line);

/* The clean lines of the start of an input, which itself stays as it is. */
struct preview {
	struct span rest, pieces;
	struct cleaner cleaner;
	struct buffer copy;
};

bool preview_next(struct preview *preview, struct span *line);
void preview_free(struct preview *preview);

#endif

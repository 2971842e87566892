/*
 * git writes files in the order of their names, so make(1) may take a committed
 * build product for up to date. This puts their times in a truer order.
 */
#ifndef GIT_TIMES_H
#define GIT_TIMES_H

#include <stdint.h>

#include "git/repository.h"

/* What tells a file's age, beside the history. Either may be NULL. */
struct clues {
	const char *rival;     /* a commit that this one is compared with */
	const char *originals; /* the user's folder, for a snapshot */
};

/*
 * Orders the tracked files that were written at `since_ns` or later. They get
 * times a nanosecond apart from *next_ns on, which is moved past them.
 */
void times_order(const struct repository *tree, const struct clues *clues,
    int64_t since_ns, int64_t *next_ns);

#endif

/*
 * git writes files in the order of their names, so make(1) may take a committed
 * build product for up to date. This puts their times in a truer order.
 */
#ifndef GIT_TIMES_H
#define GIT_TIMES_H

#include <stdint.h>

#include "git/repository.h"

/*
 * Orders the tracked files that were written at `since_ns` or later. They get
 * times a nanosecond apart from *next_ns on, which is moved past them. If HEAD
 * may be a snapshot, `originals` is the user's folder; else it is NULL.
 */
void times_order(const struct repository *tree, const char *originals,
    int64_t since_ns, int64_t *next_ns);

#endif

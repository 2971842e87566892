/* Whole folders. Failure is trouble. */
#ifndef GIT_FOLDER_H
#define GIT_FOLDER_H

#include <stdbool.h>

#include "base/span.h"

/* Also if parts of it are read-only, or it is not there. */
void folder_remove(const char *path);

/* Adds all that `from` holds to `to`, which is made if need be. */
void folder_copy(const char *from, const char *to);

/*
 * Replaces each compiled program and library by a copy, where it can. Where a
 * file's pages happen to lie in memory can slow its code for as long as it is
 * cached: one copy in some hundreds was seen to be 18% slower than its twins.
 */
void folder_renew_programs(const char *path);

/* Is trouble if a command that failed to `verb` there ran out of space. */
void folder_refuse_full(const char *path, const char *verb, struct span output);

#endif

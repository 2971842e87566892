/* The user's files as they are now, as a commit that only we can see. */
#ifndef GIT_SNAPSHOT_H
#define GIT_SNAPSHOT_H

#include "git/repository.h"

/*
 * Commits all files that are not ignored, those of submodules too, into the
 * objects of `store`. Returns the hash, which is HEAD's if nothing differs.
 */
char *snapshot_take(const struct repository *source, const char *store);

/* Whether a tracked file differs from HEAD. */
bool snapshot_is_dirty(const struct repository *source);

/* Whether one of our work trees is at a commit that snapshot_take() made. */
bool snapshot_is_head(const struct repository *tree);

#endif

/* Repositories of our own, which the user's never knows about. */
#ifndef GIT_BORROW_H
#define GIT_BORROW_H

#include "git/repository.h"

/*
 * Makes one that borrows the objects, tags and settings of `source`, and the
 * objects of `store` unless that is NULL. An index from before stays.
 */
void borrow_repository(const struct repository *ours,
    const struct repository *source, const char *store);

#endif

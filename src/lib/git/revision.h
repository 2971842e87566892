/* Commits by name, and the history between two. Callers free the hashes. */
#ifndef GIT_REVISION_H
#define GIT_REVISION_H

#include "base/strlist.h"
#include "git/repository.h"

/* The full hash, or NULL. */
char *revision_find(const struct repository *repository, const char *name);

/* The same, or trouble that says what to do. REV... is REV's fork from HEAD. */
char *revision_demand(const struct repository *repository, const char *name);

/* The newest ancestor of both, which may be one of them; or NULL. */
char *revision_base(
    const struct repository *repository, const char *a, const char *b);

/* The same, or trouble. It takes names as the user gave them. */
char *revision_demand_base(
    const struct repository *repository, const char *a, const char *b);
char *revision_subject(const struct repository *repository, const char *commit);
void revision_parents(const struct repository *repository, const char *commit,
    struct strlist *parents);

/*
 * A line of commits from `old` up to its descendant `new`, each a parent of the
 * next: the first parent, wherever that leads back to `old`.
 */
void revision_line(const struct repository *repository, const char *old,
    const char *new, struct strlist *commits, struct strlist *subjects);

/* Adds the commits of a range such as A..B, or the one commit named. */
void revision_list(const struct repository *repository, const char *range,
    struct strlist *commits);

/* The hash and subject for each name. One that is unknown is trouble. */
void revision_describe(const struct repository *repository,
    const struct strlist *names, struct strlist *commits,
    struct strlist *subjects);

/* Adds the commits after `old`, up to `new`, that change one of the paths. */
void revision_touching(const struct repository *repository, const char *old,
    const char *new, const struct strlist *paths, struct strlist *commits);

#endif

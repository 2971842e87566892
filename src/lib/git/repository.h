/* A git repository, and how git(1) is run on it. */
#ifndef GIT_REPOSITORY_H
#define GIT_REPOSITORY_H

#include "base/buffer.h"
#include "base/strlist.h"

/* The arguments after "git", as an array that ends in NULL. */
#define GIT(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Its paths are absolute. */
struct repository {
	char *top; /* of its files; with none, the same as git_dir */
	char *git_dir;
	char *common_dir; /* what all of its work trees share */
	char *prefix;	  /* the folder it was found from: "" or "sub/" */
};

/*
 * Finds the repository that holds `dir`. If there is none, git's complaint is
 * added to `why`, unless that is NULL. It also clears GIT_DIR and its kin,
 * which would lead every later git, a build's included, to the user's checkout.
 */
bool repository_find(
    struct repository *repository, const char *dir, struct buffer *why);

/* The same only if `dir` is its top, and not a folder inside another. */
bool repository_find_top(struct repository *repository, const char *dir);

/* The current folder's, or trouble. */
void repository_find_ours(struct repository *repository);

/* One whose place is known. `top` may be NULL. */
void repository_at(
    struct repository *repository, const char *top, const char *git_dir);

void repository_free(struct repository *repository);

/* Adds each repository that the index links to, as so many strings. */
enum { LINK_COMMIT, LINK_PATH, LINK_FIELDS };
void repository_list_links(
    const struct repository *repository, struct strlist *links);

/* True if it worked. Appends git's output and complaints, unless NULL. */
bool git_run(const struct repository *repository, const char *const args[],
    struct buffer *out, struct buffer *err);

/* The same, but failure is trouble. */
void git_require(const struct repository *repository, const char *const args[],
    struct buffer *out);

/* Its output less the last newline, for the caller to free; NULL on failure. */
char *git_ask(const struct repository *repository, const char *const args[]);

/* The same, but failure is trouble. */
char *git_demand(const struct repository *repository, const char *const args[]);

/* Adds a path as git-config(1) and a list of alternates both read it. */
void git_quote(struct buffer *out, const char *path);

#endif

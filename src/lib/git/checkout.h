/* Putting a commit's files, and its submodules', in a folder of ours. */
#ifndef GIT_CHECKOUT_H
#define GIT_CHECKOUT_H

#include <stdint.h>

#include "base/strlist.h"
#include "git/repository.h"

/* A part is a submodule or a pinned repository: so many strings in a list. */
enum { PART_PATH, PART_GIT_DIR, PART_COMMIT, PART_FIELDS };

/* Keeps a part at another commit than it is pinned to. The first wins. */
struct hold {
	const char *path, *commit;
	const struct hold *next;
};

struct checkout {
	const char *root;      /* of the outermost tree */
	const char *store;     /* of a snapshot: its objects; else NULL */
	const char *originals; /* and the folder that it was taken from */
	const char *rival;     /* see struct source */
	const struct hold *holds;
	struct strlist *parts; /* gets each part */
	struct buffer *why;    /* gets git's complaints */
	bool has_leftovers;    /* set if a tree has files of an earlier build */
	int64_t next_ns;       /* later than every file so far */
};

/* `path` is from the root: "" for the outermost tree, else a part's. */
bool checkout_tree(struct checkout *checkout, const struct repository *source,
    const char *path, const char *commit);

#endif

/* A list that owns its strings. Starts zeroed. */
#ifndef BASE_STRLIST_H
#define BASE_STRLIST_H

#include <stdbool.h>

#include "base/span.h"

struct strlist {
	char **items; /* once not empty, ends in NULL: usable as argv */
	size_t count;
};

void strlist_add(struct strlist *list, const char *string);

/* Adds a string from malloc(3), which the list will free. */
void strlist_take(struct strlist *list, char *string);

/* Adds each comma-separated item, trimmed; empty ones are left out. */
void strlist_add_items(struct strlist *list, const char *items);

/* Its index, in any letter case; it is added if it is not there. */
size_t strlist_place_nocase(struct strlist *list, struct span text);
bool strlist_has(const struct strlist *list, const char *string);
void strlist_free(struct strlist *list);

#endif

#include "base/strlist.h"

#include <stdlib.h>

#include "base/memory.h"

void
strlist_take(struct strlist *list, char *string)
{
	list->items = grow_by_one(list->items, list->count + 1, sizeof(char *));
	list->items[list->count++] = string;
	list->items[list->count] = NULL;
}

void
strlist_add(struct strlist *list, const char *string)
{
	strlist_take(list, xstrdup(string));
}

void
strlist_add_items(struct strlist *list, const char *items)
{
	struct span rest = span_of(items), item;

	while (span_split(&rest, ',', &item))
		if (span_trim(item).length > 0)
			strlist_take(list, span_dup(span_trim(item)));
}

size_t
strlist_place_nocase(struct strlist *list, struct span text)
{
	for (size_t i = 0; i < list->count; i++)
		if (span_is_nocase(text, list->items[i]))
			return i;
	strlist_take(list, span_dup(text));
	return list->count - 1;
}

bool
strlist_has(const struct strlist *list, const char *string)
{
	for (size_t i = 0; i < list->count; i++)
		if (strcmp(list->items[i], string) == 0)
			return true;
	return false;
}

void
strlist_free(struct strlist *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->items[i]);
	free(list->items);
	*list = (struct strlist){ 0 };
}

#include "samples/fixed_labels.h"

#include <stdlib.h>

#include "base/memory.h"

void
fixed_labels_add(struct fixed_labels *labels, const struct option_use *use)
{
	struct span key;
	const char *value = option_pair(use, &key);
	const size_t index = strlist_place_nocase(&labels->keys, key);

	if (index == labels->values.count) {
		strlist_add(&labels->values, value);
	} else {
		free(labels->values.items[index]);
		labels->values.items[index] = xstrdup(value);
	}
}

void
fixed_labels_free(struct fixed_labels *labels)
{
	strlist_free(&labels->keys);
	strlist_free(&labels->values);
}

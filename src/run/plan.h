/* What to run: entries, each a variant of a benchmark, and their grouping. */
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "measure/settings.h"

enum { MAX_ENTRIES = 1000000 };

struct entry {
	const struct revision *revision; /* NULL without --rev */
	const char *name;		 /* NULL if none was given */
	struct variant variant;
	const char **labels; /* as the plan's; any later ones are empty */
	size_t label_count;
};

/* Entries with the same name and labels, which share rounds. */
struct benchmark {
	struct entry *entries;
	struct variant *variants; /* a copy of each entry's */
	size_t count;
};

/* Starts zeroed. Every string of an entry is interned here, or outlives it. */
struct plan {
	struct entry *entries;
	size_t entry_count;
	struct strlist label_names;
	struct benchmark *benchmarks; /* after plan_group() */
	size_t benchmark_count;
	struct dict text, columns;
	struct arena arena;
};

const char *plan_text(struct plan *plan, struct span text);
void plan_add(struct plan *plan, const struct entry *entry);

/* The index of a label column, added if it is new. */
size_t plan_column(struct plan *plan, const char *name);

/* Gives the entry labels of its own, in every column so far, to be changed. */
void plan_own_labels(struct plan *plan, struct entry *entry);

/* Names the variant `value`, after any name that it has. */
void entry_name_variant(
    struct plan *plan, struct entry *entry, const char *value);

static inline const char *
entry_label(const struct entry *entry, size_t column)
{
	return column < entry->label_count ? entry->labels[column] : "";
}

static inline const char *
entry_name(const struct entry *entry)
{
	return entry->name ? entry->name : "bench";
}

/* Forms the benchmarks, and makes the variants' names unique within each. */
void plan_group(struct plan *plan);
void plan_free(struct plan *plan);

#endif

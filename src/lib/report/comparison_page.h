/* What the parts of a comparison's page share. */
#ifndef REPORT_COMPARISON_PAGE_H
#define REPORT_COMPARISON_PAGE_H

#include "analysis/detail.h"
#include "report/sections.h"
#include "report/views.h"
#include "report/wording.h"

struct comparison_page {
	struct page page;
	const struct selection *shown;
	const struct comparison *comparison;
	/* Of the shown rows up to the geomeans, which come last. */
	struct sections sections;
	bool metrics_vary, sides_vary;
	struct summarizer summarizer;
	struct plot changes;
};

/* One way to tabulate rows, which are given by their index in `shown`. */
struct row_layout {
	struct grid *(*add_grid)(struct comparison_page *c);
	void (*add_row)(struct comparison_page *c, size_t index);
};

extern const struct row_layout brief_layout, wide_detail_layout,
    narrow_detail_layout;

static inline bool
is_same_benchmark(const struct compared *a, const struct compared *b)
{
	return a->name == b->name && a->labels == b->labels &&
	    a->variant == b->variant;
}

/* The benchmark, with its labels and any variant. */
const char *comparison_row_name(struct comparison_page *c, size_t index);

/* What the sides' values are, such as "median". */
const char *comparison_statistic(struct comparison_page *c);

/* The origin of a group's newest row; NULL if there is no group. */
const struct origin *comparison_origin(
    const struct comparison_page *c, const struct group *group);

void comparison_add_leads(struct comparison_page *c);

/* The sides of each benchmark and metric are a block, drawn on one axis. */
size_t comparison_count_blocks(const struct comparison_page *c);
void comparison_add_blocks(
    struct comparison_page *c, const char *heading, const char *fold);

#endif

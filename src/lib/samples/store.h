/* How rows get into a dataset. Private to this folder. */
#ifndef SAMPLES_STORE_H
#define SAMPLES_STORE_H

#include "samples/dataset.h"

const char *store_text(struct dataset *data, struct span text);

/* The index of a label column, added if it is new. */
size_t store_label_column(struct dataset *data, struct span name);

/* `values` is parallel to the label names. */
const struct labels *store_labels(
    struct dataset *data, const char *const *values);

/* These return the index of the one like `wanted`, added if it is new. */
uint32_t store_group(struct dataset *data, const struct group *wanted);
uint32_t store_origin(struct dataset *data, const struct origin *wanted);

static inline void
store_point(struct dataset *data, struct group *group, struct point point)
{
	points_add(&group->points, &data->points, point);
	group->count++;
}

#endif

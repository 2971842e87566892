/* Signs that a sample is not one steady population; few values give none. */
#ifndef STATS_SHAPE_H
#define STATS_SHAPE_H

#include <stdbool.h>
#include <stddef.h>

/* `values` is in the order measured, and `sorted` holds the same values. */
bool shape_drifts(const double *values, const double *sorted, size_t n);

/* The first few stand apart from the rest: above them, or below if `rises`. */
bool shape_warms_up(
    const double *values, const double *sorted, size_t n, bool rises);
bool shape_has_two_modes(const double *sorted, size_t n);

#endif

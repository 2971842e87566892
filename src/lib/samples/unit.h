/* Units, and how each converts to its base: s, B, count, ops/s or B/s. */
#ifndef SAMPLES_UNIT_H
#define SAMPLES_UNIT_H

#include "base/span.h"

struct unit {
	struct span base;
	/* Two factors, as 1e9 is exact in binary and 1e-9 is not. */
	double times, over;
};

/*
 * Knows times (ms), sizes (KiB, MB), either per operation (ns/op), and rates
 * (ops/ms, MB/s). Any other unit is its own base, which then borrows `text`.
 */
struct unit unit_find(struct span text);

static inline double
unit_convert(const struct unit *unit, double value)
{
	/* A division is slow, and all that follows waits for it. */
	return unit->over == 1 ? value * unit->times
			       : value * unit->times / unit->over;
}

#endif

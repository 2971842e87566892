/*
 * The rows of one group, in the order read. Most rows are the next run of the
 * same origin, and take only the eight bytes of their value; any other has a
 * mark before it, which no value can be mistaken for.
 */
#ifndef SAMPLES_POINTS_H
#define SAMPLES_POINTS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* So that the square of any value is finite. */
#define MAX_VALUE 1e150

/* One row. */
struct point {
	double value;	 /* in base units; NaN for a failed run */
	uint32_t origin; /* index into the dataset's origins; under 2^30 */
	uint32_t run;	 /* one more than its cell, under 2^31; 0 for none */
};

/* A mark is these bits, which only doubles past 1e154 have, origin and run. */
#define MARK_BITS (UINT64_C(3) << 61)
#define MARK_RUN_BITS 31
#define FAILED_VALUE (2 * MAX_VALUE)

union point_slot {
	double value;
	uint64_t mark;
};

/* Starts zeroed. */
struct points {
	struct chunk *first, *last;
	union point_slot *room, *room_end;
	uint32_t origin, run; /* of the newest */
};

void points_make_room(struct points *points, struct arena *arena);

static inline uint32_t
run_after(uint32_t run)
{
	return run + (run > 0);
}

static inline void
points_put(struct points *points, struct arena *arena, union point_slot slot)
{
	if (points->room == points->room_end)
		points_make_room(points, arena);
	*points->room++ = slot;
}

static inline void
points_add(struct points *points, struct arena *arena, struct point point)
{
	if (point.origin != points->origin ||
	    point.run != run_after(points->run))
		points_put(points, arena,
		    (union point_slot){ .mark = MARK_BITS |
			    (uint64_t)point.origin << MARK_RUN_BITS |
			    point.run });
	points_put(points, arena,
	    (union point_slot){
		isnan(point.value) ? FAILED_VALUE : point.value });
	points->origin = point.origin;
	points->run = point.run;
}

/* Each point_walk_next() gives a `point`. */
struct point_walk {
	const struct points *points;
	struct point point;
	const struct chunk *chunk;
	const union point_slot *at, *end;
};

static inline struct point_walk
points_walk(const struct points *points)
{
	return (struct point_walk){ .points = points };
}

/* Takes and gives a copy, so that the walk can stay in registers. */
struct point_walk point_walk_to_next_chunk(struct point_walk walk);

static inline union point_slot
point_walk_slot(struct point_walk *walk)
{
	if (walk->at == walk->end)
		*walk = point_walk_to_next_chunk(*walk);
	return *walk->at++;
}

static inline bool
point_walk_next(struct point_walk *walk)
{
	if (walk->at == walk->points->room)
		return false;
	union point_slot slot = point_walk_slot(walk);

	walk->point.run = run_after(walk->point.run);
	if ((slot.mark & MARK_BITS) == MARK_BITS) {
		walk->point.origin =
		    (uint32_t)((slot.mark ^ MARK_BITS) >> MARK_RUN_BITS);
		walk->point.run = slot.mark % (UINT64_C(1) << MARK_RUN_BITS);
		slot = point_walk_slot(walk);
	}
	walk->point.value = slot.value > MAX_VALUE ? NAN : slot.value;
	return true;
}

#endif

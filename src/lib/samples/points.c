#include "samples/points.h"

/* Chunks never move; each is an eighth larger than the last, up to a limit. */
enum { SMALLEST_CHUNK = 6, LARGEST_CHUNK = 8192 };

struct chunk {
	struct chunk *next;
	size_t capacity;
	union point_slot slots[];
};

void
points_make_room(struct points *points, struct arena *arena)
{
	const size_t before = points->last ? points->last->capacity : 0;
	const size_t capacity = before >= LARGEST_CHUNK
	    ? before
	    : before + before / 8 + (before ? 1 : SMALLEST_CHUNK);
	struct chunk *chunk = arena_alloc(
	    arena, sizeof *chunk + capacity * sizeof(union point_slot));

	*chunk = (struct chunk){ .capacity = capacity };
	*(points->last ? &points->last->next : &points->first) = chunk;
	points->last = chunk;
	points->room = chunk->slots;
	points->room_end = chunk->slots + capacity;
}

struct point_walk
point_walk_to_next_chunk(struct point_walk walk)
{
	walk.chunk = walk.chunk ? walk.chunk->next : walk.points->first;
	walk.at = walk.chunk->slots;
	walk.end = walk.at + walk.chunk->capacity;
	return walk;
}

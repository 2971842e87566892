/* A group's rows come back as they were put, whatever their order and size. */
#include "samples/points.h"
#include "base/random.h"
#include "check.h"
#include "samples/sample.h"

enum { COUNT = 100000, LAST_ORIGIN = (1 << 30) - 1 };

static const double values[] = { 0, 1, -1, 5e-324, MAX_VALUE, -MAX_VALUE, NAN };
static const uint32_t origins[] = { 0, 1, LAST_ORIGIN };
static const uint32_t runs[] = { 0, 1, 2, MAX_RUN + 1 };

#define DRAW(random, array) (array)[random_below(random, COUNT_OF(array))]

/* One row in `spacing` is not just the next run of the same origin. */
static struct point
draw_point(struct random *random, struct point before, size_t spacing)
{
	if (random_below(random, spacing) == 0 || before.run > MAX_RUN)
		return (struct point){ DRAW(random, values),
			DRAW(random, origins), DRAW(random, runs) };
	return (struct point){ DRAW(random, values), before.origin,
		before.run ? before.run + 1 : 0 };
}

static void
check_rows(size_t count, size_t spacing)
{
	static struct point put[COUNT];
	struct random random = { count + spacing };
	struct point point = { 0 };
	struct points points = { 0 };
	struct point_walk walk = points_walk(&points);
	struct arena arena = { 0 };

	for (size_t i = 0; i < count; i++) {
		put[i] = point = draw_point(&random, point, spacing);
		points_add(&points, &arena, point);
	}
	for (size_t i = 0; i < count && CHECK(point_walk_next(&walk)); i++) {
		CHECK_NEAR(walk.point.value, put[i].value, 0);
		CHECK(walk.point.origin == put[i].origin);
		CHECK(walk.point.run == put[i].run);
	}
	CHECK(!point_walk_next(&walk));
	arena_free(&arena);
}

int
main(void)
{
	for (size_t spacing = 1; spacing <= 100; spacing *= 10) {
		for (size_t count = 0; count < 40; count++)
			check_rows(count, spacing);
		check_rows(COUNT, spacing);
	}
	return check_status();
}

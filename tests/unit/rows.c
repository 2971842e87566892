/* Rows survive a write and a read, whatever is in them. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/number.h"
#include "check.h"
#include "draw.h"
#include "samples/dataset.h"
#include "samples/writer.h"

enum { ROWS = 5000, TEXTS = 4 };

/* A sample, and its texts as a reader should find them. */
struct original {
	char *texts[TEXTS];
	double value;
};

static char *
random_text(struct random *random)
{
	static const char *const pieces[] = { "value", "name", "#", "\"", " ",
		"\t", "\n", "\r", "é", "1", "-2.5", "ok", "\\", "\033[1m",
		"a" };
	struct buffer text = { 0 };

	for (size_t n = 1 + random_below(random, 3); n > 0; n--)
		buffer_add_string(
		    &text, pieces[random_below(random, COUNT_OF(pieces))]);
	return buffer_detach(&text);
}

static double
random_value(struct random *random)
{
	char text[64];

	if (random_below(random, 5) == 0)
		return NAN;
	if (random_below(random, 4) == 0)
		return (double)(random_next(random) >> 11);
	snprintf(text, sizeof text, "%.14fe%d", 2 * random_fraction(random) - 1,
	    (int)random_below(random, 40) - 25);
	return strtod(text, NULL);
}

/* Each row has a group of its own, by its second label. */
static void
write_rows(int fd, struct original *rows)
{
	static const char *const labels[] = { "note", "serial" };
	struct writer *writer = writer_open(&(struct writer_options){
	    .fd = fd, .label_names = labels, .label_count = 2 });
	struct random random = { 3 };

	for (size_t i = 0; i < ROWS; i++) {
		char **texts = rows[i].texts, serial[NUMBER_SIZE];

		for (size_t t = 0; t < TEXTS; t++)
			texts[t] = random_text(&random);
		rows[i].value = random_value(&random);
		number_format(serial, (double)i, FULL_DIGITS);
		writer_put(writer,
		    &(struct sample){ .name = span_of(texts[0]),
			.variant = span_of(texts[1]),
			.metric = span_of(texts[2]),
			.value = rows[i].value,
			.run = 1,
			.status =
			    span_of(isnan(rows[i].value) ? "timeout" : "ok"),
			.labels = (struct span[]){
			    span_of(texts[3]), span_of(serial) } });
	}
	writer_close(writer);
}

static void
check_text_kept(const char *found, char *original)
{
	text_defuse(original, strlen(original));
	const struct span expected = span_trim(span_of(original));

	CHECK(expected.length == 0 || span_is(expected, found));
	free(original);
}

int
main(void)
{
	static struct original rows[ROWS];
	const int fd = memfd_create("rows", 0);
	struct dataset data;
	struct lines in;

	write_rows(fd, rows);
	lseek(fd, 0, SEEK_SET);
	lines_open_fd(&in, "rows", fd);
	dataset_init(&data, &(struct dataset_options){ 0 });
	dataset_read(&data, &in);
	if (!CHECK(data.group_count == ROWS))
		return 1;
	for (size_t i = 0; i < ROWS; i++) {
		const struct group *group = &data.groups[i];
		const char *const found[TEXTS] = { group->name, group->variant,
			group->metric, label_value(group->labels, 0) };
		struct point_walk walk = points_walk(&group->points);

		CHECK(point_walk_next(&walk));
		CHECK_NEAR(walk.point.value, rows[i].value, 0);
		for (size_t t = 0; t < TEXTS; t++)
			check_text_kept(found[t], rows[i].texts[t]);
	}
	dataset_free(&data);
	return check_status();
}

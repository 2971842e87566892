#include "samples/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/dict.h"
#include "base/number.h"
#include "samples/sink.h"

/* Writes start small, so that a reader can work on a small input as we do. */
enum { FIRST_FULL_BYTES = 6 << 10, FULL_BYTES = 60 << 10 };

struct writer {
	struct sink sinks[2];
	size_t sink_count;
	size_t label_count;
	struct buffer header, rows;
	size_t full_bytes; /* of `rows` */
	struct buffer aborted_row;
	bool has_aborted; /* the caller has put such a row itself */
};

static struct writer *open_writer;

static void
add_label_column(struct buffer *header, struct dict *seen, const char *name)
{
	const size_t known = seen->count;
	const size_t start = header->length + 1;

	buffer_add_char(header, '\t');
	if (sample_column_of(span_of(name)) != SAMPLE_COLUMN_COUNT)
		buffer_add_string(header, "label.");
	buffer_add_text(header, span_of(name));
	char *column = xstrdup(buffer_string(header) + start);
	double number;

	text_lower(column);
	if (dict_add(seen, span_of(column)) < known)
		die("the label '%s' is given twice", name);
	if (number_parse(span_of(column), &number))
		die("a label needs a name, not the number '%s'", name);
	free(column);
}

static void
make_header(struct writer *writer, const struct writer_options *options)
{
	struct dict seen = { 0 };

	for (size_t i = 0; i < SAMPLE_COLUMN_COUNT; i++)
		buffer_printf(&writer->header, "%s%s", i ? "\t" : "",
		    sample_column_names[i]);
	for (size_t i = 0; i < options->label_count; i++)
		add_label_column(
		    &writer->header, &seen, options->label_names[i]);
	buffer_add_char(&writer->header, '\n');
	dict_free(&seen);
}

/* Copies `size` bytes, up to eight. Not zero if any is outside 32 to 126. */
static inline uint64_t
copy_word(char *to, const char *from, size_t size)
{
	const uint64_t ones = UINT64_MAX / 0xff;
	uint64_t word = ' ' * ones;

	memcpy(&word, from, size);
	memcpy(to, &word, size);
	return ((word - ' ' * ones) | (word + ones) | word) & 0x80 * ones;
}

/* Cells are short and nearly always plain, and there are many millions. */
__attribute__((always_inline)) static inline char *
put_cell(char *to, struct span text)
{
	const char *from = text.data;
	const size_t length = text.length;
	uint64_t odd = 0;

	if (length >= 8) {
		for (size_t i = 0; i < length - 8; i += 8)
			odd |= copy_word(to + i, from + i, 8);
		odd |= copy_word(to + length - 8, from + length - 8, 8);
	} else if (length >= 4) {
		odd = copy_word(to, from, 4) |
		    copy_word(to + length - 4, from + length - 4, 4);
	} else {
		for (size_t i = 0; i < length; i++)
			odd |= copy_word(to + i, from + i, 1);
	}
	if (odd)
		text_defuse(to, length);
	to[length] = '\t';
	return to + length + 1;
}

/* For our own words, which need no check. */
static inline char *
put_word(char *to, struct span word)
{
	memcpy(to, word.data, word.length);
	return to + word.length;
}

static size_t
most_bytes(const struct writer *writer, const struct sample *sample)
{
	size_t bytes = sample->name.length + sample->variant.length +
	    sample->metric.length + sample->unit.length + sample->batch.length +
	    sample->status.length + 3 * NUMBER_SIZE;

	for (size_t i = 0; i < writer->label_count; i++)
		bytes += 1 + (sample->labels ? sample->labels[i].length : 0);
	return bytes;
}

static void
format_row(const struct writer *writer, struct buffer *row,
    const struct sample *sample)
{
	const bool is_ok =
	    sample->status.length == 0 || span_is(sample->status, "ok");
	const bool has_value = is_ok && isfinite(sample->value);
	char *to = buffer_reserve(row, most_bytes(writer, sample));

	to = put_cell(to, sample->name);
	to = put_cell(to, sample->variant);
	to = put_cell(to, sample->metric);
	if (has_value)
		to += number_format(to, sample->value, FULL_DIGITS);
	*to++ = '\t';
	to = put_cell(to, sample->unit);
	to = better_resolve(sample->better, sample->unit) == BETTER_HIGHER
	    ? put_word(to, SPAN("higher\t"))
	    : put_word(to, SPAN("lower\t"));
	if (sample->run > 0)
		to = number_put_integer(to, sample->run);
	*to++ = '\t';
	to = put_cell(to, sample->batch);
	to = has_value ? put_word(to, SPAN("ok\t"))
		       : put_cell(to, is_ok ? SPAN("skipped") : sample->status);
	for (size_t i = 0; i < writer->label_count; i++)
		to =
		    put_cell(to, sample->labels ? sample->labels[i] : SPAN(""));
	to[-1] = '\n';
	row->length = (size_t)(to - row->data);
}

void
writer_put(struct writer *writer, const struct sample *sample)
{
	format_row(writer, &writer->rows, sample);
	writer->has_aborted |= span_is(sample->status, "aborted");
}

void
writer_set_pending(struct writer *writer, const struct sample *sample)
{
	struct sample aborted = *sample;

	aborted.status = SPAN("aborted");
	writer->aborted_row.length = 0;
	format_row(writer, &writer->aborted_row, &aborted);
	for (size_t i = 0; i < writer->sink_count; i++)
		sink_set_last_words(
		    &writer->sinks[i], buffer_span(&writer->aborted_row));
}

/* Allocates as little as it can, as the trouble may be a lack of memory. */
static void
abort_output(void)
{
	struct writer *writer = open_writer;

	for (size_t i = 0; writer && i < writer->sink_count; i++) {
		const struct span rows = buffer_span(&writer->rows);
		const char *end = memrchr(rows.data, '\n', rows.length);

		if (end)
			sink_write(&writer->sinks[i],
			    span_between(rows.data, end + 1));
		if (!writer->has_aborted)
			sink_write(&writer->sinks[i],
			    buffer_span(&writer->aborted_row));
		sink_close(&writer->sinks[i]);
	}
}

static void
add_sink(struct writer *writer, int fd, const char *name)
{
	struct sink *sink = &writer->sinks[writer->sink_count];

	if (fd < 0 || !sink_open(sink, fd, name, buffer_span(&writer->header)))
		die_errno("cannot write to %s", name);
	writer->sink_count++;
}

static void
do_nothing(int signal_number)
{
	(void)signal_number;
}

struct writer *
writer_open(const struct writer_options *options)
{
	struct writer *writer = open_writer = xcalloc(1, sizeof *writer);
	/* Caught, not ignored, so that children start with the default. */
	const struct sigaction fail_write = { .sa_handler = do_nothing };

	sigaction(SIGPIPE, &fail_write, NULL);
	sigaction(SIGXFSZ, &fail_write, NULL);
	writer->label_count = options->label_count;
	writer->full_bytes = FIRST_FULL_BYTES;
	buffer_reserve(&writer->rows, 2 * FULL_BYTES);
	make_header(writer, options);
	if (options->append_path)
		add_sink(writer,
		    open(options->append_path,
			O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666),
		    options->append_path);
	if (options->fd >= 0)
		add_sink(writer, fcntl(options->fd, F_DUPFD_CLOEXEC, 3),
		    "standard output");
	writer_set_pending(writer, &(struct sample){ .name = SPAN("bench") });
	error_on_die(abort_output);
	return writer;
}

void
writer_flush(struct writer *writer)
{
	const struct span rows = buffer_span(&writer->rows);
	const char *failed = NULL;
	int cause = 0;

	writer->rows.length = 0;
	for (size_t i = 0; i < writer->sink_count; i++) {
		if (!sink_write(&writer->sinks[i], rows)) {
			failed = writer->sinks[i].name;
			cause = errno;
		}
	}
	if (failed)
		die("cannot write to %s: %s", failed, strerror(cause));
}

void
writer_flush_if_full(struct writer *writer)
{
	if (writer->rows.length < writer->full_bytes)
		return;
	writer_flush(writer);
	if (writer->full_bytes < FULL_BYTES)
		writer->full_bytes += 1 << 10;
}

void
writer_close(struct writer *writer)
{
	writer_flush(writer);
	/* In order, so that stdout is whole only if the file is. */
	while (writer->sink_count > 0) {
		struct sink sink = writer->sinks[0];

		writer->sinks[0] = writer->sinks[1];
		writer->sink_count--;
		if (!sink_close(&sink) || close(sink.fd) != 0)
			die_errno("cannot write to %s", sink.name);
	}
	open_writer = NULL;
	buffer_free(&writer->header);
	buffer_free(&writer->rows);
	buffer_free(&writer->aborted_row);
	free(writer);
}

/* Google Benchmark's console output. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "formats/format.h"
#include "formats/gbench.h"
#include "formats/scan.h"

enum { MIN_COLUMN_WIDTH = 11 }; /* with the space before it */

struct row {
	struct span name, counters;
	double time_s, cpu_s, iterations;
};

struct gbench {
	struct buffer columns; /* the counters that the header names */
	bool is_aligned;       /* a paste has not squeezed its blanks */
	struct buffer last;    /* the name of the last sample */
	/* A row that may be a statistic: only the next row tells. */
	struct buffer held;
	/* While statistics last: their benchmark and its repetitions. */
	struct buffer base;
	double repetitions;
};

static bool
scan_header(struct span *rest)
{
	return scan_phrase(rest, "Benchmark Time CPU Iterations");
}

/* A name may hold spaces, so it lasts until the times come. */
static bool
parse_row(struct span line, struct row *row)
{
	for (struct span rest = line; scan_word(&rest).length > 0;) {
		row->counters = rest;
		if (scan_duration(&row->counters, &row->time_s) &&
		    scan_duration(&row->counters, &row->cpu_s) &&
		    scan_number(&row->counters, &row->iterations)) {
			row->name =
			    span_trim(span_between(line.data, rest.data));
			return true;
		}
	}
	return false;
}

static bool
claims_line(struct span line)
{
	struct row row;

	return scan_header(&line) ||
	    (span_starts(line, "BM_") && parse_row(line, &row));
}

/* Removes k, Mi, u and the like. Old versions wrote M for Mi in bytes. */
static double
scan_scale(struct span *rest, bool is_binary)
{
	static const char prefixes[] = "yzafpnum kMGTPEZY";
	const char *prefix = rest->length == 0
	    ? NULL
	    : strchr(prefixes, rest->data[0] == 'K' ? 'k' : rest->data[0]);

	if (!prefix || *prefix == '\0')
		return 1;
	const int power = (int)(prefix - strchr(prefixes, ' '));

	*rest = span_from(*rest, 1);
	is_binary = span_skip(rest, "i") || (is_binary && power > 0);
	double scale = 1;

	for (int i = 0; i < abs(power); i++)
		scale *= is_binary ? 1024 : 1000;
	return power < 0 ? 1 / scale : scale;
}

/* What is no number belongs to the label. */
static void
put_counter(struct reader *reader, struct span name, struct span text)
{
	struct span unit = gbench_counter_unit(name);
	double value = NAN;
	struct span rest = span_from(text, number_scan(text, &value));

	if (is_not_finite(span_before(text, "/")))
		rest = span_from(text, span_before(text, "/").length);
	if (rest.length == text.length || name.length == 0)
		return;
	value *= scan_scale(&rest, span_is(unit, "B/s"));
	if (span_is(rest, "s"))
		unit = rest;
	else if (span_is(rest, "/s") || span_is(rest, "B/s"))
		reader->sample.better = BETTER_HIGHER;
	else if (rest.length > 0)
		return;
	reader_put(reader, gbench_counter_metric(name), value, unit);
}

static void
put_named(struct reader *reader, struct span name, struct span text)
{
	if (reader->in->unterminated && gbench_counter_unit(name).length > 0 &&
	    !span_ends(text, "/s"))
		reader_cut_off(reader, name);
	put_counter(reader, name, text);
}

/*
 * Removes a column's name, which may hold spaces. It is set flush right, in a
 * column as wide as the cell under it, unless a long value has widened that.
 */
static struct span
scan_column(struct gbench *gbench, struct span *columns, size_t cell_width)
{
	const char *const edge = columns->data;
	struct span name = scan_word(columns), rest = *columns, word;

	while (gbench->is_aligned && !span_starts(rest, "  ") &&
	    (word = scan_word(&rest)).length > 0 &&
	    (columns->data - edge < MIN_COLUMN_WIDTH ||
		(size_t)(rest.data - edge) <= cell_width)) {
		name = span_between(name.data, span_end(word));
		*columns = rest;
	}
	return name;
}

/* With --benchmark_counters_tabular. Removes the cells. */
static void
put_cells(struct reader *reader, struct gbench *gbench, struct span *cells)
{
	const struct span header = span_trim(buffer_span(&gbench->columns));
	struct span columns = buffer_span(&gbench->columns), rest = *cells,
		    word;
	const char *const start = cells->data;
	double value;

	while (!is_blank_line(columns) &&
	    (number_scan(word = scan_word(&rest), &value) > 0 ||
		is_not_finite(span_before(word, "/")))) {
		put_named(reader,
		    scan_column(gbench, &columns, cells->length - rest.length),
		    word);
		*cells = rest;
	}
	if (cells->data > start && !is_blank_line(columns))
		lines_fail(reader->in,
		    "cannot match the counters to '%.*s': use "
		    "--benchmark_format=json",
		    SPAN_BRIEF(header));
}

/* "hit rate=0.5": the label comes last, so a name starts where a value ends. */
static void
put_counters(struct reader *reader, struct span rest)
{
	struct span word;

	for (const char *start = rest.data;
	     (word = scan_word(&rest)).length > 0;) {
		const char *sign = memrchr(word.data, '=', word.length);

		if (sign)
			put_named(reader, span_trim(span_between(start, sign)),
			    span_between(sign + 1, rest.data));
		else if (span_ends(word, "B/s"))
			put_counter(reader, SPAN("bytes_per_second"), word);
		else if (scan_phrase(&rest, "items/s"))
			put_counter(reader, SPAN("items_per_second"), word);
		else
			continue;
		start = rest.data;
	}
}

static void
put_row(struct reader *reader, struct gbench *gbench, const struct row *row)
{
	struct span counters = row->counters;

	reader_start(reader, SPAN(""), row->name);
	reader_put_time(reader, row->time_s);
	reader_put(reader, SPAN("cpu"), row->cpu_s, SPAN("s"));
	put_cells(reader, gbench, &counters);
	put_counters(reader, counters);
	buffer_set(&gbench->last, row->name);
}

/* NAME of a row called BASE_NAME. */
static struct span
statistic_of(const struct row *row, struct span base)
{
	const bool matches = base.length > 0 &&
	    row->name.length > base.length &&
	    memcmp(row->name.data, base.data, base.length) == 0 &&
	    row->name.data[base.length] == '_';

	return matches ? span_from(row->name, base.length + 1) : SPAN("");
}

/* Decides on the held row, given the one after it: NULL if there is none. */
static void
release(struct reader *reader, struct gbench *gbench, const struct row *next)
{
	struct row row;

	if (!parse_row(buffer_span(&gbench->held), &row))
		return;
	struct span base = row.name;
	const bool is_mean = scan_suffix(&base, "_mean");
	/* Old versions do not give statistics the count of repetitions. */
	const bool follows_repetitions = reader->sample.run > 1 &&
	    span_equal(base, buffer_span(&gbench->last));

	if (is_mean && next &&
	    (next->iterations == row.iterations || follows_repetitions) &&
	    is_among(statistic_of(next, base), "|median|stddev|")) {
		buffer_set(&gbench->base, base);
		gbench->repetitions = row.iterations;
		row.name = base;
		if (!span_equal(base, buffer_span(&gbench->last)))
			put_row(reader, gbench, &row);
	} else if (is_mean && !next && follows_repetitions) {
		reader_cut_off(reader, row.name);
	} else if (is_mean || (next && span_equal(next->name, row.name))) {
		put_row(reader, gbench, &row);
	}
	gbench->held.length = 0;
}

static void
read_row(struct reader *reader, struct gbench *gbench, const struct row *row,
    struct span line)
{
	release(reader, gbench, row);
	const struct span statistic =
	    statistic_of(row, buffer_span(&gbench->base));

	if (is_among(statistic, "|median|stddev|cv|"))
		return;
	if (span_ends(row->name, "_mean") ||
	    (statistic.length > 0 && row->iterations == gbench->repetitions &&
		!span_equal(row->name, buffer_span(&gbench->last)))) {
		buffer_set(&gbench->held, line);
	} else {
		gbench->base.length = 0;
		put_row(reader, gbench, row);
	}
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct gbench *gbench = state;
	struct span name, rest = line;
	struct row row;

	if (scan_header(&rest)) {
		release(reader, gbench, NULL);
		scan_phrase(&rest, "UserCounters...");
		buffer_set(&gbench->columns, rest);
		gbench->is_aligned = span_find(line, "  CPU");
	} else if (scan_past(&line, " ERROR OCCURRED: ", &name)) {
		reader_put_no_time(reader, SPAN(""), span_trim(name), "failed");
	} else if (scan_past(&line, " SKIPPED: '", &name)) {
		reader_put_no_time(
		    reader, SPAN(""), span_trim(name), "skipped");
	} else if (parse_row(line, &row)) {
		read_row(reader, gbench, &row, line);
	} else if (reader->in->unterminated && !span_find(line, " %") &&
	    gbench->last.length > 0 &&
	    span_equal(
		span_head(line, 3), span_head(buffer_span(&gbench->last), 3))) {
		reader_cut_off(reader, scan_word(&line));
	}
}

static void
end(struct reader *reader, void *state)
{
	struct gbench *gbench = state;

	release(reader, gbench, NULL);
	buffer_free(&gbench->columns);
	buffer_free(&gbench->last);
	buffer_free(&gbench->held);
	buffer_free(&gbench->base);
}

const struct format gbench_text_format = {
	.name = "gbench-text",
	.source = "Google Benchmark's console",
	.claims_line = claims_line,
	.state_size = sizeof(struct gbench),
	.line = read_line,
	.end = end,
};

/* perf stat, as text or with -x. With -r it prints only means. */
#include <math.h>
#include <stdlib.h>

#include "formats/format.h"
#include "formats/scan.h"

enum { MAX_EVENTS = 4096 };

struct count {
	double value; /* NaN: not counted */
	struct span unit, event;
};

struct total {
	char *metric, *event, *unit;
	double value;
};

struct perf {
	bool is_open; /* between the title and the elapsed time */
	bool has_crashed;
	/* Held until the block ends, as hybrid CPUs count an event in parts. */
	struct total *totals;
	size_t count;
};

static struct span
command_of(struct span line)
{
	if (!scan_phrase(&line, "Performance counter stats for"))
		return SPAN("");
	line = span_trim(line);
	const char *quote = memrchr(line.data, '\'', line.length);

	return quote > line.data ? span_between(line.data + 1, quote) : line;
}

/* Above its title, perf names the signal that ended the command. */
static bool
is_crash(struct span line)
{
	return scan_past(&line, ": ", NULL) &&
	    is_among(span_trim(line),
		"|Segmentation fault|Aborted|Killed|Bus error|"
		"Illegal instruction|Floating point exception|");
}

static bool
scan_uncounted(struct span *rest, struct count *count)
{
	count->value = NAN;
	return span_skip(rest, "<not supported>") ||
	    span_skip(rest, "<not counted>");
}

/* "VALUE,UNIT,EVENT,[SPREAD%,]RUNNING TIME,PERCENT,..." with any separator. */
static bool
parse_csv(struct span line, struct count *count)
{
	const size_t length = strspn(line.data, "0123456789.");
	struct span rest = line, field;

	if (!scan_uncounted(&rest, count)) {
		rest = span_from(line, length);
		/* A decimal comma is not quoted. */
		if (rest.length > 1 && rest.data[0] == ',' &&
		    is_digit(rest.data[1]))
			rest = span_from(
			    rest, 1 + strspn(rest.data + 1, "0123456789"));
		if (!numeral_parse_ungrouped(
			span_between(line.data, rest.data), &count->value))
			return false;
	}
	if (rest.length == 0 || !strchr(",;\t|:", rest.data[0]))
		return false;
	const char separator = rest.data[0];

	rest = span_from(rest, 1);
	return span_split(&rest, separator, &count->unit) &&
	    is_among(count->unit, "||ns|msec|Joules|MiB|") &&
	    span_split(&rest, separator, &count->event) &&
	    count->event.length > 1 && !is_digit(count->event.data[1]) &&
	    span_split(&rest, separator, &field) && rest.data &&
	    field.length > 0 && is_digit(field.data[0]);
}

/* "VALUE [UNIT] EVENT  # comment  ( +- 1% )" */
static bool
parse_text(struct span line, struct count *count)
{
	struct span rest = span_trim(span_before(line, "#"));

	if (!scan_uncounted(&rest, count) &&
	    !numeral_parse_count(numeral_scan(&rest), &count->value))
		return false;
	if (!span_starts(rest, " "))
		return false;
	rest = span_before(span_before(rest, " ("), " [");
	count->unit = scan_word(&rest);
	count->event = scan_word(&rest);
	if (count->event.length == 0) {
		count->event = count->unit;
		count->unit =
		    span_find(line, "(msec)") ? SPAN("msec") : SPAN("");
	}
	return count->event.length > 0 && is_blank_line(rest);
}

static bool
claims_line(struct span line)
{
	struct count count;

	return command_of(line).length > 0 || parse_csv(line, &count);
}

/* "cycles" of cpu_core/cycles/u and of cycles:u. */
static struct span
metric_of(struct span event)
{
	if (span_starts(event, "cpu_") && scan_past(&event, "/", NULL))
		event = span_before(event, "/");
	const struct span bare = span_before(event, ":");

	if (event.length - bare.length <= strlen(":uppp"))
		event = bare;
	if (span_is(event, "duration_time"))
		return SPAN("time");
	return span_is(event, "task-clock") ? SPAN("cpu") : event;
}

static void
put_totals(struct reader *reader, struct perf *perf)
{
	if (perf->count > 0)
		reader_start(reader, SPAN(""), buffer_span(&reader->command));
	for (size_t i = 0; i < perf->count; i++) {
		struct total *total = &perf->totals[i];

		if (perf->has_crashed)
			reader_put_status(reader, span_of(total->metric),
			    span_of(total->unit), SPAN("failed"));
		else
			reader_put(reader, span_of(total->metric), total->value,
			    span_of(total->unit));
		free(total->metric);
		free(total->event);
		free(total->unit);
	}
	perf->count = 0;
}

static struct total *
find_total(const struct perf *perf, struct span metric)
{
	for (size_t i = 0; i < perf->count; i++)
		if (span_is(metric, perf->totals[i].metric))
			return &perf->totals[i];
	return NULL;
}

static struct span
unit_of(const struct count *count)
{
	const struct span metric = metric_of(count->event);

	if (count->unit.length > 0)
		return count->unit;
	if (!is_among(metric, "|time|cpu|cpu-clock|"))
		return SPAN("count");
	/* Old versions print milliseconds, and some new ones nanoseconds. */
	return count->value == whole_part(count->value) ? SPAN("ns")
							: SPAN("msec");
}

static void
add_count(struct reader *reader, struct perf *perf, const struct count *count)
{
	struct span metric = metric_of(count->event);
	struct total *total = find_total(perf, metric);

	if (total && !span_is(count->event, total->event)) {
		if (span_starts(count->event, "cpu_")) {
			if (isnan(total->value))
				total->value = count->value;
			else if (count->value > 0)
				total->value += count->value;
			return;
		}
		total = find_total(perf, metric = count->event);
	}
	/* Text may list an event twice; -x has no other sign of a run. */
	if (total && perf->is_open)
		return;
	if (total)
		put_totals(reader, perf);
	if (perf->count == MAX_EVENTS)
		lines_fail(reader->in, "more than %d events", MAX_EVENTS);
	APPEND(perf->totals, perf->count,
	    (struct total){ span_dup(metric), span_dup(count->event),
		span_dup(unit_of(count)), count->value });
}

/* "1.5 [+- 0.1] seconds time elapsed", and then user and sys. */
static bool
read_seconds(struct reader *reader, struct perf *perf, struct span line)
{
	struct span rest = span_trim(line);
	double seconds;

	if (!numeral_parse_ungrouped(numeral_scan(&rest), &seconds) ||
	    !scan_past(&rest, " seconds ", NULL))
		return false;
	if (perf->is_open && span_starts(rest, "time elapsed")) {
		if (!find_total(perf, SPAN("time")))
			add_count(reader, perf,
			    &(struct count){
				seconds, SPAN("s"), SPAN("time") });
		put_totals(reader, perf);
		perf->is_open = false;
	} else if (reader->sample_count > 0 && !perf->has_crashed &&
	    is_among(rest, "|user|sys|")) {
		reader_put(reader, rest, seconds, SPAN("s"));
	}
	return true;
}

/* "CPU0" or "S0-D0-C1", before a count. */
static bool
is_per_cpu(struct span line)
{
	return (span_skip(&line, "CPU") || span_skip(&line, "S") ||
		   span_skip(&line, "N")) &&
	    line.length > 0 && is_digit(line.data[0]);
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct perf *perf = state;
	struct count count;

	if (command_of(line).length > 0 || span_starts(line, "# started on ")) {
		put_totals(reader, perf);
		perf->is_open = command_of(line).length > 0;
		perf->has_crashed = is_crash(buffer_span(&reader->previous));
	} else if (read_seconds(reader, perf, line)) {
		return;
	} else if (perf->is_open ? parse_text(line, &count)
				 : parse_csv(line, &count)) {
		add_count(reader, perf, &count);
	} else if (perf->is_open && is_per_cpu(line)) {
		lines_fail(reader->in,
		    "counts are split by CPU; run perf stat without -A or "
		    "--per-*");
	} else if (reader->in->unterminated && perf->count > 0 &&
	    is_digit(line.data[0])) {
		reader_cut_off(reader, line);
	}
}

static void
end(struct reader *reader, void *state)
{
	struct perf *perf = state;

	if (perf->is_open)
		lines_fail(reader->in, "cut off before perf's elapsed time");
	put_totals(reader, perf);
	free(perf->totals);
}

const struct format perf_stat_format = {
	.name = "perf-stat",
	.source = "perf stat, or perf stat -x,",
	.claims_line = claims_line,
	.command_of = command_of,
	.state_size = sizeof(struct perf),
	.line = read_line,
	.end = end,
};

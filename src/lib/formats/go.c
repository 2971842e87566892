/* go test -bench, and whatever else writes Go's benchmark format. */
#include "base/strlist.h"
#include "formats/clean.h"
#include "formats/format.h"
#include "formats/go_event.h"
#include "formats/go_result.h"
#include "formats/scan.h"

struct go {
	struct buffer package;
	struct buffer running; /* announced, and with no result yet */
	bool is_live;	   /* go test began a package and has not ended it */
	bool has_verdicts; /* so this is not just the results, picked out */
	bool has_failure, has_crashed;
	struct dict higher, lower; /* units, as Unit lines describe them */
	struct buffer pieces;	   /* of a line, from events */

	/* Failures wait until results show the -N that their names lack. */
	struct strlist held; /* status, package and name of each */
	struct buffer last_failed, suffix;
	bool has_results;
};

static bool
claims_line(struct span line)
{
	struct span name, function;
	struct go_values values;

	if (span_starts(line, "goos: ") ||
	    span_starts(go_event_output(line), "goos: ") ||
	    span_starts(line, "--- FAIL: Benchmark") ||
	    (span_starts(line, "Unit ") && span_find(line, " better=")))
		return true;
	/* A row of JMH's has a dot there. */
	return go_scan_name(&line, &name) &&
	    span_split(&name, '/', &function) && !span_find(function, ".") &&
	    go_parse_values(line, &values);
}

/* The -N that go test adds with several CPUs, or what looks like it. */
static struct span
suffix_of(struct span name)
{
	size_t at = name.length;

	while (at > 0 && is_digit(name.data[at - 1]))
		at--;
	return at > 0 && at < name.length && name.data[at - 1] == '-'
	    ? span_from(name, at - 1)
	    : SPAN("");
}

static struct span
metric_of(struct span unit)
{
	if (span_is(unit, "ns/op") || span_is(unit, "sec/op"))
		return SPAN("time");
	return span_is(unit, "MB/s") ? SPAN("throughput") : unit;
}

static enum better
direction_of(const struct go *go, struct span unit)
{
	if (go->higher.count > 0 && dict_find(&go->higher, unit) != DICT_ABSENT)
		return BETTER_HIGHER;
	if (go->lower.count > 0 && dict_find(&go->lower, unit) != DICT_ABSENT)
		return BETTER_LOWER;
	return BETTER_UNSTATED;
}

static void
put_values(struct reader *reader, struct go *go, struct span name,
    const struct go_values *values)
{
	const struct span suffix = suffix_of(name);

	if (!go->has_results || suffix.length == 0)
		buffer_set(&go->suffix, suffix);
	go->has_results = true;
	reader_start(reader, buffer_span(&go->package), name);
	for (size_t i = 0; i < values->count; i++) {
		const struct span unit = values->items[i].unit;

		reader->sample.better = direction_of(go, unit);
		reader_put(reader, metric_of(unit), values->items[i].number,
		    span_is(unit, "allocs/op") ? SPAN("count") : unit);
	}
	go->running.length = 0;
}

static void
hold(struct go *go, struct span name, const char *status)
{
	const struct span last = buffer_span(&go->last_failed);
	/* Parents are reported after the sub-benchmark that failed them. */
	const bool is_parent = go->has_failure && last.length > name.length &&
	    last.data[name.length] == '/' &&
	    memcmp(last.data, name.data, name.length) == 0;

	if (!is_parent) {
		strlist_add(&go->held, status);
		strlist_add(&go->held, buffer_string(&go->package));
		strlist_take(&go->held, span_dup(name));
	}
	if (strcmp(status, "failed") == 0) {
		go->has_failure = true;
		buffer_set(&go->last_failed, name);
	}
	go->running.length = 0;
}

static void
put_held(struct reader *reader, struct go *go)
{
	struct buffer name = { 0 };

	for (size_t i = 0; i < go->held.count; i += 3) {
		char *const *held = &go->held.items[i];

		buffer_set(&name, span_of(held[2]));
		if (!span_ends(buffer_span(&name), buffer_string(&go->suffix)))
			buffer_add(&name, buffer_span(&go->suffix));
		reader_put_no_time(
		    reader, span_of(held[1]), buffer_span(&name), held[0]);
	}
	buffer_free(&name);
	strlist_free(&go->held);
}

static void
hold_running(struct go *go)
{
	if (go->running.length > 0)
		hold(go, buffer_span(&go->running), "failed");
}

/* A package can also fail to build, fail a test or crash unannounced. */
static void
fail_package(struct reader *reader, struct go *go, struct span package)
{
	const bool is_unnamed =
	    go->running.length == 0 && (go->has_crashed || !go->has_failure);

	hold_running(go);
	if (is_unnamed)
		reader_put_no_time(reader, package, package, "failed");
	go->has_failure = go->has_crashed = false;
}

static void
read_unit(struct go *go, struct span rest)
{
	const struct span unit = scan_word(&rest);

	if (span_find(rest, "better=higher"))
		dict_add(&go->higher, unit);
	else if (span_find(rest, "better=lower"))
		dict_add(&go->lower, unit);
}

static void
read_verdict(struct go *go, struct span line)
{
	struct span name;

	if (scan_past(&line, "--- FAIL: ", NULL) && go_scan_name(&line, &name))
		hold(go, name, "failed");
	else if (scan_past(&line, "--- SKIP: ", NULL) &&
	    go_scan_name(&line, &name))
		hold(go, name, "skipped");
	else if (span_find(line, "panic: ") || span_find(line, "fatal error: "))
		go->has_crashed = true;
}

static bool
is_package_verdict(struct span line)
{
	return (span_skip(&line, "PASS") || span_skip(&line, "FAIL")) &&
	    is_blank_line(line);
}

/* Where a paste has made spaces of the tabs, the end of the line must tell. */
static bool
skip_package_failure(struct span *line)
{
	struct span rest = *line;
	const struct span last = scan_last_word(&rest);

	return span_skip(line, "FAIL\t") ||
	    ((span_is(last, "failed]") ||
		 (count_words(rest) == 2 && is_quantity(last))) &&
		span_skip(line, "FAIL "));
}

static void
read_context(struct reader *reader, struct go *go, struct span line)
{
	if (span_skip(&line, "pkg:")) {
		if (go->has_crashed)
			hold_running(go);
		buffer_set(&go->package, span_trim(line));
		go->running.length = 0;
	} else if (span_skip(&line, "Unit ")) {
		read_unit(go, line);
	} else if (span_starts(line, "cpu: ")) {
		go->is_live = true;
	} else if (is_package_verdict(line)) {
		go->is_live = go->has_crashed = false;
		go->has_verdicts = true;
		go->running.length = 0;
	} else if (skip_package_failure(&line)) {
		go->is_live = false;
		fail_package(reader, go, scan_word(&line));
	} else {
		read_verdict(go, line);
	}
}

static void
read_named(
    struct reader *reader, struct go *go, struct span name, struct span rest)
{
	const bool is_last = reader->in->unterminated;
	struct go_values values;
	const bool has_values = go_parse_values(rest, &values) ||
	    go_parse_late_values(rest, &values);
	struct span words = rest;
	double iterations;

	if (has_values && !(is_last && go_ends_in_cut_unit(&values))) {
		put_values(reader, go, name, &values);
	} else if (is_last && (rest.length > 0 || go->has_results)) {
		reader_cut_off(reader, name);
	} else if (scan_number(&words, &iterations) && iterations > 0 &&
	    span_find(words, " ns/op")) {
		lines_fail(reader->in,
		    "expected pairs of a number and a unit, found '%.*s'",
		    SPAN_BRIEF(span_trim(words)));
	} else {
		buffer_set(&go->running, name);
		read_verdict(go, rest);
	}
}

static void
read_text(struct reader *reader, struct go *go, struct span line)
{
	struct go_values values;
	struct span name;

	if (go_scan_name(&line, &name) || go_scan_late_name(&line, &name))
		read_named(reader, go, name, line);
	/* What a benchmark prints comes between its name and its values. */
	else if (go->running.length > 0 && go_parse_late_values(line, &values))
		put_values(reader, go, buffer_span(&go->running), &values);
	else
		read_context(reader, go, line);
}

static void
read_pieces(struct reader *reader, struct go *go)
{
	struct span rest = { buffer_string(&go->pieces), go->pieces.length };
	struct cleaner cleaner = { 0 };
	struct span line;

	while (clean_next(&cleaner, &rest, &line))
		read_text(reader, go, line);
	go->pieces.length = 0;
}

static void
read_event(struct reader *reader, struct go *go, struct span line)
{
	const struct span escaped = go_event_output(line);
	struct span piece =
	    json_unescape(buffer_reserve(&go->pieces, escaped.length), escaped);
	const bool ends_line = scan_suffix(&piece, "\n");

	go->has_verdicts = true;
	go->pieces.length += piece.length;
	if (!span_ends(span_trim(line), "}"))
		lines_fail(reader->in, "cut off inside an event of go test");
	else if (ends_line || go->pieces.length > MAX_LINE_BYTES)
		read_pieces(reader, go);
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	if (line.data[0] == '{' && go_is_event(line))
		read_event(reader, state, line);
	else
		read_text(reader, state, line);
}

static void
end(struct reader *reader, void *state)
{
	struct go *go = state;

	if (go->pieces.length > 0)
		read_pieces(reader, go);
	if (go->has_crashed && go->is_live)
		fail_package(reader, go, buffer_span(&go->package));
	else if (go->has_crashed)
		hold_running(go);
	else if (go->is_live &&
	    (go->has_verdicts || go->running.length > 0 ||
		reader->in->unterminated))
		lines_fail(reader->in, "cut off before go test's PASS or FAIL");
	put_held(reader, go);
	buffer_free(&go->package);
	buffer_free(&go->running);
	buffer_free(&go->pieces);
	buffer_free(&go->last_failed);
	buffer_free(&go->suffix);
	dict_free(&go->higher);
	dict_free(&go->lower);
}

const struct format go_format = {
	.name = "go",
	.source = "go test -bench ., with or without -json",
	.claims_line = claims_line,
	.state_size = sizeof(struct go),
	.line = read_line,
	.end = end,
};

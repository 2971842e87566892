/* JMH's log. A fork is a run, and the mode is the suite. */
#include "formats/format.h"
#include "formats/jmh.h"
#include "formats/jmh_table.h"
#include "formats/scan.h"

struct jmh {
	struct buffer name;
	struct span mode;
	bool is_live;	 /* a log has begun, and not said it is complete */
	bool is_open;	 /* the benchmark has had no result or failure yet */
	bool is_in_fork; /* its run has been started */
	bool is_summed;	 /* a table would repeat what the log has given */
	bool takes_table;
	enum { OUTSIDE, AWAITING_SCORE, AFTER_SCORE } iteration;
	struct jmh_table table;
};

static bool
claims_line(struct span line)
{
	return span_starts(line, "# Benchmark mode: ") ||
	    jmh_table_is_header(line);
}

static struct span
mode_named(struct span description)
{
	if (span_starts(description, "Throughput"))
		return SPAN("thrpt");
	if (span_starts(description, "Average"))
		return SPAN("avgt");
	return span_starts(description, "Sampling") ? SPAN("sample")
						    : SPAN("ss");
}

/* Where the next ", key = " starts; a value may hold a comma too. */
static const char *
value_end(struct span rest)
{
	for (struct span after = rest, value;
	     scan_past(&after, ", ", &value);) {
		struct span words = after;

		if (scan_word(&words).length > 0 && span_starts(words, " = "))
			return span_end(value);
	}
	return span_end(rest);
}

static void
read_params(struct jmh *jmh, struct span rest)
{
	struct span key;

	scan_suffix(&rest, ")");
	while (scan_past(&rest, " = ", &key)) {
		const char *end = value_end(rest);

		jmh_add_param(&jmh->name, key, span_between(rest.data, end));
		rest = span_between(end, span_end(rest));
		span_skip(&rest, ", ");
	}
}

static void
start_run(struct reader *reader, struct jmh *jmh)
{
	if (!jmh->is_in_fork)
		reader_start(reader, jmh->mode, buffer_span(&jmh->name));
	jmh->is_in_fork = jmh->is_summed = true;
}

static void
put_failure(struct reader *reader, struct jmh *jmh)
{
	const struct span unit =
	    span_is(jmh->mode, "thrpt") ? SPAN("ops/s") : SPAN("s");

	start_run(reader, jmh);
	reader_put_status(reader, metric_named_by(unit), unit, SPAN("failed"));
	jmh->is_open = false;
	jmh->iteration = OUTSIDE;
}

/*
 * The score after "(*interrupt*) ", or after output with no final newline. Its
 * three decimals tell it from a time that the benchmark itself prints.
 */
static bool
parse_last_score(struct span text, double *value, struct span *unit)
{
	struct span before;

	*unit = scan_last_word(&text);
	if (scan_past(&text, "(99.9%)", &before)) {
		scan_last_word(&before);
		text = before;
	}
	const struct span word = scan_last_word(&text);

	if (word.length < strlen("0.000") ||
	    !strchr(".,", word.data[word.length - 4]))
		return false;
	size_t at = word.length - 4;

	while (at > 0 && is_digit(word.data[at - 1]))
		at--;
	return numeral_parse_ungrouped(span_from(word, at), value);
}

/* What the benchmark prints comes between "Iteration 1:" and the score. */
static void
read_score(struct reader *reader, struct jmh *jmh, struct span text)
{
	struct span unit;
	double value;

	/* Old versions, in sample mode: "n = 9, mean = 12 ns/op, p{0.00...". */
	if (scan_past(&text, "mean = ", NULL))
		text = span_before(text, ", ");
	if (!(jmh_parse_score(text, &value, &unit) ||
		parse_last_score(text, &value, &unit)) ||
	    !span_find(unit, "/") ||
	    !is_among(unit_find(unit).base, "|s|ops/s|"))
		return;
	start_run(reader, jmh);
	reader_put(reader, metric_named_by(unit), value, unit);
	jmh->iteration = AFTER_SCORE;
}

static void
read_secondary(struct reader *reader, struct jmh *jmh, struct span line)
{
	struct span label, unit;
	double value;

	if (span_starts(line, "     ") && scan_past(&line, ": ", &label) &&
	    jmh_parse_score(line, &value, &unit))
		jmh_put_secondary(reader, span_trim(label), value, unit);
	else if (is_blank_line(line))
		jmh->iteration = OUTSIDE;
}

static void
read_heading(struct reader *reader, struct jmh *jmh, struct span line)
{
	jmh->iteration = OUTSIDE;
	if (span_skip(&line, "Benchmark mode: ")) {
		if (jmh->is_open)
			put_failure(reader, jmh);
		jmh->mode = mode_named(line);
		jmh->is_live = true;
	} else if (span_starts(line, "Run complete")) {
		jmh->is_live = false;
	} else if (span_skip(&line, "Benchmark: ")) {
		buffer_set(&jmh->name, span_trim(line));
		jmh->is_open = jmh->mode.length > 0;
		jmh->is_in_fork = false;
	} else if (span_skip(&line, "Parameters: (")) {
		read_params(jmh, span_trim(line));
	} else if (span_starts(line, "Fork: ")) {
		jmh->is_in_fork = false;
	}
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct jmh *jmh = state;
	const bool is_named = jmh->name.length > 0 && jmh->mode.length > 0;

	if (is_named &&
	    (span_find(line, "<failure") ||
		span_find(line, "<forked VM failed"))) {
		put_failure(reader, jmh);
	} else if (span_skip(&line, "# ")) {
		read_heading(reader, jmh, line);
	} else if (is_named && span_skip(&line, "Iteration ") &&
	    scan_past(&line, ":", NULL)) {
		jmh->iteration = AWAITING_SCORE;
		read_score(reader, jmh, line);
	} else if (jmh_table_is_header(line)) {
		jmh->takes_table = !jmh->is_summed;
		jmh->is_summed = jmh->is_open = false;
	} else if (span_starts(line,
		       jmh->iteration == AWAITING_SCORE ? "Result \""
							: "Result")) {
		jmh->is_open = false;
		jmh->iteration = OUTSIDE;
	} else if (jmh->iteration == AWAITING_SCORE) {
		read_score(reader, jmh, line);
	} else if (jmh->iteration == AFTER_SCORE) {
		read_secondary(reader, jmh, line);
	}
	if (jmh->takes_table && !jmh->is_open)
		jmh_table_read(reader, &jmh->table, line);
}

static void
end(struct reader *reader, void *state)
{
	struct jmh *jmh = state;

	if (jmh->is_open)
		reader_cut_off(reader, buffer_span(&jmh->name));
	else if (jmh->is_live && reader->in->unterminated)
		lines_fail(reader->in, "cut off before JMH's run was complete");
	buffer_free(&jmh->name);
	jmh_table_free(&jmh->table);
}

const struct format jmh_text_format = {
	.name = "jmh-text",
	.source = "JMH's log, or only its table",
	.claims_line = claims_line,
	.state_size = sizeof(struct jmh),
	.line = read_line,
	.end = end,
};

/* DaCapo, with MMTk's statistics and running-ng's logs. A JVM is a run. */
#include <math.h>

#include "formats/format.h"
#include "formats/scan.h"

/* BENCHMARK.FACTOR.HEAP.BUILD[.MODIFIER...].SUITE.log.gz */
struct log_name {
	struct span benchmark, factor, build, modifiers, suite;
};

struct dacapo {
	struct log_name log;
	struct buffer name;
	bool is_running;   /* an invocation has begun, and given no outcome */
	bool is_iterating; /* the same for one of its iterations */
	/* The statistics wait for the outcome, as a failed run has them too. */
	struct buffer keys, values;
	enum { OUTSIDE, BEFORE_KEYS, BEFORE_VALUES } block;
};

static struct log_name
parse_log_name(const char *path)
{
	const struct span none = SPAN("");
	struct log_name log = { none, none, none, none, none };
	struct span file = path_base(span_of(path)), first, second = none,
		    third;

	scan_suffix(&file, ".gz");
	if (!scan_suffix(&file, ".log"))
		return log;
	for (struct span rest = file; span_split(&rest, '.', &third);) {
		first = second;
		second = third;
		if (rest.data && is_integer(first) && is_integer(second) &&
		    first.data > file.data) {
			log.benchmark = span_between(file.data, first.data - 1);
			log.factor = first;
			log.modifiers = rest;
		}
	}
	if (!scan_past(&log.modifiers, ".", &log.build))
		return (struct log_name){ none, none, none, none, none };
	const char *dot =
	    memrchr(log.modifiers.data, '.', log.modifiers.length);

	log.suite = dot ? span_between(dot + 1, span_end(file)) : log.modifiers;
	log.modifiers = dot ? span_between(log.modifiers.data, dot) : none;
	return log;
}

static void
survey(struct dict *labels, const char *path, struct span head)
{
	(void)head;
	if (parse_log_name(path).build.length > 0) {
		dict_add(labels, SPAN("heap"));
		dict_add(labels, SPAN("modifiers"));
	}
}

static bool
is_invocation(struct span line)
{
	return span_starts(
	    span_trim(line), "mkdir -p PLOTTY_WORKAROUND; timedrun; ");
}

static bool
is_block_title(struct span line)
{
	return span_find(line, "MMTk Statistics Totals") ||
	    span_find(line, "= Tabulate Statistics");
}

static bool
claims_line(struct span line)
{
	return span_find(line, "===== DaCapo ") || is_invocation(line) ||
	    is_block_title(line);
}

static void
begin(struct reader *reader, void *state, struct span head)
{
	struct dacapo *dacapo = state;

	(void)head;
	dacapo->log = parse_log_name(reader->in->path);
}

static void
start_run(struct reader *reader, struct dacapo *dacapo)
{
	const struct log_name *log = &dacapo->log;

	if (log->build.length > 0) {
		reader->sample.variant = log->build;
		reader_label(reader, "heap", log->factor);
		reader_label(reader, "modifiers", log->modifiers);
		reader_start(reader, log->suite, log->benchmark);
	} else {
		reader_start(reader, SPAN(""), buffer_span(&dacapo->name));
	}
	dacapo->is_running = dacapo->is_iterating = false;
}

static void
put_failure(struct reader *reader, struct dacapo *dacapo)
{
	start_run(reader, dacapo);
	reader_put_status(reader, SPAN("time"), SPAN("s"), SPAN("failed"));
	dacapo->values.length = 0;
}

static void
put_statistics(struct reader *reader, struct dacapo *dacapo)
{
	struct span keys = buffer_span(&dacapo->keys), key;
	struct span values = buffer_span(&dacapo->values), text;

	while ((text = scan_word(&values)).length > 0) {
		double value = NAN;

		key = scan_word(&keys);
		scan_number(&text, &value);
		if (span_is(key, "time"))
			key = SPAN("time.total");
		reader_put(reader, key, value,
		    span_starts(key, "time.") ? SPAN("ms") : SPAN(""));
	}
	dacapo->values.length = 0;
}

/* A block that no DaCapo benchmark is around is a run by itself. */
static void
read_values(struct reader *reader, struct dacapo *dacapo, struct span line)
{
	dacapo->block = OUTSIDE;
	if (count_words(line) != count_words(buffer_span(&dacapo->keys)))
		return;
	buffer_set(&dacapo->values, line);
	if (!dacapo->is_running) {
		start_run(reader, dacapo);
		put_statistics(reader, dacapo);
	}
}

/* Finds "[VERSION] NAME EVENT", takes the name, and leaves what follows. */
static bool
scan_event(struct dacapo *dacapo, struct span *rest, const char *event)
{
	struct span before;

	if (!scan_past(rest, event, &before))
		return false;
	buffer_set(&dacapo->name, scan_last_word(&before));
	return true;
}

static void
read_start(struct reader *reader, struct dacapo *dacapo, struct span rest)
{
	/* The iteration before never ended, so its JVM crashed. */
	if (dacapo->is_iterating)
		put_failure(reader, dacapo);
	scan_event(dacapo, &rest, " starting ");
	dacapo->is_running = dacapo->is_iterating = true;
	dacapo->values.length = 0;
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct dacapo *dacapo = state;
	const bool is_marked = span_find(line, "===== DaCapo ");
	double time_s;

	if (dacapo->block == BEFORE_KEYS) {
		buffer_set(&dacapo->keys, line);
		dacapo->block = BEFORE_VALUES;
	} else if (dacapo->block == BEFORE_VALUES) {
		read_values(reader, dacapo, line);
	} else if (is_block_title(line)) {
		dacapo->block = BEFORE_KEYS;
	} else if (is_invocation(line)) {
		if (dacapo->is_running)
			put_failure(reader, dacapo);
		dacapo->is_running = true;
	} else if (is_marked && span_find(line, " starting ")) {
		read_start(reader, dacapo, line);
	} else if (is_marked && span_find(line, " warmup ")) {
		dacapo->is_iterating = false;
	} else if (is_marked && scan_event(dacapo, &line, " FAILED ==")) {
		put_failure(reader, dacapo);
	} else if (scan_event(dacapo, &line, "PASSED in ") &&
	    scan_duration(&line, &time_s)) {
		start_run(reader, dacapo);
		reader_put_time(reader, time_s);
		put_statistics(reader, dacapo);
	}
}

static void
end(struct reader *reader, void *state)
{
	struct dacapo *dacapo = state;

	if (dacapo->block != OUTSIDE ||
	    (dacapo->is_running && reader->in->unterminated))
		lines_fail(reader->in, "cut off inside an invocation");
	else if (dacapo->is_running)
		put_failure(reader, dacapo);
	buffer_free(&dacapo->name);
	buffer_free(&dacapo->keys);
	buffer_free(&dacapo->values);
}

const struct format dacapo_format = {
	.name = "dacapo",
	.source = "DaCapo",
	.survey = survey,
	.claims_line = claims_line,
	.state_size = sizeof(struct dacapo),
	.begin = begin,
	.line = read_line,
	.end = end,
};

const struct format mmtk_format = {
	.name = "mmtk",
	.source = "MMTk's statistics and running-ng's logs; as dacapo",
	.survey = survey,
	.state_size = sizeof(struct dacapo),
	.begin = begin,
	.line = read_line,
	.end = end,
};

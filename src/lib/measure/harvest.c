#include "measure/harvest.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "measure/counting.h"
#include "measure/execute.h"
#include "measure/log.h"

struct taker {
	struct trial *trial;
	struct contender *contender;
	size_t count;
};

static size_t
index_of(const struct trial *trial, const struct contender *c)
{
	return (size_t)(c - trial->contenders);
}

/* /dev/stdout is a link, and may well lead to a regular file. */
static void
refuse_special_file(const char *path)
{
	struct stat info;

	if (span_starts(span_of(path), "/dev/std") ||
	    (stat(path, &info) == 0 && !S_ISREG(info.st_mode)))
		die("'%s' must be a regular file, as it is removed before each "
		    "run",
		    path);
}

/* What was there before the first run is the user's, and is kept as FILE~. */
static void
clear_file(struct meter *meter, const char *dir, const char *name)
{
	if (!name)
		return;
	char *path = path_from(dir, name), *backup = xasprintf("%s~", path);
	const size_t known = meter->own_files.count;
	const bool is_ours = dict_add(&meter->own_files, span_of(path)) < known;

	refuse_special_file(path);
	if ((is_ours ? unlink(path) : rename(path, backup)) != 0 &&
	    errno != ENOENT)
		die_errno("cannot move '%s' aside", path);
	free(path);
	free(backup);
}

void
harvest_clear_files(struct trial *trial, const struct contender *c)
{
	const struct settings *settings = trial->meter->settings;

	clear_file(trial->meter, c->variant->dir, settings->result_file);
	clear_file(trial->meter, c->variant->dir, settings->same_output_file);
}

static void
take_sample(void *context, const struct sample *reported)
{
	struct taker *taker = context;
	const struct strlist *wanted = &taker->trial->meter->settings->metrics;
	struct sample sample = *reported;
	bool is_wanted =
	    wanted->count == 0 || status_of(sample.status) == STATUS_FAILED;
	char *name = NULL;

	for (size_t i = 0; i < wanted->count; i++)
		is_wanted |= span_is(sample.metric, wanted->items[i]);
	if (!is_wanted)
		return;
	/* Our variants take that column, but the harness's must stay apart. */
	if (sample.variant.length > 0)
		sample.name = span_of(
		    name = xasprintf("%.*s/%.*s", SPAN_ARGS(sample.name),
			SPAN_ARGS(sample.variant)));
	results_add(&taker->trial->results,
	    index_of(taker->trial, taker->contender), &sample);
	taker->count++;
	free(name);
}

/* NULL if it held a result; else why not, for the caller to free. */
static char *
parse_input(struct trial *trial, struct contender *c, struct lines *in)
{
	struct taker taker = { trial, c, 0 };

	if (!in->fault &&
	    parser_read(trial->meter->parser, in, take_sample, &taker) &&
	    taker.count == 0)
		lines_fail(in, "none of the --metrics is there");
	char *fault = lines_take_fault(in);

	lines_close(in);
	return fault;
}

static char *
parse_stream(struct trial *trial, struct contender *c, enum stream stream)
{
	struct lines in;

	lines_open_fd(&in, stream == STREAM_OUTPUT ? "stdout" : "stderr",
	    launcher_open(stream));
	return parse_input(trial, c, &in);
}

/* time(1), perf and DaCapo report on stderr. A stray number there is none. */
static char *
parse_output(struct trial *trial, struct contender *c)
{
	char *fault = parse_stream(trial, c, STREAM_OUTPUT);

	if (fault && trial->results.round[index_of(trial, c)].count == 0 &&
	    strcmp(trial->meter->settings->parse.format, "numbers") != 0) {
		char *second_fault = parse_stream(trial, c, STREAM_ERRORS);

		if (!second_fault) {
			free(fault);
			return NULL;
		}
		free(second_fault);
	}
	return fault;
}

static char *
parse_result_file(struct trial *trial, struct contender *c)
{
	char *path =
	    path_from(c->variant->dir, trial->meter->settings->result_file);
	struct lines in;

	lines_open(&in, path);
	char *fault = parse_input(trial, c, &in);

	free(path);
	return fault;
}

static void
take_reported(struct trial *trial, struct contender *c)
{
	char *fault = trial->meter->settings->result_file
	    ? parse_result_file(trial, c)
	    : parse_output(trial, c);

	if (fault) {
		contender_fail(c, "failed", "no result: %s", fault);
		launcher_read(STREAM_ERRORS, KEPT_ERROR_BYTES, &c->errors);
	}
	free(fault);
}

static void
take_measured(
    struct trial *trial, struct contender *c, const struct outcome *outcome)
{
	const struct metrics *metrics = &trial->meter->metrics;

	for (size_t i = 0; i < metrics->count; i++) {
		const struct metric *metric = metrics->items[i];
		struct sample sample = { .metric = span_of(metric->name),
			.unit = span_of(metric->unit) };

		if (metric->read)
			sample.value = metric->read(outcome);
		else
			counting_read(trial, c, metric, outcome, &sample);
		results_add(&trial->results, index_of(trial, c), &sample);
	}
}

static void
keep_for_comparing(const struct settings *settings, struct contender *c)
{
	c->output.length = 0;
	if (!settings->same_output_file) {
		launcher_read(STREAM_OUTPUT, SIZE_MAX, &c->output);
		return;
	}
	char *path = path_from(c->variant->dir, settings->same_output_file);

	if (!read_file(path, &c->output))
		contender_fail(
		    c, "failed", "cannot read '%s': %s", path, strerror(errno));
	free(path);
}

void
harvest_run(
    struct trial *trial, struct contender *c, const struct outcome *outcome)
{
	const struct settings *settings = trial->meter->settings;

	log_run(trial, c);
	if (settings->wants_same_output)
		keep_for_comparing(settings, c);
	if (c->status[0] != '\0')
		return;
	if (trial->meter->parser)
		take_reported(trial, c);
	else
		take_measured(trial, c, outcome);
}

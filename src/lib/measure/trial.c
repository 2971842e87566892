#include "measure/trial.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/words.h"
#include "measure/execute.h"
#include "measure/fixture.h"

/* Rounds of runs this brief are followed by a huddled one. */
#define BRIEF_S 1e-3

void
trial_init(struct trial *trial, struct meter *meter, const char *name,
    const struct variant *variants, size_t count)
{
	bool needs_shell = false;

	*trial = (struct trial){ .meter = meter,
		.name = name,
		.count = count,
		.contenders = xcalloc(count, sizeof(struct contender)) };
	batch_new(trial->batch);
	results_init(&trial->results, count, meter->label_count);
	for (size_t i = 0; i < meter->metrics.count; i++)
		results_track(&trial->results,
		    &(struct sample){
			.metric = span_of(meter->metrics.items[i]->name),
			.unit = span_of(meter->metrics.items[i]->unit) });
	for (size_t i = 0; i < count; i++) {
		trial->contenders[i].variant = &variants[i];
		needs_shell |= words_need_shell(variants[i].command);
	}
	execute_make_commands(trial, needs_shell);
}

/* A variant rests after its number of runs. Warm-ups count down to 1. */
static bool
takes_part(const struct trial *trial, const struct contender *c, long warmup)
{
	if (warmup > 0)
		return warmup <= c->variant->warmup;
	return c->variant->runs == 0 || trial->rounds < c->variant->runs;
}

static void
check_same_output(struct contender *c, const struct contender *first)
{
	const struct span ours = buffer_span(&c->output);
	const struct span theirs = buffer_span(&first->output);
	size_t at = 0;

	if (c->wait_status != first->wait_status)
		contender_fail(c, "failed",
		    "its exit status differs from that of '%s'",
		    first->variant->name);
	if (span_equal(ours, theirs))
		return;
	while (at < ours.length && at < theirs.length &&
	    ours.data[at] == theirs.data[at])
		at++;
	contender_fail(c, "failed",
	    "its output differs from that of '%s' at byte %zu",
	    first->variant->name, at + 1);
}

static void
run_in_random_order(struct trial *trial, long warmup)
{
	struct meter *meter = trial->meter;
	size_t *order = xmalloc(trial->count, sizeof *order);
	const double started_s = clock_now_s();

	results_clear_round(&trial->results);
	order_next(&trial->order, &meter->random, order, trial->count);
	trial->occasion.is_warmup = warmup > 0;
	trial->occasion.padding = random_below(&meter->random, MAX_PADDING);
	for (size_t i = 0; i < trial->count; i++) {
		struct contender *c = &trial->contenders[order[i]];

		if (c->cannot_run || !takes_part(trial, c, warmup))
			continue;
		if (meter->before_run)
			meter->before_run(meter->context);
		execute_run(trial, c);
	}
	free(order);
	launcher_huddle(
	    clock_now_s() - started_s < BRIEF_S * (double)trial->count);
}

static void
warm_up(struct trial *trial)
{
	long most = 0;

	for (size_t i = 0; i < trial->count; i++)
		if (trial->contenders[i].variant->warmup > most)
			most = trial->contenders[i].variant->warmup;
	for (long left = most; left > 0; left--) {
		snprintf(trial->occasion.round, sizeof trial->occasion.round,
		    "warmup-%ld", most - left + 1);
		run_in_random_order(trial, left);
		for (size_t i = 0; i < trial->count; i++)
			trial->contenders[i].failed_warming_up |=
			    trial->contenders[i].status[0] != '\0';
	}
	results_clear_round(&trial->results);
	trial->order = (struct order){ 0 };
}

void
trial_start(struct trial *trial)
{
	fixture_set_up(trial);
	interference_start(&trial->interference);
	warm_up(trial);
}

/* A harness may end well and still report that one of its benchmarks failed. */
static bool
reports_failure(const struct readings *readings)
{
	for (size_t i = 0; i < readings->count; i++)
		if (status_of(span_of(readings->items[i].status)) ==
		    STATUS_FAILED)
			return true;
	return false;
}

static void
settle_run(struct trial *trial, size_t index)
{
	const struct settings *settings = trial->meter->settings;
	struct contender *c = &trial->contenders[index],
			 *first = trial->contenders;

	if (settings->wants_same_output && !first->cannot_run &&
	    takes_part(trial, first, 0))
		check_same_output(c, first);
	if (c->status[0] != '\0')
		results_fail(&trial->results, index, c->status,
		    settings->parse.metric ? settings->parse.metric : "value");
	else if (reports_failure(&trial->results.round[index]))
		contender_fail(c, "failed", "it reports a failed benchmark");
	else
		return;
	c->failed_runs++;
	if (!c->was_reported) {
		char when[48];

		snprintf(when, sizeof when, "in run %s", trial->occasion.round);
		contender_report(trial, c, when);
	}
}

void
trial_round(struct trial *trial)
{
	const double started_s = clock_now_s();

	snprintf(trial->occasion.round, sizeof trial->occasion.round, "%lu",
	    (unsigned long)trial->rounds + 1);
	run_in_random_order(trial, 0);
	for (size_t i = 0; i < trial->count; i++)
		if (takes_part(trial, &trial->contenders[i], 0))
			settle_run(trial, i);
	results_commit(&trial->results, ++trial->rounds);
	trial->rounds_s += clock_now_s() - started_s;
}

void
trial_finish(struct trial *trial)
{
	for (size_t i = 0; i < trial->count; i++) {
		const struct contender *c = &trial->contenders[i];

		if (c->failed_warming_up && !c->was_reported &&
		    !trial->meter->hides_failures)
			notice(
			    "'%s' failed while warming up, though never after",
			    c->variant->name);
	}
	interference_tell(&trial->interference, trial->name);
	launcher_huddle(false);
	fixture_clean_up(trial);
}

void
trial_free(struct trial *trial)
{
	for (size_t i = 0; i < trial->count; i++) {
		struct contender *c = &trial->contenders[i];

		command_free(&c->command);
		buffer_free(&c->output);
		buffer_free(&c->cause);
		buffer_free(&c->errors);
	}
	free(trial->contenders);
	results_free(&trial->results);
	environment_free(&trial->environment);
}

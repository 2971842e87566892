#include "duel.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "git/folder.h"
#include "measure/stopping.h"

enum {
	/* Rounds with no good run, before a side counts as unable to run. */
	MOST_ATTEMPTS = 6,
	/* By chance a coarse clock repeats itself, or a flaky command fails. */
	EXACT_ROUNDS = 5,
	EXACT_FAILURE_ROUNDS = 8,
	/* Enough for a firm verdict, however long they take. */
	LEAST_DECIDING_ROUNDS = 20,
	LEAST_PROBE_ROUNDS = 5,
	MOST_ROUNDS = 1000,
	/* Ends and culprits get so many times --max-time. */
	PATIENCE = 10
};

struct bout {
	const struct duel *duel;
	struct trial trial;
	struct tallies tallies;
	const struct tally *worst; /* at the latest look, or NULL */
	struct scale scale;
	struct weighing weighing;
	size_t choices;
};

char *
duel_env(const struct job *job, const struct candidate *candidate)
{
	return xasprintf("%s %s", span_of(job->env).data,
	    span_of(candidate->source.env).data);
}

static size_t
exact_rounds(const struct duel *d)
{
	if (!d->dirs[OLD] || d->options->settings.uses_valgrind)
		return 1;
	return d->options->seeks_failure ? EXACT_FAILURE_ROUNDS : EXACT_ROUNDS;
}

static struct scale
scale_of(const struct bout *b, const struct tally *tally)
{
	const struct options *o = b->duel->options;
	struct scale scale = b->duel->gauge->scale;

	if (b->tallies.is_fixed)
		return scale;
	struct rules rules = comparison_rules(&o->settings.comparison,
	    tally->track.items[TRACK_METRIC], tally->track.items[TRACK_UNIT],
	    o->better ? o->better : tally->better);

	rules.tests = (double)b->tallies.count;
	scale_fit(&scale, &rules, &tally->pairs, o->seeks_failure);
	return scale;
}

static bool
is_worse_than(const struct weighing *a, const struct weighing *b)
{
	const bool is_a_firm = a->judgement.verdict == VERDICT_WORSE;
	const bool is_b_firm = b->judgement.verdict == VERDICT_WORSE;

	return is_a_firm != is_b_firm ? is_a_firm : a->level > b->level;
}

/* Settled once a benchmark is firmly worse, or none can turn out to be. */
static bool
look(struct bout *b)
{
	bool are_all_settled = true;

	b->worst = NULL;
	b->choices = 0;
	for (size_t i = 0; i < b->tallies.count; i++) {
		const struct tally *tally = &b->tallies.items[i];

		if (tally->pairs.old.count == 0)
			continue;
		const struct scale scale = scale_of(b, tally);
		const struct weighing w = weigh(&tally->pairs, &scale,
		    b->duel->question, exact_rounds(b->duel));

		are_all_settled &= w.is_settled;
		if (b->choices++ == 0 || is_worse_than(&w, &b->weighing)) {
			b->worst = tally;
			b->scale = scale;
			b->weighing = w;
		}
	}
	return b->worst &&
	    (are_all_settled || b->weighing.judgement.verdict == VERDICT_WORSE);
}

static bool
has_run(const struct bout *b, size_t side)
{
	for (size_t i = 0; i < b->tallies.count; i++)
		if (b->tallies.items[i].good_runs[side] > 0)
			return true;
	return false;
}

static bool
is_hopeless(const struct bout *b)
{
	const bool have_both_run = has_run(b, OLD) && has_run(b, NEW);

	return !b->worst &&
	    b->trial.rounds >= MOST_ATTEMPTS * (have_both_run ? PATIENCE : 1);
}

/* --runs only cuts a probe short: the rest decide who is blamed. */
static bool
is_at_limit(const struct bout *b)
{
	const struct settings *s = &b->duel->options->settings;
	const bool is_probe =
	    b->duel->question->kind == ASK_PROBE && !b->duel->options->is_step;
	const double most_s = s->max_time_s * SIDES * (is_probe ? 1 : PATIENCE);
	const long rounds = b->trial.rounds;

	if (rounds >= (s->max_runs > 0 ? s->max_runs : MOST_ROUNDS))
		return true;
	if (is_probe && s->defaults.runs > 0)
		return true;
	return b->trial.rounds_s >= most_s &&
	    rounds >= (is_probe ? LEAST_PROBE_ROUNDS : LEAST_DECIDING_ROUNDS);
}

/* Every later commit would fail too, and the first would be blamed. */
static void
check_disk(const struct trial *trial)
{
	for (size_t i = 0; i < trial->count; i++) {
		const struct contender *c = &trial->contenders[i];

		if (c->status[0] != '\0')
			folder_refuse_full(
			    c->variant->dir, "run", buffer_span(&c->errors));
	}
}

/* False if the time ran out. */
static bool
run_rounds(struct bout *b)
{
	const struct duel *d = b->duel;
	const struct settings *s = &d->options->settings;
	const long least =
	    s->defaults.runs > 0 ? s->defaults.runs : s->min_runs;
	uint32_t next_look = 0;

	while (clock_now_s() < d->deadline_s) {
		trial_round(&b->trial);
		interrupt_check();
		check_disk(&b->trial);
		tallies_add_round(&b->tallies, &b->trial);
		const bool is_last = is_at_limit(b);

		if (b->trial.rounds < next_look && !is_last && b->worst)
			continue;
		next_look = stopping_next_look(b->trial.rounds);
		const bool is_settled = look(b);

		if (is_hopeless(b) ||
		    (b->worst && (is_settled || is_last) &&
			b->trial.rounds >= least))
			return true;
	}
	return false;
}

static void
list_tracks(const struct results *results, struct buffer *out)
{
	for (size_t i = 0; i < results->track_count; i++)
		if (results->tracks[i].is_reported)
			buffer_printf(out, "it has %s%s%s\n",
			    results->tracks[i].metric,
			    *results->tracks[i].name ? " of " : "",
			    results->tracks[i].name);
}

static void
explain(const struct bout *b, size_t side)
{
	const struct contender *c =
	    &b->trial.contenders[side == OLD ? 0 : b->trial.count - 1];
	struct failure *failure = b->duel->failure;
	const char *name = b->tallies.name, *metric = b->tallies.metric;

	failure->cause.length = failure->log.length = 0;
	if (c->cause.length > 0) {
		buffer_printf(&failure->cause, "does not run (%.*s)",
		    SPAN_ARGS(buffer_span(&c->cause)));
		buffer_add(&failure->log, buffer_span(&c->errors));
		return;
	}
	buffer_printf(&failure->cause, "reports no %s%s%s",
	    metric ? metric : "result", name ? " of " : "", name ? name : "");
	list_tracks(&b->trial.results, &failure->log);
}

static void
fix_gauge(const struct bout *b)
{
	struct gauge *gauge = b->duel->gauge;

	for (size_t i = 0; i < TRACK_FIELDS; i++)
		strlist_add(&gauge->track, b->worst->track.items[i]);
	gauge->choices = b->choices;
	gauge->scale = b->scale;
	gauge->scale.rules.tests = 1;
	gauge->scale.spread = b->weighing.spread;
	gauge->scale.is_exact = b->weighing.is_exact;
}

static struct answer
fail(const struct bout *b, size_t side, bool is_of_both)
{
	explain(b, side);
	b->duel->failure->is_of_both = is_of_both;
	return (struct answer){ .fate = side == OLD ? OLD_FAILS : NEW_FAILS };
}

/* With --works, the good end must have worked at least once. */
static bool
is_good_end_broken(const struct bout *b)
{
	return b->duel->options->seeks_failure && !b->tallies.is_fixed &&
	    b->trial.contenders->failed_runs == b->trial.rounds;
}

static struct answer
conclude(const struct bout *b)
{
	const struct duel *d = b->duel;

	if (!b->worst)
		return fail(b, has_run(b, OLD) ? NEW : OLD,
		    !has_run(b, OLD) && !has_run(b, NEW) &&
			b->trial.contenders->cause.length > 0);
	if (is_good_end_broken(b))
		return fail(b, OLD, b->weighing.level == 0);
	if (!b->tallies.is_fixed)
		fix_gauge(b);
	return (struct answer){ .weighing = b->weighing,
		.runs = { d->dirs[OLD] ? b->worst->good_runs[OLD] : 0,
		    b->worst->good_runs[NEW] },
		.has_timeout = b->tallies.has_timeout,
		.took_shortcut = !d->dirs[OLD] };
}

static struct variant
variant_of(const struct duel *d, size_t side, const char *env)
{
	struct variant variant = settings_variant(&d->options->settings, 0, 1);

	variant.name = d->sides[side]->commit;
	variant.command = d->job->command;
	variant.dir = d->dirs[side];
	variant.env = env;
	variant.runs = 0;
	if (d->options->seeks_failure || exact_rounds(d) == 1)
		variant.warmup = 0;
	return variant;
}

struct answer
duel_run(const struct duel *d)
{
	char *envs[] = { duel_env(d->job, d->sides[OLD]),
		duel_env(d->job, d->sides[NEW]) };
	const struct variant variants[] = { variant_of(d, OLD, envs[OLD]),
		variant_of(d, NEW, envs[NEW]) };
	const size_t first = d->dirs[OLD] ? OLD : NEW;
	struct bout b = { d,
		.tallies = { .name = d->job->name,
		    .metric = d->job->metric,
		    .counts_failures = d->options->seeks_failure,
		    .takes_last = d->options->takes_last,
		    .old_value = d->sides[OLD]->value } };
	struct answer answer = { .fate = OUT_OF_BUDGET };

	if (d->gauge->track.count > 0)
		tallies_fix(
		    &b.tallies, &d->gauge->track, d->gauge->scale.rules.better);
	trial_init(&b.trial, d->meter, d->job->name ? d->job->name : "bench",
	    variants + first, SIDES - first);
	trial_start(&b.trial);
	if (run_rounds(&b))
		answer = conclude(&b);
	trial_finish(&b.trial);
	trial_free(&b.trial);
	tallies_free(&b.tallies);
	free(envs[OLD]);
	free(envs[NEW]);
	return answer;
}

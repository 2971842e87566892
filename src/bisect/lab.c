#include "lab.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/progress.h"
#include "git/folder.h"
#include "measure/chore.h"

/* The good end, the two commits that hem in the culprit, and the next probe. */
enum { SEARCH_TREES = 4, STEP_TREES = 2 };

/* An answer in the journal. The gauge's strings follow. */
struct entry {
	struct answer answer;
	struct scale scale;
	size_t choices;
};

static uint64_t
mix(uint64_t hash, uint64_t more)
{
	return hash_bytes(DICT_KEY(more), hash);
}

static uint64_t
job_hash(const struct job *job)
{
	const char *const texts[] = { job->name, job->metric, job->command,
		job->env };
	uint64_t hash = 0;

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		hash = hash_bytes(span_of(texts[i]), hash);
	for (size_t i = 0; i < job->line.count; i++)
		hash = mix(hash, source_hash(&job->line.items[i].source));
	return hash;
}

/* Builds from before and after a change to these must never meet. */
static uint64_t
search_hash(
    const struct options *options, const struct jobs *jobs, uint64_t salt)
{
	static const char *const variables[] = { "PATH", "CC", "CXX", "CFLAGS",
		"CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS", "GOFLAGS",
		"JAVA_HOME" };
	uint64_t hash = mix(options->hash, salt);

	for (size_t i = 0; i < COUNT_OF(variables); i++)
		hash = hash_bytes(span_of(getenv(variables[i])), hash);
	for (size_t i = 0; i < jobs->count; i++)
		hash = mix(hash, job_hash(&jobs->items[i]));
	return hash_bytes(
	    span_of(jobs->origin ? jobs->origin->prefix : ""), hash);
}

static void
draw_progress(const struct lab *lab)
{
	char text[sizeof lab->activity + 32];

	if (progress_is_due()) {
		snprintf(text, sizeof text, "%zu runs, %s", lab->runs,
		    lab->activity);
		progress_draw(lab->fraction, NAN, text);
	}
}

static void
count_run(void *context)
{
	struct lab *lab = context;

	draw_progress(lab);
	lab->runs++;
}

static void
show(struct lab *lab, const char *verb, const struct candidate *c)
{
	snprintf(lab->activity, sizeof lab->activity,
	    "%zu suspects: %s %.*s %.*s", lab->suspects, verb, BRIEF_NAME(c),
	    SPAN_BRIEF(span_of(c->subject)));
	progress_clear();
	draw_progress(lab);
}

static void
choose_metrics(struct settings *settings, const struct jobs *jobs)
{
	for (size_t i = 0; i < jobs->count; i++) {
		const char *metric = jobs->items[i].metric;

		if (metric && settings->parse.format && !settings->parse.metric)
			settings->parse.metric = metric;
		if (metric && !settings->parse.format &&
		    !strlist_has(&settings->metrics, metric))
			strlist_add(&settings->metrics, metric);
	}
}

void
lab_open(
    struct lab *lab, struct options *o, const struct jobs *jobs, uint64_t salt)
{
	*lab = (struct lab){ .options = o,
		.deadline_s =
		    o->budget_s > 0 ? clock_now_s() + o->budget_s : INFINITY };
	choose_metrics(&o->settings, jobs);
	meter_open(&lab->meter, &o->settings);
	lab->meter.hides_failures = true;
	lab->meter.before_run = count_run;
	lab->meter.context = lab;
	launcher_catch_interrupts();
	char *folder = builder_folder(jobs->origin);

	journal_open(
	    &lab->journal, folder, search_hash(o, jobs, salt), o->restarts);
	builder_open(&lab->builder,
	    &(struct build_options){ .origin = jobs->origin,
		.command = o->build,
		.pins = &o->pins,
		.log_dir = o->settings.log_dir,
		.run = chore_run,
		.tree_count = o->is_step ? STEP_TREES : SEARCH_TREES,
		.session = lab->journal.session });
	free(folder);
}

void
lab_begin(struct lab *lab, const struct job *job)
{
	strlist_free(&lab->gauge.track);
	lab->gauge = (struct gauge){ 0 };
	lab->job = job;
	lab->job_hash = job_hash(job);
	lab->fraction = 0;
	lab->suspects = job->line.count - 1;
}

void
lab_close(struct lab *lab, bool is_finished)
{
	progress_clear();
	if (is_finished)
		journal_discard(&lab->journal);
	meter_close(&lab->meter);
	builder_close(&lab->builder);
	journal_close(&lab->journal);
	strlist_free(&lab->gauge.track);
	buffer_free(&lab->failure.cause);
	buffer_free(&lab->failure.log);
	dict_free(&lab->asked);
}

static bool
can_afford_build(const struct lab *lab)
{
	const size_t most = (size_t)lab->options->max_builds;

	return (most == 0 || lab->builder.build_count < most) &&
	    clock_now_s() < lab->deadline_s;
}

/* `failed` is the fate to give if it does not build. */
static enum fate
provide(struct lab *lab, const struct candidate *c, bool is_afresh,
    const struct slot **slot, enum fate failed)
{
	struct builder *builder = &lab->builder;

	if ((*slot = builder_find(builder, &c->source, is_afresh)))
		return ANSWERED;
	if (!can_afford_build(lab)) {
		lab->is_spent = true;
		return OUT_OF_BUDGET;
	}
	show(lab, "building", c);
	if ((*slot = builder_build(builder, &c->source, is_afresh)))
		return ANSWERED;
	lab->failure.cause.length = lab->failure.log.length = 0;
	buffer_add_string(&lab->failure.cause, builder->failure);
	buffer_add(&lab->failure.log, buffer_span(&builder->log));
	return failed;
}

const struct slot *
lab_build(struct lab *lab, const struct candidate *candidate)
{
	const struct slot *slot;

	provide(lab, candidate, true, &slot, NEW_FAILS);
	return slot;
}

void
lab_favour(struct lab *lab, const struct candidate *candidate)
{
	builder_find(&lab->builder, &candidate->source, false);
}

static struct answer
measure_built(
    struct lab *lab, struct duel duel, const struct slot *const slots[SIDES])
{
	static const char *const verbs[] = { "measuring", "probing",
		"confirming" };
	char *old_dir =
	    slots[OLD] ? builder_dir(&lab->builder, slots[OLD]) : NULL;
	char *new_dir = builder_dir(&lab->builder, slots[NEW]);

	duel.dirs[OLD] = old_dir;
	duel.dirs[NEW] = new_dir;
	show(lab, verbs[duel.question->kind], duel.sides[NEW]);
	/* An unlucky copy of a program draws suspicion, so it is no witness. */
	if (duel.question->kind == ASK_CONFIRM || duel.question->is_second)
		for (size_t side = 0; side < SIDES; side++)
			if (slots[side])
				folder_renew_programs(slots[side]->dir);
	struct answer answer = duel_run(&duel);

	answer.took_shortcut |= !slots[NEW]->stamp.is_afresh;
	lab->is_spent |= answer.fate == OUT_OF_BUDGET;
	free(old_dir);
	free(new_dir);
	return answer;
}

/* Only a probe may be built over another build: it blames no one. */
static struct answer
measure(struct lab *lab, const struct duel *duel, bool is_afresh)
{
	const struct question *q = duel->question;
	const bool is_old_known =
	    q->kind == ASK_PROBE && !q->is_careful && lab->gauge.scale.is_exact;
	const struct slot *slots[SIDES] = { NULL, NULL };
	enum fate fate = ANSWERED;

	lab_favour(lab, duel->sides[NEW]);
	if (!is_old_known)
		fate = provide(
		    lab, duel->sides[OLD], true, &slots[OLD], OLD_FAILS);
	if (fate == ANSWERED)
		fate = provide(
		    lab, duel->sides[NEW], is_afresh, &slots[NEW], NEW_FAILS);
	if (fate != ANSWERED)
		return (struct answer){ .fate = fate };
	const struct answer answer = measure_built(lab, *duel, slots);

	return answer.fate == NEW_FAILS && !slots[NEW]->stamp.is_afresh
	    ? measure(lab, duel, true)
	    : answer;
}

/* The same question may be asked again, and then has a key of its own. */
static uint64_t
question_key(struct lab *lab, const struct duel *duel)
{
	uint64_t key = mix(lab->job_hash, duel->question->kind);
	const size_t known = lab->asked.count;

	for (size_t side = 0; side < SIDES; side++)
		key = mix(key, source_hash(&duel->sides[side]->source));
	while (dict_add(&lab->asked, DICT_KEY(key)) < known)
		key++;
	return key;
}

static struct answer
ask(struct lab *lab, const struct duel *duel)
{
	const struct question *q = duel->question;
	const uint64_t key = question_key(lab, duel);
	struct gauge *gauge = &lab->gauge;
	struct entry entry;

	if (journal_recall(&lab->journal, key, &entry, sizeof entry,
		gauge->track.count == 0 ? &gauge->track : NULL)) {
		gauge->scale = entry.scale;
		gauge->choices = entry.choices;
		return entry.answer;
	}
	memset(&entry, 0, sizeof entry);
	entry.answer = measure(lab, duel,
	    q->kind != ASK_PROBE || q->is_careful || q->is_afresh ||
		lab->options->is_clean);
	entry.scale = gauge->scale;
	entry.choices = gauge->choices;
	/* Ends that fail may be mended before the next call. */
	if (entry.answer.fate != OUT_OF_BUDGET && gauge->track.count > 0)
		journal_keep(
		    &lab->journal, key, DICT_KEY(entry), &gauge->track);
	return entry.answer;
}

/* Of several routes to a commit's level, the most precise counts. */
static void
place(struct candidate *c, const struct candidate *from, double level,
    double error)
{
	error = hypot(from->error, error);
	if (!isnan(from->level) &&
	    (isnan(c->level) || error < c->error ||
		(error == c->error && error > 0))) {
		c->level = from->level + level;
		c->error = error;
	}
}

struct answer
lab_compare(struct lab *lab, struct candidate *old, struct candidate *new,
    const struct question *question)
{
	lab->failure.cause.length = lab->failure.log.length = 0;
	lab->failure.is_of_both = false;
	const struct answer answer = ask(lab,
	    &(struct duel){ &lab->meter, lab->options, lab->job, &lab->gauge,
		question, { old, new }, .deadline_s = lab->deadline_s,
		.failure = &lab->failure });
	const struct weighing *w = &answer.weighing;

	old->has_failed |= answer.fate == OLD_FAILS;
	new->has_failed |= answer.fate == NEW_FAILS;
	if (answer.fate != ANSWERED)
		return answer;
	old->runs += answer.runs[OLD];
	new->runs += answer.runs[NEW];
	old->value = w->judgement.old_value;
	new->value = w->judgement.new_value;
	place(new, old, w->level, w->error);
	place(old, new, -w->level, w->error);
	return answer;
}

void
lab_parts(struct lab *lab, const struct candidate *c, struct strlist *parts)
{
	const uint64_t key = source_hash(&c->source);
	const struct slot *slot;
	char nothing;

	if (journal_recall(&lab->journal, key, &nothing, 0, parts) ||
	    !(slot = lab_build(lab, c)))
		return;
	journal_keep(&lab->journal, key, SPAN(""), &slot->notes);
	for (size_t i = 0; i < slot->notes.count; i++)
		strlist_add(parts, slot->notes.items[i]);
}

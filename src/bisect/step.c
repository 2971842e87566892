#include "step.h"

#include <stdlib.h>

#include "base/file.h"
#include "ends.h"
#include "git/revision.h"
#include "search.h"

enum { EXIT_GOOD = 0, EXIT_BAD = 1, EXIT_SKIP = 125 };

/* Git believes every answer: odds of about 20,000 to 1, or none at all. */
#define STEP_CERTAINTY 10.0

/* Empty if there is no such file. */
static struct buffer
read_state(const struct repository *repository, const char *name)
{
	char *path = path_from(repository->git_dir, name);
	struct buffer text = { 0 };

	read_file(path, &text);
	free(path);
	return text;
}

/* The log has a line like "# bad: [HASH] subject" for each mark. */
static char *
first_marked(struct span log, struct span term)
{
	char *start = xasprintf("# %.*s: [", SPAN_ARGS(term));
	struct span line, hash;
	char *commit = NULL;

	while (!commit && span_split(&log, '\n', &line))
		if (span_skip(&line, start) && span_split(&line, ']', &hash))
			commit = span_dup(hash);
	free(start);
	if (!commit)
		die("--step is for git bisect run, once a good and a bad "
		    "commit are marked");
	return commit;
}

void
step_add_job(struct jobs *jobs, const struct options *o)
{
	jobs_need_git(jobs);
	struct buffer log = read_state(jobs->origin, "BISECT_LOG");
	struct buffer terms = read_state(jobs->origin, "BISECT_TERMS");
	struct span rest = buffer_span(&terms), bad_term, good_term = SPAN("");

	span_split(&rest, '\n', &bad_term);
	span_split(&rest, '\n', &good_term);
	char *good = o->good ? xstrdup(o->good)
			     : first_marked(buffer_span(&log), good_term);
	char *bad = o->bad ? xstrdup(o->bad)
			   : first_marked(buffer_span(&log), bad_term);

	jobs_add_between(jobs, o, good, bad);
	buffer_free(&log);
	buffer_free(&terms);
	free(good);
	free(bad);
}

/* Each `git bisect start` writes this file anew. 0 if there is none. */
static uint64_t
bisection_id(const struct repository *repository)
{
	char *path = path_from(repository->git_dir, "BISECT_START");
	const int64_t time_ns = file_time_ns(path);

	free(path);
	return time_ns < 0 ? 0 : (uint64_t)time_ns;
}

/*
 * A merged branch may have left before the good end. It lacks what was gained
 * or lost since, so it is set against the commit where it left.
 */
static struct candidate *
yardstick(struct line *line, const struct candidate *c, struct line *fork)
{
	char *base =
	    revision_base(line->repository, line->items->commit, c->commit);
	struct candidate *old = base && strcmp(base, line->items->commit) != 0
	    ? line_add(fork, span_of(base), NULL, NULL)
	    : line->items;

	free(base);
	return old;
}

static int
exit_status(const struct answer *answer)
{
	if (answer->fate != ANSWERED || !answer->weighing.is_settled)
		return EXIT_SKIP;
	return answer->weighing.evidence > 0 ? EXIT_BAD : EXIT_GOOD;
}

/*
 * An unlucky copy of the commit's program makes it seem bad, and one of the old
 * side's makes it seem good. So it takes two copies that agree.
 */
static struct answer
ask_until_agreed(struct lab *lab, struct candidate *old, struct candidate *c,
    struct question question)
{
	bool was_said[] = { [EXIT_GOOD] = false, [EXIT_BAD] = false };

	for (;; question.is_second = true) {
		const struct answer answer =
		    lab_compare(lab, old, c, &question);
		const int status = exit_status(&answer);

		if (status == EXIT_SKIP || was_said[status])
			return answer;
		was_said[status] = true;
	}
}

/*
 * Halfway between the ends, the commits between two equal slowdowns would get
 * either answer by chance, and git would blame one of them. So a quarter of the
 * change is bad enough, where that is past the threshold.
 */
static struct question
question_for(const struct weighing *ends, double threshold)
{
	return (struct question){ ASK_PROBE,
		fmax(ends->level / 2, fmin(ends->level, 2 * threshold)),
		ends->error, STEP_CERTAINTY, .is_careful = true };
}

static void
say_failed(struct lab *lab, const struct candidate *c)
{
	notice("%.*s %s", BRIEF_NAME(c),
	    lab->failure.cause.length > 0 ? buffer_string(&lab->failure.cause)
					  : "has failed before");
	notice_tail(buffer_span(&lab->failure.log));
}

static int
judge_commit(struct lab *lab, struct candidate *old, struct candidate *c,
    const struct weighing *ends)
{
	const struct answer answer = ask_until_agreed(
	    lab, old, c, question_for(ends, lab->gauge.scale.threshold));
	const bool is_good_end = old == lab->job->line.items;
	const int status = exit_status(&answer);
	const char *word = status == EXIT_SKIP ? "unsure"
	    : status == EXIT_BAD	       ? "bad"
					       : "good";

	if (answer.fate == OUT_OF_BUDGET)
		die("the budget ran out before %.*s was judged", BRIEF_NAME(c));
	if (answer.fate != ANSWERED)
		say_failed(lab, answer.fate == OLD_FAILS ? old : c);
	else if (lab->options->seeks_failure)
		notice("%.*s is %s", BRIEF_NAME(c), word);
	else
		notice("%.*s is %s: %+.1f%% against %s", BRIEF_NAME(c), word,
		    scale_to_pct(&lab->gauge.scale, answer.weighing.level),
		    is_good_end ? "the good end" : "where its branch began");
	return answer.fate == OLD_FAILS && is_good_end ? EXIT_STEP_TROUBLE
						       : status;
}

int
step_run(struct options *options, struct jobs *jobs)
{
	const uint64_t id = bisection_id(jobs->origin);
	char *commit = revision_find(jobs->origin, "BISECT_HEAD");
	struct line current = { 0 }, fork = { 0 };
	struct lab lab;

	if (!commit)
		commit = revision_demand(jobs->origin, "HEAD");
	line_add(&current, span_of(commit), NULL, NULL);
	lab_open(&lab, options, jobs, id);
	const struct answer ends = ends_compare(&lab, jobs->items);
	const int status = is_worse(&ends)
	    ? judge_commit(&lab,
		  yardstick(&jobs->items->line, current.items, &fork),
		  current.items, &ends.weighing)
	    : EXIT_STEP_TROUBLE;

	if (ends.fate == OUT_OF_BUDGET)
		notice("the budget ran out before the ends were measured");
	lab_close(&lab, id == 0 || status == EXIT_STEP_TROUBLE);
	line_free(&current);
	line_free(&fork);
	free(commit);
	return status;
}

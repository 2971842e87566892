#include "ends.h"

#include <stdlib.h>

#include "search.h"

#define ORIGIN_HINT \
	"if it needs a file that git does not track, find it in $BENCH_ORIGIN"

static void
say_failed(const struct lab *lab, const struct line *line, enum fate fate)
{
	const struct failure *failure = &lab->failure;
	const struct span cause = buffer_span(&failure->cause);
	const struct candidate *end =
	    &line->items[fate == OLD_FAILS ? 0 : line->count - 1];
	const char *hint = "";

	if (failure->is_of_both)
		hint = "; nor does the bad one: " ORIGIN_HINT;
	else if (fate == NEW_FAILS && span_starts(cause, "does not run"))
		hint = "; --works finds the commit that broke it";
	notice("the %s end %.*s %.*s%s", fate == OLD_FAILS ? "good" : "bad",
	    BRIEF_NAME(end), SPAN_ARGS(cause), hint);
	notice_tail(buffer_span(&failure->log));
}

static void
say_unchanged(const struct lab *lab, const char *what, const struct weighing *w)
{
	const struct judgement *j = &w->judgement;

	if (lab->options->seeks_failure)
		notice("the command fails no more often at the bad end than at "
		       "the good");
	else if (j->verdict == VERDICT_BETTER)
		notice("%s is better at the bad end, by %+.3g%%; --better %s "
		       "finds out why",
		    what, j->change_pct,
		    j->change_pct < 0 ? "higher" : "lower");
	else if (j->verdict == VERDICT_SAME)
		notice("the ends do not differ: %s changes by %+.2g%%, and the "
		       "threshold is %g%%",
		    what, j->change_pct, j->threshold_pct);
	else
		notice(
		    "the ends cannot be told apart: %s changes by %+.2g%% to "
		    "%+.2g%%; allow more with --max-time and --max-runs",
		    what, j->least_pct, j->most_pct);
}

/*
 * Under --step no culprit is confirmed: if an unlucky copy made the change seem
 * large, every commit would seem good, and git would blame the bad end.
 */
static struct answer
measure_ends(struct lab *lab, struct line *line)
{
	struct candidate *bad = &line->items[line->count - 1];
	struct question question = { .kind = ASK_ENDS };
	const struct answer first =
	    lab_compare(lab, line->items, bad, &question);

	if (!lab->options->is_step || !is_worse(&first))
		return first;
	question.is_second = true;
	const struct answer second =
	    lab_compare(lab, line->items, bad, &question);

	return is_worse(&second) && second.weighing.level > first.weighing.level
	    ? first
	    : second;
}

struct answer
ends_compare(struct lab *lab, struct job *job)
{
	struct line *line = &job->line;

	lab_begin(lab, job);
	const struct answer ends = measure_ends(lab, line);

	if (ends.fate == OLD_FAILS || ends.fate == NEW_FAILS) {
		say_failed(lab, line, ends.fate);
		lab->has_trouble = true;
	}
	if (ends.fate != ANSWERED)
		return ends;
	char *const *track = lab->gauge.track.items;
	const char *name = *track[TRACK_NAME] ? track[TRACK_NAME] : job->name;
	char *what = name ? xasprintf("%s of '%s'", track[TRACK_METRIC], name)
			  : xstrdup(track[TRACK_METRIC]);

	if (!is_worse(&ends))
		say_unchanged(lab, what, &ends.weighing);
	else if (lab->gauge.choices > 1)
		notice(
		    "following %s, the worst of %zu benchmarks; --name picks "
		    "another",
		    what, lab->gauge.choices);
	free(what);
	return ends;
}

#include "gate.h"

#include "base/buffer.h"

struct tally {
	size_t verdicts[VERDICT_COUNT];
	size_t judged, lopsided;
	bool has_failing_geomean;
	const struct compared *worst; /* of the rows that fail */
};

/* A row with no figure has failed or gone, which outweighs any change. */
static double
weight(const struct compared *row)
{
	const double change_pct = row->judgement.change_pct;

	return isnan(change_pct) ? INFINITY : fabs(change_pct);
}

static struct tally
count_rows(const struct comparison *comparison, unsigned failing)
{
	const struct compared *rows = comparison->rows;
	struct tally tally = { 0 };

	for (size_t i = 0; i < comparison->count; i++) {
		const struct judgement *j = &rows[i].judgement;

		tally.verdicts[j->verdict]++;
		tally.judged += verdict_is_judged(j->verdict);
		tally.lopsided +=
		    j->verdict == VERDICT_UNSURE && j->is_lopsided;
		if (!(failing & 1u << j->verdict))
			continue;
		tally.has_failing_geomean |= rows[i].labels == NULL;
		if (!tally.worst || weight(&rows[i]) > weight(tally.worst))
			tally.worst = &rows[i];
	}
	return tally;
}

static void
add_counts(struct buffer *line, const struct tally *tally, unsigned verdicts)
{
	const char *separator = "";

	for (size_t v = 0; v < VERDICT_COUNT; v++) {
		if (verdicts & 1u << v && tally->verdicts[v] > 0) {
			buffer_printf(line, "%s%zu %s", separator,
			    tally->verdicts[v], verdict_names[v]);
			separator = ", ";
		}
	}
}

static void
add_failure(struct buffer *line, const struct tally *tally, unsigned failing)
{
	const struct compared *row = tally->worst;

	buffer_add_string(line, "gate failed: ");
	add_counts(line, tally, failing);
	if (tally->has_failing_geomean)
		buffer_add_string(line, ", counting geomeans");
	buffer_printf(line,
	    " (%.*s of '%.*s' in '%.*s': ", SPAN_BRIEF(span_of(row->metric)),
	    SPAN_BRIEF(span_of(row->name)), SPAN_BRIEF(span_of(row->new_side)));
	if (isnan(row->judgement.change_pct))
		buffer_printf(
		    line, "%s)", verdict_names[row->judgement.verdict]);
	else
		buffer_printf(line, "%+.*f%%)", weight(row) < 1 ? 3 : 1,
		    row->judgement.change_pct);
}

static void
add_doubt(struct buffer *line, const struct tally *tally)
{
	const size_t unsure = tally->verdicts[VERDICT_UNSURE];

	buffer_printf(line, "%s%zu %s unsure: %s", line->length ? "; " : "",
	    unsure, unsure == 1 ? "row is" : "rows are",
	    tally->lopsided > 0 ? "one side has slow runs that the median "
				  "hides; try --stat mean"
				: "more runs are needed");
}

static int
conclude(struct buffer *line, const struct tally *tally)
{
	if (line->length > 0)
		notice("%s", buffer_string(line));
	buffer_free(line);
	return tally->worst ? EXIT_FINDING : 0;
}

int
gate_comparison(const struct comparison *comparison, unsigned failing)
{
	const struct tally tally = count_rows(comparison, failing);
	struct buffer line = { 0 };

	if (tally.judged == 0 && tally.verdicts[VERDICT_FAILED] == 0) {
		add_counts(&line, &tally, ~0u);
		die("no row could be judged: %s", buffer_string(&line));
	}
	if (tally.worst)
		add_failure(&line, &tally, failing);
	if (tally.verdicts[VERDICT_UNSURE] > 0)
		add_doubt(&line, &tally);
	return conclude(&line, &tally);
}

/* A nightly job that has stopped measuring would else look like a quiet one. */
static void
add_blind_spots(struct buffer *line, const struct history *history)
{
	size_t count = 0;

	for (size_t i = 0; i < history->series_count; i++) {
		const struct series *series = &history->series[i];
		const struct history_point *last =
		    &series->points[series->point_count - 1];

		count += !series->is_geomean && last->is_gap &&
		    last->position + 1 == history->position_count;
	}
	if (count > 0)
		buffer_printf(line, "%sthe newest point is a gap in %zu series",
		    line->length ? "; " : "", count);
}

int
gate_history(const struct history *history, unsigned failing)
{
	const struct tally tally = count_rows(&history->steps, failing);
	struct buffer line = { 0 };

	if (history->blinding_column)
		die("the newest points cannot be judged: the column '%s' keeps "
		    "splitting them; --ignore %s pools over it",
		    history->blinding_column, history->blinding_column);
	if (tally.worst)
		add_failure(&line, &tally, failing);
	add_blind_spots(&line, history);
	return conclude(&line, &tally);
}

#include "options.h"

#include <limits.h>

#include "base/number.h"
#include "stats/partition.h"

enum {
	BASE = OPTION_LONG_ONLY,
	BY,
	IGNORE,
	METRIC,
	THRESHOLD,
	GEOMEAN_THRESHOLD,
	SHORT,
	STAT,
	CONFIDENCE,
	SERIES,
	RECENT,
	FAIL_ON,
	FORMAT,
	DETAIL
};

static const struct program program = {
	.name = "bench-cmp",
	.usage = "[options] [FILE...]\n--series COLUMN [options] [FILE...]",
	.summary = "Compare samples, and exit 1 if the new side is worse.",
};

static const struct option_spec specs[] = {
	{ BASE, "base", "NAME", "the old side (the first), or a baseline" },
	{ BY, "by", "COLUMN", "the column whose values are the sides" },
	{ IGNORE, "ignore", "COLUMN", "pool over this column" },
	{ METRIC, "metric", "LIST", "compare only these metrics" },
	{ THRESHOLD, "threshold", "[METRIC=]PCT",
	    "the smallest change that matters" },
	{ GEOMEAN_THRESHOLD, "geomean-threshold", "PCT",
	    "the same for the geomean" },
	{ SHORT, "short", "D", "do not judge times this short" },
	{ STAT, "stat", "STAT", "compare the median, mean or pNN (median)" },
	{ CONFIDENCE, "confidence", "PCT", "of tests and intervals (95)" },
	{ SERIES, "series", "COLUMN",
	    "find the steps in a history, by this column" },
	{ RECENT, "recent", "N", "keep only steps in the last N points" },
	{ FAIL_ON, "fail-on", "LIST",
	    "verdicts that fail (worse,failed,gone), or none" },
	{ 'q', "quiet", NULL, "show only the rows that fail" },
	{ FORMAT, "format", "FORMAT", "tsv, table, markdown, json or html" },
	{ DETAIL, "detail", NULL, "show each side's mean and median too" },
	{ 0 },
};

static void
read_statistic(struct rules *rules, const struct option_use *use)
{
	struct span text = span_of(use->value);
	double pct;

	if (span_is(text, "median")) {
		rules->statistic = STAT_MEDIAN;
	} else if (span_is(text, "mean")) {
		rules->statistic = STAT_MEAN;
	} else if (span_skip(&text, "p") && number_parse(text, &pct) &&
	    pct > 0 && pct < 100) {
		rules->statistic = STAT_QUANTILE;
		rules->quantile = pct / 100;
	} else {
		option_reject(
		    use, "expected median, mean or a percentile such as p90");
	}
}

static unsigned
read_verdicts(const struct option_use *use)
{
	struct strlist words = { 0 };
	unsigned verdicts = 0;

	if (strcmp(use->value, "none") == 0)
		return 0;
	strlist_add_items(&words, use->value);
	if (words.count == 0)
		option_reject(use, "expected verdicts, or none");
	for (size_t i = 0; i < words.count; i++)
		verdicts |= 1u << option_choice(&(struct option_use){ use->id,
						    use->name, words.items[i] },
				verdict_names);
	strlist_free(&words);
	return verdicts;
}

static void
apply(void *target, const struct option_use *use)
{
	struct options *o = target;

	switch (use->id) {
	case BASE:
		o->comparison.base = use->value;
		break;
	case BY:
		o->by = use->value;
		break;
	case IGNORE:
		dataset_ignore(&o->dataset, use);
		break;
	case METRIC:
		strlist_add_items(&o->dataset.metrics, use->value);
		break;
	case THRESHOLD:
		comparison_add_threshold(&o->comparison, use);
		break;
	case GEOMEAN_THRESHOLD:
		o->comparison.geomean_threshold_pct = option_percent(use);
		break;
	case SHORT:
		o->comparison.short_s = option_duration_s(use);
		break;
	case STAT:
		read_statistic(&o->comparison.rules, use);
		break;
	case CONFIDENCE:
		o->comparison.rules.confidence = option_confidence(use);
		break;
	case SERIES:
		o->dataset.series_column = use->value;
		break;
	case RECENT:
		o->recent = (size_t)option_integer(use, LASTING, INT_MAX);
		break;
	case DETAIL:
		o->view.detail = true;
		break;
	case FAIL_ON:
		o->failing_verdicts = read_verdicts(use);
		break;
	case 'q':
		o->quiet = true;
		break;
	case FORMAT:
		o->view.format = format_from_option(use);
		break;
	}
}

static void
refuse_conflicts(const struct options *o)
{
	const char *series = o->dataset.series_column;

	if (o->recent && !series)
		die("--recent needs --series");
	if (series && o->view.detail)
		die("--detail compares two sides, so cannot go with --series");
	if (series && o->by && span_is_nocase(span_of(o->by), series))
		die("--by and --series cannot name the same column");
}

void
options_read(struct options *o, int argc, char *argv[])
{
	*o = (struct options){ .comparison = COMPARISON_OPTIONS_INIT,
		.view.format = format_default(),
		.failing_verdicts = 1u << VERDICT_WORSE | 1u << VERDICT_FAILED |
		    1u << VERDICT_GONE };
	const struct option_group group = { specs, apply, o };
	const int first = options_parse(&program, &group, 1, argc, argv);

	o->paths = argv + first;
	o->path_count = (size_t)(argc - first);
	refuse_conflicts(o);
	o->dataset.takes_aborted = o->dataset.series_column != NULL;
	o->dataset.inputs_split =
	    !o->dataset.series_column && !o->by && o->path_count > 1;
	if (o->by && !span_is_nocase(span_of(o->by), "variant"))
		o->dataset.side_column = o->by;
	/* The baseline must still be told from the variants that are pooled. */
	else if (o->dataset.series_column && o->comparison.base &&
	    strlist_has(&o->dataset.ignored, "variant"))
		o->dataset.side_column = "variant";
	if (o->quiet)
		o->view.hidden_verdicts = ~o->failing_verdicts;
}

void
options_free(struct options *o)
{
	dataset_options_free(&o->dataset);
	comparison_options_free(&o->comparison);
}

#include "options.h"

#include <stdlib.h>

#include "base/number.h"

enum {
	OPTION_CONFIDENCE = OPTION_LONG_ONLY,
	OPTION_IGNORE,
	OPTION_QUANTILES,
	OPTION_FORMAT,
	OPTION_METRIC
};

static const struct program program = {
	.name = "bench-stat",
	.usage = "[options] [FILE...]",
	.summary = "Summarise samples: a row for each benchmark, variant and "
		   "metric.",
};

static const struct option_spec specs[] = {
	{ OPTION_FORMAT, "format", "FORMAT",
	    "tsv, table, markdown, json, html, or an export" },
	{ OPTION_QUANTILES, "quantiles", "LIST",
	    "add these percentiles, such as 90,99" },
	{ OPTION_CONFIDENCE, "confidence", "PCT", "of the intervals (95)" },
	{ OPTION_METRIC, "metric", "LIST", "summarise only these metrics" },
	{ OPTION_IGNORE, "ignore", "COLUMN",
	    "pool rows that differ only in this column" },
	{ 0 },
};

static void
add_quantile(struct summary_view *view, double pct)
{
	for (size_t i = 0; i < view->quantile_count; i++)
		if (view->quantiles_pct[i] == pct)
			return;
	APPEND(view->quantiles_pct, view->quantile_count, pct);
}

static void
add_quantiles(struct summary_view *view, const struct option_use *use)
{
	struct span rest = span_of(use->value), item;
	double pct;

	while (span_split(&rest, ',', &item)) {
		item = span_trim(item);
		span_skip(&item, "p");
		if (!number_parse(item, &pct) || pct < 0 || pct > 100)
			option_reject(use,
			    "expected percentages from 0 to 100, "
			    "such as 90,99");
		add_quantile(view, pct);
	}
}

static void
choose_format(struct options *options, const struct option_use *use)
{
	static const char *const names[] = { FORMAT_NAMES, EXPORT_NAMES, NULL };
	const int choice = option_choice(use, names);

	options->exports = choice > FORMAT_HTML;
	if (options->exports)
		options->export = (enum export)(choice - FORMAT_HTML - 1);
	else
		options->view.format = (enum format)choice;
}

static void
apply(void *target, const struct option_use *use)
{
	struct options *options = target;

	switch (use->id) {
	case OPTION_FORMAT:
		choose_format(options, use);
		break;
	case OPTION_QUANTILES:
		add_quantiles(&options->view, use);
		break;
	case OPTION_CONFIDENCE:
		options->view.confidence = option_confidence(use);
		break;
	case OPTION_METRIC:
		strlist_add_items(&options->dataset.metrics, use->value);
		break;
	case OPTION_IGNORE:
		dataset_ignore(&options->dataset, use);
		break;
	}
}

void
options_read(struct options *options, int argc, char *argv[])
{
	const struct option_group group = { specs, apply, options };

	*options = (struct options){
		.dataset = { .provenance_splits = true, .takes_aborted = true },
		.view = { .format = format_default(), .confidence = 0.95 },
	};
	const int first = options_parse(&program, &group, 1, argc, argv);

	options->paths = argv + first;
	options->path_count = (size_t)(argc - first);
}

void
options_free(struct options *options)
{
	dataset_options_free(&options->dataset);
	free(options->view.quantiles_pct);
}

/* bench-stat's rows. */
#include "report/views.h"

#include "analysis/summary.h"
#include "base/number.h"
#include "report/columns.h"

struct source {
	const struct summary_view *view;
	struct summarizer summarizer;
	struct columns columns;
};

static const struct column fixed_columns[] = {
	{ "name", KIND_TEXT },
	{ "variant", KIND_TEXT },
	{ "metric", KIND_TEXT },
	{ "unit", KIND_TEXT },
	{ "n", KIND_VALUE },
	{ "failed", KIND_VALUE },
	{ "mean", KIND_VALUE },
	{ "mean_low", KIND_VALUE },
	{ "mean_high", KIND_VALUE },
	{ "sd", KIND_ESTIMATE },
	{ "median", KIND_VALUE },
	{ "median_low", KIND_VALUE },
	{ "median_high", KIND_VALUE },
	{ "min", KIND_VALUE },
	{ "max", KIND_VALUE },
	{ "mad", KIND_ESTIMATE },
	{ "outliers", KIND_VALUE },
	{ "clean_mean", KIND_VALUE },
	{ "notes", KIND_TEXT },
};

static void
fill(void *context, size_t row, union cell *cells)
{
	struct source *source = context;
	const struct group *group = &source->summarizer.data->groups[row];
	const struct summary s = summarize(&source->summarizer, group);
	const double numbers[] = { s.n, s.failed, s.mean, s.mean_interval.low,
		s.mean_interval.high, s.sd, s.median, s.median_interval.low,
		s.median_interval.high, s.min, s.max, s.mad, s.outliers,
		s.clean_mean };
	union cell *cell = cells;

	cell++->text = group->name;
	cell++->text = group->variant;
	cell++->text = group->metric;
	cell++->text = group->unit;
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		cell++->number = numbers[i];
	cell++->text = summary_notes(s.notes);
	for (size_t i = 0; i < source->view->quantile_count; i++)
		cell++->number =
		    summary_percentile(&s, source->view->quantiles_pct[i]);
	columns_fill_labels(&source->columns, group->labels, cells);
}

static void
add_quantile_column(struct columns *columns, double pct)
{
	char name[1 + NUMBER_SIZE] = "p";

	number_format(name + 1, pct, FULL_DIGITS);
	columns_add(columns, &(struct column){ name, KIND_VALUE }, 1);
}

void
summary_table_write(const struct dataset *data, const struct summary_view *view)
{
	struct source source = { view,
		.summarizer = {
		    .data = data, .confidence = view->confidence } };

	columns_add(&source.columns, fixed_columns, COUNT_OF(fixed_columns));
	for (size_t i = 0; i < view->quantile_count; i++)
		add_quantile_column(&source.columns, view->quantiles_pct[i]);
	columns_add_labels(&source.columns, data);
	table_write(&(struct table){ source.columns.items, source.columns.count,
			data->group_count, fill, &source },
	    view->format);
	columns_free(&source.columns);
	summarizer_free(&source.summarizer);
}

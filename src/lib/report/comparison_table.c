/* bench-cmp's rows. */
#include "report/views.h"

#include "analysis/detail.h"
#include "report/columns.h"

struct source {
	const struct selection *shown;
	struct summarizer summarizer;
	struct columns columns;
	struct buffer notes;
};

static const struct column fixed_columns[] = {
	{ "name", KIND_TEXT },
	{ "metric", KIND_TEXT },
	{ "unit", KIND_TEXT },
	{ "old", KIND_TEXT },
	{ "new", KIND_TEXT },
	{ "old_n", KIND_VALUE },
	{ "new_n", KIND_VALUE },
	{ "old_value", KIND_VALUE },
	{ "new_value", KIND_VALUE },
	{ "change", KIND_ESTIMATE },
	{ "low", KIND_ESTIMATE },
	{ "high", KIND_ESTIMATE },
	{ "p", KIND_ESTIMATE },
	{ "method", KIND_TEXT },
	{ "threshold", KIND_ESTIMATE },
	{ "verdict", KIND_TEXT },
	{ "notes", KIND_TEXT },
};

static const struct column detail_columns[] = {
	{ "old_failed", KIND_VALUE },
	{ "old_mean", KIND_VALUE },
	{ "old_mean_low", KIND_VALUE },
	{ "old_mean_high", KIND_VALUE },
	{ "old_outliers", KIND_VALUE },
	{ "old_clean_mean", KIND_VALUE },
	{ "old_median", KIND_VALUE },
	{ "new_failed", KIND_VALUE },
	{ "new_mean", KIND_VALUE },
	{ "new_mean_low", KIND_VALUE },
	{ "new_mean_high", KIND_VALUE },
	{ "new_outliers", KIND_VALUE },
	{ "new_clean_mean", KIND_VALUE },
	{ "new_median", KIND_VALUE },
	{ "mean_change", KIND_ESTIMATE },
	{ "clean_change", KIND_ESTIMATE },
};

static void
note_failures(struct buffer *notes, const char *side, size_t failed, size_t n)
{
	if (failed > 0)
		buffer_printf(notes, "%s%s: %zu/%zu failed",
		    notes->length > 0 ? "; " : "", side, failed, failed + n);
}

const char *
comparison_notes(struct buffer *notes, const struct judgement *j)
{
	notes->length = 0;
	note_failures(notes, "old", j->old_failed, j->old_n);
	note_failures(notes, "new", j->new_failed, j->new_n);
	if (j->is_lopsided)
		buffer_printf(notes, "%sslow runs on one side",
		    notes->length > 0 ? "; " : "");
	return buffer_string(notes);
}

static union cell *
fill_side(union cell *cell, const struct group *group, const struct summary *s)
{
	const double numbers[] = { s->failed, s->mean, s->mean_interval.low,
		s->mean_interval.high, s->outliers, s->clean_mean, s->median };

	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		cell++->number = group ? numbers[i] : NAN;
	return cell;
}

static union cell *
fill_detail(union cell *cell, struct source *source, const struct compared *row)
{
	const struct detail detail = detail_of(&source->summarizer, row);

	cell = fill_side(cell, row->old, &detail.old);
	cell = fill_side(cell, row->new, &detail.new);
	cell++->number = detail.mean_change_pct;
	cell++->number = detail.clean_change_pct;
	return cell;
}

static void
fill(void *context, size_t index, union cell *cells)
{
	struct source *source = context;
	const struct compared *row = source->shown->rows[index];
	const struct judgement *j = &row->judgement;
	const double numbers[] = { j->old_n, j->new_n, j->old_value,
		j->new_value, j->change_pct, j->low_pct, j->high_pct, j->p };
	union cell *cell = cells;

	cell++->text = row->name;
	cell++->text = row->metric;
	cell++->text = row->unit;
	cell++->text = row->old_side;
	cell++->text = row->new_side;
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		cell++->number = numbers[i];
	cell++->text = method_names[j->method];
	cell++->number = j->threshold_pct;
	cell++->text = verdict_names[j->verdict];
	cell++->text = comparison_notes(&source->notes, j);
	if (source->shown->view->detail)
		cell = fill_detail(cell, source, row);
	if (source->shown->comparison->has_variants)
		cell->text = row->variant;
	columns_fill_labels(&source->columns, row->labels, cells);
}

void
comparison_table_write(const struct selection *shown)
{
	const struct comparison *comparison = shown->comparison;
	struct source source = { shown,
		.summarizer = comparison_summarizer(comparison) };
	struct columns *columns = &source.columns;

	columns_add(columns, fixed_columns, COUNT_OF(fixed_columns));
	if (shown->view->detail)
		columns_add(columns, detail_columns, COUNT_OF(detail_columns));
	if (comparison->has_variants)
		columns_add(
		    columns, &(struct column){ "variant", KIND_TEXT }, 1);
	columns_add_labels(columns, comparison->data);
	table_write(&(struct table){ columns->items, columns->count,
			shown->count, fill, &source },
	    shown->view->format);
	columns_free(columns);
	buffer_free(&source.notes);
	summarizer_free(&source.summarizer);
}

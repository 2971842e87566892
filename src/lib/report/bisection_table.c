/* bench-bisect's rows. */
#include "report/views.h"

#include "base/memory.h"

static const struct column finding_columns[] = {
	{ "commit", KIND_TEXT },
	{ "parent", KIND_TEXT },
	{ "name", KIND_TEXT },
	{ "metric", KIND_TEXT },
	{ "change", KIND_ESTIMATE },
	{ "low", KIND_ESTIMATE },
	{ "high", KIND_ESTIMATE },
	{ "p", KIND_ESTIMATE },
	{ "verdict", KIND_TEXT },
	{ "subject", KIND_TEXT },
	{ "repository", KIND_TEXT },
};

static const struct column trail_columns[] = {
	{ "position", KIND_VALUE },
	{ "commit", KIND_TEXT },
	{ "name", KIND_TEXT },
	{ "metric", KIND_TEXT },
	{ "runs", KIND_VALUE },
	{ "value", KIND_VALUE },
	{ "unit", KIND_TEXT },
	{ "change", KIND_ESTIMATE },
	{ "low", KIND_ESTIMATE },
	{ "high", KIND_ESTIMATE },
	{ "state", KIND_TEXT },
	{ "subject", KIND_TEXT },
	{ "repository", KIND_TEXT },
};

const char *const trail_state_names[] = { "good", "bad", "unsure", "skipped",
	"works", "broken" };

static union cell *
fill_change(union cell *cell, const struct change *change)
{
	cell++->number = change->pct;
	cell++->number = change->low_pct;
	cell++->number = change->high_pct;
	return cell;
}

static void
fill_finding(void *source, size_t row, union cell *cell)
{
	const struct bisection *bisection = source;

	for (; row >= bisection->finding_count; bisection = bisection->next)
		row -= bisection->finding_count;
	const struct finding *finding = &bisection->findings[row];

	cell++->text = finding->commit;
	cell++->text = finding->parent;
	cell++->text = bisection->name;
	cell++->text = bisection->metric;
	cell = fill_change(cell, &finding->change);
	cell++->number = finding->p;
	cell++->text = finding->is_range ? "range" : "culprit";
	cell++->text = finding->subject;
	cell->text = finding->repository;
}

static void
fill_trail(void *source, size_t row, union cell *cell)
{
	const struct bisection *bisection = source;

	for (; row >= bisection->trail_count; bisection = bisection->next)
		row -= bisection->trail_count;
	const struct trail_entry *entry = &bisection->trail[row];

	cell++->number = entry->position;
	cell++->text = entry->commit;
	cell++->text = bisection->name;
	cell++->text = bisection->metric;
	cell++->number = entry->runs;
	cell++->number = entry->value;
	cell++->text = bisection->unit;
	cell = fill_change(cell, &entry->change);
	cell++->text = trail_state_names[entry->state];
	cell++->text = entry->subject;
	cell->text = entry->repository;
}

void
bisection_table_write(
    const struct bisection *bisection, const struct bisection_view *view)
{
	struct bisection source = *bisection;
	size_t finding_count = 0, trail_count = 0;

	for (; bisection; bisection = bisection->next) {
		finding_count += bisection->finding_count;
		trail_count += bisection->trail_count;
	}
	const struct table findings = { finding_columns,
		COUNT_OF(finding_columns), finding_count, fill_finding,
		&source };
	const struct table trail = { trail_columns, COUNT_OF(trail_columns),
		trail_count, fill_trail, &source };

	table_write(view->trail ? &trail : &findings, view->format);
}

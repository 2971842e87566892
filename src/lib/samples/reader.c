/*
 * Rows into a dataset. Most cells repeat from row to row, so their bytes are
 * looked up as they stand, and only a new combination is interpreted.
 */
#include "samples/dataset.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "samples/layout.h"
#include "samples/store.h"
#include "samples/unit.h"

#define NO_GROUP UINT32_MAX

/* What a row's cells mean, apart from its value, run and origin. */
struct meaning {
	uint32_t group; /* NO_GROUP if the row is left out */
	enum status status;
	uint32_t next; /* what followed it last time, and may again */
	struct unit unit;
};

struct reader {
	struct dataset *data;
	struct tsv table;
	size_t header_count, row_count;
	struct layout layout;
	struct dict seen_groups, seen_origins;
	struct meaning *meanings; /* parallel to seen_groups */
	uint32_t *origins;	  /* parallel to seen_origins */
	size_t meaning_count, origin_count;
	size_t last_kind, last_from; /* the row before's place in each */
	const char **label_values;
	const char *unit_text; /* the last one converted, and its unit */
	struct unit unit;
};

static const struct tsv_kind samples_kind = { .required = "value",
	.hint = "bench-parse reads other formats",
	.takes_numbers = true };

static struct span
cell(const struct reader *r, size_t column)
{
	return column == NO_COLUMN ? SPAN("") : tsv_cell(&r->table, column);
}

static struct span
sample_cell(const struct reader *r, enum sample_column column)
{
	return cell(r, r->layout.sample[column]);
}

static const char *
text_or(struct reader *r, size_t column, const char *absent)
{
	const struct span text = cell(r, column);

	return store_text(r->data, text.length > 0 ? text : span_of(absent));
}

static _Noreturn void
stop(struct reader *r)
{
	die("%s", r->table.in.fault);
}

static _Noreturn void
reject_cell(struct reader *r, enum sample_column column, const char *expected)
{
	lines_fail(&r->table.in, "expected %s in column '%s', found '%.*s'",
	    expected, sample_column_names[column],
	    SPAN_BRIEF(sample_cell(r, column)));
	stop(r);
}

static enum better
read_better(struct reader *r)
{
	const struct span text = sample_cell(r, COLUMN_BETTER);
	const enum better better = better_of(text);

	if (better == BETTER_UNSTATED && text.length > 0)
		reject_cell(r, COLUMN_BETTER, "lower or higher");
	return better;
}

static struct group
read_group(struct reader *r)
{
	const struct layout *layout = &r->layout;
	const uint32_t input = (uint32_t)r->data->input_count - 1;
	const char *unit = text_or(r, layout->sample[COLUMN_UNIT], "");
	const bool is_pooled =
	    strlist_has(&r->data->options->ignored, "variant");

	if (unit != r->unit_text) {
		r->unit_text = unit;
		r->unit = unit_find(span_of(unit));
		r->unit.base.data = store_text(r->data, r->unit.base);
	}
	for (size_t i = 0; i < layout->label_count; i++)
		r->label_values[layout->labels[i].label] =
		    text_or(r, layout->labels[i].column, "");
	return (struct group){
		.name = text_or(r, layout->sample[COLUMN_NAME], "bench"),
		.variant = text_or(r, layout->sample[COLUMN_VARIANT],
		    is_pooled ? "all" : r->data->inputs[input]),
		.metric = text_or(r, layout->sample[COLUMN_METRIC], "value"),
		.side = text_or(r, layout->side, ""),
		.labels = store_labels(r->data, r->label_values),
		.unit = r->unit.base.data,
		.better = better_resolve(read_better(r), r->unit.base),
		.input = input,
		.has_variant = sample_cell(r, COLUMN_VARIANT).length > 0,
	};
}

/* A failed run need not know its unit, so only good rows decide. */
static void
agree_on_unit(struct reader *r, struct group *group, const struct group *row)
{
	if (!group->has_value) {
		group->has_value = true;
		group->unit = row->unit;
		group->better = row->better;
	}
	if (group->unit != row->unit)
		lines_fail(&r->table.in,
		    "unit '%s' cannot be converted to '%s', which '%s' of '%s' "
		    "had before",
		    row->unit, group->unit, group->metric, group->name);
	else if (group->better != row->better)
		lines_fail(&r->table.in,
		    "column 'better' contradicts earlier rows for '%s' of '%s'",
		    group->metric, group->name);
	if (r->table.in.fault)
		stop(r);
}

/* An empty status means ok, which a cut must not make of `aborted`. */
static bool
is_cut_before_status(const struct reader *r)
{
	return r->table.in.unterminated &&
	    r->layout.sample[COLUMN_STATUS] == r->table.width - 1 &&
	    sample_cell(r, COLUMN_STATUS).length == 0;
}

static struct meaning
interpret(struct reader *r)
{
	const struct strlist *metrics = &r->data->options->metrics;
	const enum status status = status_of(sample_cell(r, COLUMN_STATUS));
	const struct group row = read_group(r);
	struct meaning meaning = { NO_GROUP, status, UINT32_MAX, r->unit };

	if (status == STATUS_UNKNOWN || is_cut_before_status(r))
		reject_cell(r, COLUMN_STATUS,
		    "ok, exit:N, signal:NAME, timeout, failed, skipped or "
		    "aborted");
	/* A run that failed before it named its metrics failed for them all. */
	if (status == STATUS_ABORTED ||
	    (metrics->count > 0 && !strlist_has(metrics, row.metric) &&
		!(status == STATUS_FAILED && row.unit == r->data->empty)))
		return meaning;
	meaning.group = store_group(r->data, &row);
	if (status == STATUS_OK)
		agree_on_unit(r, &r->data->groups[meaning.group], &row);
	return meaning;
}

static uint32_t
read_origin(struct reader *r)
{
	struct origin origin = {
		.batch = text_or(r, r->layout.sample[COLUMN_BATCH], ""),
		.step = text_or(r, r->layout.step, ""),
	};

	for (size_t i = 0; i < PROVENANCE_COUNT; i++)
		origin.from[i] = text_or(r, r->layout.from[i], "");
	return store_origin(r->data, &origin);
}

/* Each stretch takes its tab along, so that no two keys run together. */
static inline size_t
look_up(const struct reader *r, struct dict *seen, const struct stretches *key,
    size_t guess)
{
	const struct span *cells = r->table.cells;

	for (size_t i = 0; i < key->count; i++)
		key->parts[i] = span_between(cells[key->items[i].first].data,
		    span_end(cells[key->items[i].last]) + 1);
	return dict_key_is(seen, guess, key->parts, key->count)
	    ? guess
	    : dict_add_parts(seen, key->parts, key->count);
}

static inline double
read_number(struct reader *r, enum sample_column column, const char *expected)
{
	double number;

	if (!number_parse(r->table.cells[r->layout.sample[column]], &number) &&
	    !number_parse(sample_cell(r, column), &number))
		reject_cell(r, column, expected);
	return number;
}

/* One more than the cell says, so that runs may count from 0. */
static inline uint32_t
read_run(struct reader *r)
{
	const size_t column = r->layout.sample[COLUMN_RUN];

	if (column == NO_COLUMN ||
	    (!is_digit(r->table.cells[column].data[0]) &&
		cell(r, column).length == 0))
		return 0;
	const double run = read_number(r, COLUMN_RUN, "a whole number");

	if (run < 0 || run > MAX_RUN || run != (uint32_t)run)
		reject_cell(r, COLUMN_RUN, "a whole number");
	return (uint32_t)run + 1;
}

static inline double
read_value(struct reader *r, const struct meaning *meaning)
{
	if (meaning->status != STATUS_OK)
		return NAN;
	const double value = unit_convert(
	    &meaning->unit, read_number(r, COLUMN_VALUE, "a number"));

	if (fabs(value) > MAX_VALUE)
		reject_cell(r, COLUMN_VALUE, "a number under 1e150");
	return value;
}

static void
take_aborted(struct reader *r, uint32_t origin)
{
	r->data->origins[origin].is_aborted = true;
	r->data->aborted_count++;
	if (r->data->options->takes_aborted)
		return;
	lines_fail(&r->table.in,
	    "'%.*s' was aborted, so the input is not whole",
	    SPAN_BRIEF(sample_cell(r, COLUMN_NAME)));
	stop(r);
}

static void
read_row(struct reader *r)
{
	const size_t kind = look_up(r, &r->seen_groups, &r->layout.group_cells,
	    r->meanings ? r->meanings[r->last_kind].next : DICT_ABSENT);
	const size_t from =
	    look_up(r, &r->seen_origins, &r->layout.origin_cells, r->last_from);

	if (kind >= r->meaning_count)
		APPEND(r->meanings, r->meaning_count, interpret(r));
	if (from >= r->origin_count)
		APPEND(r->origins, r->origin_count, read_origin(r));
	assert(r->meanings && r->origins);
	const struct meaning *meaning = &r->meanings[kind];
	const struct point point = { read_value(r, meaning), r->origins[from],
		read_run(r) };

	r->meanings[r->last_kind].next = (uint32_t)kind;
	r->last_kind = kind;
	r->last_from = from;
	r->row_count++;
	if (meaning->status == STATUS_ABORTED)
		take_aborted(r, point.origin);
	else if (meaning->group != NO_GROUP &&
	    meaning->status != STATUS_SKIPPED)
		store_point(r->data, &r->data->groups[meaning->group], point);
}

static void
forget_header(struct reader *r)
{
	layout_free(&r->layout);
	dict_free(&r->seen_groups);
	dict_free(&r->seen_origins);
	free(r->meanings);
	free(r->origins);
	free(r->label_values);
	r->meanings = NULL;
	r->origins = NULL;
	r->meaning_count = r->origin_count = r->last_kind = 0;
}

static void
follow_header(struct reader *r)
{
	forget_header(r);
	r->header_count = r->table.header_count;
	layout_init(&r->layout, &r->table, r->data);
	r->label_values = xmalloc(r->data->label_count, sizeof(char *));
	for (size_t i = 0; i < r->data->label_count; i++)
		r->label_values[i] = r->data->empty;
}

void
dataset_read(struct dataset *data, const struct lines *in)
{
	struct reader r = { .data = data };
	const size_t path_size = strlen(in->path) + 1;

	tsv_open(&r.table, in, &samples_kind);
	/* Not interned: a path that is given twice is two inputs. */
	APPEND(data->inputs, data->input_count,
	    memcpy(arena_alloc(&data->points, path_size), in->path, path_size));
	while (tsv_next(&r.table)) {
		if (r.header_count != r.table.header_count)
			follow_header(&r);
		read_row(&r);
	}
	forget_header(&r);
	tsv_close(&r.table);
	if (r.row_count == 0)
		die("%s: no samples", in->path);
}

/* A misspelt metric must not leave a gate with less to check. */
static void
refuse_absent_metrics(const struct dataset *data)
{
	const struct strlist *metrics = &data->options->metrics;

	for (size_t i = 0; i < metrics->count; i++)
		if (!dataset_has_metric(data, metrics->items[i]))
			die("no samples of the metric '%s'", metrics->items[i]);
}

void
dataset_read_paths(struct dataset *data, char *const paths[], size_t count)
{
	for (size_t i = 0; i == 0 || i < count; i++) {
		struct lines in;

		lines_open(&in, count > 0 ? paths[i] : "-");
		dataset_read(data, &in);
	}
	refuse_absent_metrics(data);
}

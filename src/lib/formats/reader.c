#include "formats/reader.h"

#include <math.h>
#include <stdlib.h>

#include "formats/scan.h"
#include "samples/dataset.h"

/* Past so many, runs go on from the highest number, and memory stays level. */
enum { MAX_BENCHMARKS_COUNTED = 1 << 16 };

void
reader_init(struct reader *reader)
{
	reader->labels =
	    xmalloc(reader->label_names->count, sizeof *reader->labels);
	reader_forget(reader);
}

void
reader_forget(struct reader *reader)
{
	for (size_t i = 0; i < reader->label_names->count; i++)
		reader->labels[i] = SPAN("");
	reader->sample = (struct sample){ .name = SPAN(""),
		.variant = SPAN(""),
		.batch = SPAN(""),
		.labels = reader->labels };
}

void
reader_free(struct reader *reader)
{
	buffer_free(&reader->previous);
	buffer_free(&reader->command);
	buffer_free(&reader->stray_labels);
	buffer_free(&reader->key);
	dict_free(&reader->benchmarks);
	free(reader->run_counts);
	free(reader->labels);
}

void
reader_label(struct reader *reader, const char *key, struct span value)
{
	const size_t column = dict_find(reader->label_names, span_of(key));

	if (column != DICT_ABSENT)
		reader->labels[column] = value;
	else if (value.length > 0 && !label_is_provenance(key))
		buffer_printf(
		    &reader->stray_labels, "/%s=%.*s", key, SPAN_ARGS(value));
}

static void
find_benchmark(struct reader *reader, struct span key)
{
	struct dict *known = &reader->benchmarks;

	if (known->count > 0 && span_equal(key, known->keys[reader->benchmark]))
		return;
	if (known->count == MAX_BENCHMARKS_COUNTED) {
		dict_free(known);
		reader->first_run = reader->top_run;
	}
	size_t count = known->count;

	reader->benchmark = dict_add(known, key);
	if (reader->benchmark == count)
		APPEND(reader->run_counts, count, reader->first_run);
}

static inline void
add_key_part(struct buffer *key, struct span part)
{
	buffer_add_char(key, '\n');
	buffer_add(key, part);
}

void
reader_start_metric(struct reader *reader, struct span suite, struct span name,
    struct span metric)
{
	struct sample *sample = &reader->sample;
	struct buffer *key = &reader->key;

	buffer_set(key, name);
	buffer_add(key, buffer_span(&reader->stray_labels));
	reader->stray_labels.length = 0;
	const size_t name_length = key->length;

	add_key_part(key, suite);
	add_key_part(key, metric);
	add_key_part(key, sample->variant);
	for (size_t i = 1; i < reader->label_names->count; i++)
		add_key_part(key, reader->labels[i]);
	sample->name = (struct span){ key->data, name_length };
	reader->labels[0] =
	    (struct span){ key->data + name_length + 1, suite.length };
	find_benchmark(reader, buffer_span(key));
	sample->run = ++reader->run_counts[reader->benchmark];
	if (sample->run > reader->top_run)
		reader->top_run = sample->run;
}

void
reader_start(struct reader *reader, struct span suite, struct span name)
{
	reader_start_metric(reader, suite, name, SPAN(""));
}

/* unit_find() is too slow to call for every value. */
static struct unit
find_unit(struct reader *reader, struct span text)
{
	const size_t room = COUNT_OF(reader->units);
	struct known_unit *known = reader->units;

	for (size_t i = 0; i < reader->unit_count && i < room; i++, known++)
		if (span_equal(
			text, (struct span){ known->text, known->length }))
			return known->unit;
	if (text.length == 0 || text.length > sizeof known->text)
		return unit_find(text);
	known = &reader->units[reader->unit_count++ % room];
	memcpy(known->text, text.data, text.length);
	known->length = text.length;
	known->unit = unit_find((struct span){ known->text, text.length });
	return known->unit;
}

static struct span
metric_for(const struct reader *reader, struct span base_unit)
{
	if (reader->options->metric)
		return span_of(reader->options->metric);
	if (span_is(base_unit, "s"))
		return SPAN("time");
	return span_is(base_unit, "ops/s") ? SPAN("throughput") : SPAN("value");
}

/* Rates in other words than the "/s" that all readers of rows know. */
static bool
is_rate(struct span metric, struct span unit)
{
	struct span text = unit.length > 0 ? unit : metric;

	if (span_is(metric, "throughput"))
		return true;
	if (text.length <= strlen("rps"))
		return text.length > 1 &&
		    is_among(text, "|rps|qps|tps|fps|Hz|");
	return (scan_suffix(&text, "s") || scan_suffix(&text, "sec") ||
		   scan_suffix(&text, "second")) &&
	    (span_ends(text, "/") || span_ends(text, "_per_") ||
		span_ends(text, " per "));
}

/* The sample has its value and status. */
static void
emit(struct reader *reader, struct span metric, struct span base_unit)
{
	struct sample *sample = &reader->sample;

	sample->metric =
	    metric.length > 0 ? metric : metric_for(reader, base_unit);
	sample->unit = base_unit;
	if (sample->better == BETTER_UNSTATED && is_rate(metric, base_unit))
		sample->better = BETTER_HIGHER;
	if (!reader->in->fault)
		reader->take(reader->context, sample);
	sample->better = BETTER_UNSTATED;
	reader->sample_count++;
}

void
reader_put(
    struct reader *reader, struct span metric, double value, struct span unit)
{
	const struct unit found = find_unit(reader, unit);

	reader->sample.value = unit_convert(&found, value);
	reader->sample.status = SPAN("");
	if (!isfinite(reader->sample.value))
		reader->sample.status = SPAN("skipped");
	emit(reader, metric, found.base);
}

void
reader_put_json(struct reader *reader, struct span metric, struct json value,
    struct span unit)
{
	const double number = json_number(value);

	if (isnan(number) && json_kind(value) != JSON_NULL &&
	    !is_not_finite(json_text(value)))
		json_expected(value, "a number");
	reader_put(reader, metric, number, unit);
}

void
reader_put_status(struct reader *reader, struct span metric, struct span unit,
    struct span status)
{
	reader->sample.value = NAN;
	reader->sample.status = status;
	emit(reader, metric, find_unit(reader, unit).base);
}

void
reader_put_samples(struct reader *reader, struct span suite, struct span name,
    struct json times, struct json summary, struct span unit)
{
	struct json time = json_first(times);

	do {
		reader_start(reader, suite, name);
		reader_put_json(
		    reader, SPAN("time"), time.node ? time : summary, unit);
	} while ((time = json_next(time)).node);
}

void
reader_put_no_time(struct reader *reader, struct span suite, struct span name,
    const char *status)
{
	reader_start(reader, suite, name);
	reader_put_status(reader, SPAN("time"), SPAN("s"), span_of(status));
}

void
reader_two_ways(struct reader *reader, struct span numeral)
{
	lines_fail(reader->in,
	    "'%.*s' can be read two ways: as thousands, or with three decimals",
	    SPAN_BRIEF(numeral));
}

bool
reader_quantity(
    struct reader *reader, struct span text, double *value, struct span *unit)
{
	struct span rest = text = span_trim(text);
	const struct span numeral = numeral_scan(&rest);
	const enum decimal_mark own = numeral_mark(numeral);

	*value = NAN;
	*unit = SPAN("");
	if (is_not_finite(text))
		return true;
	span_skip(&rest, "\u00a0");
	*unit = span_trim(rest);
	if (reader->mark == MARK_UNKNOWN)
		reader->mark = own;
	if ((unit->length == 0 || !strchr("0123456789.,:+-", unit->data[0])) &&
	    numeral_parse(numeral, own ? own : reader->mark, value))
		return true;
	if (own == MARK_UNKNOWN && memchr(numeral.data, ',', numeral.length) &&
	    numeral_parse(numeral, MARK_POINT, value))
		reader_two_ways(reader, numeral);
	return lines_fail(
	    reader->in, "expected a number, found '%.*s'", SPAN_BRIEF(text));
}

void
reader_cut_off(struct reader *reader, struct span what)
{
	lines_fail(reader->in, "cut off inside '%.*s'", SPAN_BRIEF(what));
}

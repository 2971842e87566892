#include "report/export.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/summary.h"
#include "base/number.h"
#include "report/export_names.h"
#include "report/json.h"
#include "report/output.h"
#include "report/utf8.h"

#define NS_PER_S 1e9

struct exporter {
	const struct dataset *data;
	struct export_names names;
	struct summarizer summarizer;
	struct buffer out, scratch;
	size_t failed;
};

static bool
is_in_seconds(const struct group *group)
{
	return strcmp(group->unit, "s") == 0;
}

static struct summary
summary_of(struct exporter *e, size_t index)
{
	const struct summary summary =
	    summarize(&e->summarizer, &e->data->groups[index]);

	e->failed += summary.failed;
	output_if_full(&e->out);
	return summary;
}

/* Go splits its lines at any of Unicode's blanks. */
static void
add_go_word(struct buffer *out, struct span text)
{
	while (text.length > 0) {
		const struct character c = character_take(&text);

		buffer_add(
		    out, character_is_blank(c.code) ? SPAN("_") : c.bytes);
	}
}

static void
spell_for_go(struct buffer *out, struct span name)
{
	span_skip(&name, "Benchmark");
	buffer_add_string(out, "Benchmark");
	const size_t first = out->length;

	add_go_word(out, name);
	if (out->length > first)
		out->data[first] =
		    (char)toupper((unsigned char)out->data[first]);
}

/* Go has units but no metrics, so the unit names both: "cpu-ns/op". */
static struct span
go_unit(struct buffer *unit, const struct group *group)
{
	unit->length = 0;
	if (!is_in_seconds(group) || strcmp(group->metric, "time") != 0)
		add_go_word(unit, span_of(group->metric));
	if (unit->length > 0 && *group->unit)
		buffer_add_char(unit, '-');
	add_go_word(
	    unit, span_of(is_in_seconds(group) ? "ns/op" : group->unit));
	return buffer_span(unit);
}

static void
write_go(struct exporter *e)
{
	const struct runs *runs = &e->summarizer.runs;
	struct dict units = { 0 };

	for (size_t i = 0; i < e->data->group_count; i++) {
		const struct group *group = &e->data->groups[i];
		const struct span unit = go_unit(&e->scratch, group);
		const double scale = is_in_seconds(group) ? NS_PER_S : 1;
		const size_t known = units.count;

		if (summary_of(e, i).n > 0 && dict_add(&units, unit) == known)
			buffer_printf(&e->out, "Unit %.*s better=%s\n",
			    SPAN_ARGS(unit),
			    group->better == BETTER_HIGHER ? "higher"
							   : "lower");
		for (size_t run = 0; run < runs->count; run++) {
			buffer_printf(
			    &e->out, "%s 1 ", export_name(&e->names, i));
			buffer_add_number(
			    &e->out, runs->values[run] * scale, FULL_DIGITS);
			buffer_printf(&e->out, " %.*s\n", SPAN_ARGS(unit));
			output_if_full(&e->out);
		}
	}
	dict_free(&units);
}

/* The action takes one direction for a whole file. */
static void
require_one_direction(const struct dataset *data)
{
	const struct group *first = NULL;

	for (size_t i = 0; i < data->group_count; i++) {
		const struct group *group = &data->groups[i];

		if (!group->has_value)
			continue;
		first = first ? first : group;
		if (group->better != first->better)
			die("'%s' and '%s' improve in opposite directions, "
			    "which github-action cannot mix: "
			    "choose with --metric",
			    first->metric, group->metric);
	}
}

static void
add_action_entry(struct exporter *e, size_t index, const struct summary *s)
{
	const struct group *group = &e->data->groups[index];
	struct buffer *out = &e->out;

	e->scratch.length = 0;
	buffer_printf(&e->scratch, "%s (%s)", export_name(&e->names, index),
	    group->metric);
	buffer_add_string(out, "{\"name\":");
	json_add_string(out, buffer_string(&e->scratch));
	buffer_add_string(out, ",\"unit\":");
	json_add_string(out, group->unit);
	buffer_add_string(out, ",\"value\":");
	json_add_number(out, s->median, FULL_DIGITS);
	if (!isnan(s->sd))
		buffer_printf(out, ",\"range\":\"± %.3g\"", s->sd);
	buffer_printf(out, ",\"extra\":\"median of %zu\"}", s->n);
}

static void
write_action(struct exporter *e)
{
	const char *separator = "\n";

	require_one_direction(e->data);
	buffer_add_char(&e->out, '[');
	for (size_t i = 0; i < e->data->group_count; i++) {
		const struct summary summary = summary_of(e, i);

		if (summary.n == 0)
			continue;
		buffer_add_string(&e->out, separator);
		add_action_entry(e, i, &summary);
		separator = ",\n";
	}
	buffer_add_string(&e->out, "\n]\n");
}

/* Bencher knows wall time as latency, in nanoseconds. */
static void
add_measure(struct buffer *out, const struct group *group,
    const char *time_metric, const struct summary *s)
{
	static const char *const keys[] = { "value", "lower_value",
		"upper_value" };
	const bool is_latency =
	    is_in_seconds(group) && strcmp(group->metric, time_metric) == 0;
	const double values[] = { s->median, s->median_interval.low,
		s->median_interval.high };

	json_add_string(out, is_latency ? "latency" : group->metric);
	for (size_t i = 0; i < COUNT_OF(keys) && !isnan(values[i]); i++) {
		buffer_printf(out, "%s\"%s\":", i == 0 ? ":{" : ",", keys[i]);
		json_add_number(
		    out, values[i] * (is_latency ? NS_PER_S : 1), FULL_DIGITS);
	}
	buffer_add_char(out, '}');
}

static void
write_bencher(struct exporter *e)
{
	const struct dict *names = &e->names.names;
	const char *time_metric =
	    dataset_has_metric(e->data, "latency") ? "latency" : "time";
	struct buffer *measures = xcalloc(names->count, sizeof *measures);
	const char *separator = "\n";

	for (size_t i = 0; i < e->data->group_count; i++) {
		struct buffer *list = &measures[e->names.of_group[i]];
		const struct summary summary = summary_of(e, i);

		if (summary.n == 0)
			continue;
		buffer_add_string(list, list->length > 0 ? "," : "");
		add_measure(list, &e->data->groups[i], time_metric, &summary);
	}
	buffer_add_char(&e->out, '{');
	for (size_t i = 0; i < names->count; i++) {
		if (measures[i].length == 0)
			continue;
		buffer_add_string(&e->out, separator);
		json_add_string(&e->out, names->keys[i].data);
		buffer_printf(&e->out, ":{%s}", buffer_string(&measures[i]));
		buffer_free(&measures[i]);
		separator = ",\n";
	}
	buffer_add_string(&e->out, "\n}\n");
	free(measures);
}

size_t
report_export(const struct dataset *data, enum export export, double confidence)
{
	static void (*const writers[])(
	    struct exporter *) = { write_go, write_action, write_bencher };
	struct exporter e = { data,
		export_names_make(
		    data, export == EXPORT_GO ? spell_for_go : utf8_add_clean),
		.summarizer = { .data = data, .confidence = confidence } };

	writers[export](&e);
	output_finish(&e.out);
	buffer_free(&e.scratch);
	export_names_free(&e.names);
	summarizer_free(&e.summarizer);
	return e.failed;
}

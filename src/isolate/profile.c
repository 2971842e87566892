#include "profile.h"

#include <stdlib.h>

#include "base/cpus.h"
#include "samples/tsv.h"

enum { MAX_ROWS = 100000 };

bool
profile_parse_cpus(const char *value, cpu_set_t *cpus)
{
	return cpus_parse(span_of(value), cpus) || strcmp(value, "all") == 0;
}

static bool
is_fit(const struct knob *knob, const char *value)
{
	cpu_set_t cpus;

	if (knob_is(knob, KNOB_CPUS))
		return profile_parse_cpus(value, &cpus);
	if (knob_is(knob, KNOB_SHIELD))
		return strcmp(value, "on") == 0 || strcmp(value, "off") == 0;
	return !knob_is_written(knob) || knob_takes(span_of(value));
}

static bool
add_row(struct tsv *table, struct setting_list *profile)
{
	const struct span name = tsv_named(table, "knob");
	const struct knob *knob = knob_named(name);
	struct span path = tsv_named(table, "path");

	if (!knob)
		return lines_fail(
		    &table->in, "unknown knob '%.*s'", SPAN_BRIEF(name));
	if (path.length == 0 || span_is(path, knob->path))
		path = span_of(knob->path);
	else if (!knob_has_path(knob, path))
		return lines_fail(&table->in,
		    "'%.*s' is not a file of the knob %s, which is %s",
		    SPAN_BRIEF(path), knob->name, knob->path);
	/* So that an audit is a profile as it stands. */
	if (span_is_nocase(tsv_named(table, "state"), "unavailable"))
		return true;
	char *value = span_dup(tsv_named(table, "wanted"));

	text_lower(value);
	APPEND(profile->items, profile->count,
	    (struct setting){ knob, span_dup(path), .wanted = value });
	if (profile->count > MAX_ROWS)
		return lines_fail(&table->in, "more than %d rows", MAX_ROWS);
	return is_fit(knob, value) ||
	    lines_fail(&table->in, "'%.*s' is not a value for the knob %s",
		SPAN_BRIEF(span_of(value)), knob->name);
}

char *
profile_read(const struct lines *in, struct setting_list *profile)
{
	static const struct tsv_kind kind = { .required = "wanted",
		.hint = "start from the output of bench-isolate --format tsv" };
	struct tsv table;

	tsv_open(&table, in, &kind);
	while (tsv_next(&table) && add_row(&table, profile))
		;
	if (profile->count == 0)
		lines_fail(&table.in, "no knob is named");
	char *fault = lines_take_fault(&table.in);

	tsv_close(&table);
	return fault;
}

const struct setting *
profile_find(const struct setting_list *profile, const char *knob)
{
	for (size_t i = 0; i < profile->count; i++)
		if (knob_is(profile->items[i].knob, knob))
			return &profile->items[i];
	return NULL;
}

/* Returns whether the row names any of the first `count` settings. */
static bool
select_row(const struct setting *row, struct setting *settings, size_t count)
{
	const bool names_all = strcmp(row->path, row->knob->path) == 0;
	bool found = false;

	for (struct setting *s = settings; s < settings + count; s++) {
		if (s->knob != row->knob ||
		    (!names_all && strcmp(s->path, row->path) != 0))
			continue;
		/* Of all CPUs, only siblings; of C-states, the deep ones. */
		if (names_all && (!s->wanted || s->state == STATE_UNAVAILABLE))
			continue;
		found = s->is_selected = true;
		if (knob_is_written(s->knob) || knob_is(s->knob, KNOB_SHIELD))
			setting_want(s, row->wanted);
		if (knob_is_written(s->knob))
			setting_judge(s);
	}
	return found;
}

void
profile_select(const struct setting_list *profile, struct setting_list *survey)
{
	const size_t count = survey->count;

	for (size_t i = 0; i < count; i++)
		survey->items[i].is_selected = false;
	for (size_t i = 0; i < profile->count; i++) {
		const struct setting *row = &profile->items[i];

		if (!select_row(row, survey->items, count))
			APPEND(survey->items, survey->count,
			    (struct setting){ row->knob, xstrdup(row->path),
				.wanted = xstrdup(row->wanted),
				.state = STATE_UNAVAILABLE,
				.is_selected = true });
	}
}

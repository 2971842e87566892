#include "parameters.h"

#include <stdlib.h>

#include "base/number.h"

struct parameter {
	struct option_use use;
	char *key, *placeholder;
	struct strlist values;
	size_t column; /* of its label, unless it makes the variants */
};

static _Noreturn void
reject_size(void)
{
	die("the parameters give more than %d commands", MAX_ENTRIES);
}

static void
add_number(struct strlist *values, double value)
{
	char text[NUMBER_SIZE];

	if (values->count == MAX_ENTRIES)
		reject_size();
	/* Fewer digits, to drop what the steps add in rounding. */
	number_format(text, value, FULL_DIGITS - 3);
	strlist_add(values, text);
}

static void
add_range(struct parameter *p, double first, double last, struct span step_text)
{
	const bool is_factor = span_skip(&step_text, "x");
	double step;

	if (!number_parse(step_text, &step) || step == 0 ||
	    (is_factor && (step <= 1 || first <= 0 || last < first)))
		option_reject(&p->use,
		    "expected a step such as 2, or a factor such as x2");
	step = is_factor ? step : copysign(step, last - first);
	const double steps = floor((is_factor ? log(last / first) / log(step)
					      : (last - first) / step) +
	    1e-9);

	if (steps >= MAX_ENTRIES)
		reject_size();
	for (long i = 0; i <= (long)steps; i++) {
		const double value = is_factor ? first * pow(step, (double)i)
					       : first + step * (double)i;

		add_number(&p->values,
		    fabs(value) < 1e-9 * fabs(step) && i > 0 ? 0 : value);
	}
}

static void
add_item(struct parameter *p, const char *item)
{
	const char *dots = strstr(item, "..");
	struct span rest = span_of(dots ? dots + 2 : ""), last_text;
	double first, last;

	span_split(&rest, ':', &last_text);
	if (dots && number_parse(span_between(item, dots), &first) &&
	    number_parse(last_text, &last))
		add_range(p, first, last, rest.data ? rest : SPAN("1"));
	else
		strlist_add(&p->values, item);
}

static struct parameter
read_parameter(const char *text)
{
	struct parameter p = { .use = { .name = "param", .value = text } };
	struct span key;
	struct buffer item = { 0 };
	const char *at = option_pair(&p.use, &key);

	p.key = span_dup(key);
	p.placeholder = xasprintf("{%s}", p.key);
	/* A column that starts so would not keep the values apart. */
	if (key.data[0] == '_' || *at == '\0')
		option_reject(
		    &p.use, "expected a key that starts with no _, and values");
	do {
		if (at[0] == '\\' && at[1] == ',') {
			buffer_add_char(&item, *++at);
		} else if (*at == ',' || *at == '\0') {
			add_item(&p, buffer_string(&item));
			item.length = 0;
		} else {
			buffer_add_char(&item, *at);
		}
	} while (*at++ != '\0');
	buffer_free(&item);
	return p;
}

static void
fill(struct plan *plan, const char **text, const struct parameter *p,
    const char *value)
{
	struct buffer filled = { 0 };
	const char *rest = *text, *found;

	if (!rest || !strstr(rest, p->placeholder))
		return;
	for (; (found = strstr(rest, p->placeholder));
	     rest = found + strlen(p->placeholder)) {
		buffer_add(&filled, span_between(rest, found));
		buffer_add_string(&filled, value);
	}
	buffer_add_string(&filled, rest);
	*text = plan_text(plan, buffer_span(&filled));
	buffer_free(&filled);
}

/* Names keep their placeholders, so a variant has one name throughout. */
static void
fill_entry(struct plan *plan, struct entry *entry, const struct parameter *p,
    const char *value, bool is_by)
{
	struct variant *variant = &entry->variant;

	fill(plan, &variant->command, p, value);
	fill(plan, &variant->dir, p, value);
	fill(plan, &variant->env, p, value);
	for (size_t hook = 0; hook < HOOK_COUNT; hook++)
		fill(plan, &variant->hooks[hook], p, value);
	if (is_by) {
		entry_name_variant(plan, entry, value);
		return;
	}
	fill(plan, &entry->name, p, value);
	plan_own_labels(plan, entry);
	entry->labels[p->column] = value;
}

/* Readers would pool a `url` or a `host`, which here are workloads. */
static size_t
add_column(struct plan *plan, const char *key)
{
	const bool is_pooled = label_is_provenance(key) &&
	    !span_is_nocase(span_of(key), provenance_names[FROM_COMMIT]);
	char *name = xasprintf("%s%s", is_pooled ? "label." : "", key);
	const size_t column = plan_column(plan, name);

	free(name);
	return column;
}

static void
expand_one(struct plan *plan, struct parameter *p, bool is_by)
{
	struct entry *before = plan->entries;
	const size_t count = plan->entry_count, known = plan->label_names.count;

	if (!is_by && (p->column = add_column(plan, p->key)) < known)
		die("the label '%s' is given twice", p->key);
	plan->entries = NULL;
	plan->entry_count = 0;
	for (size_t i = 0; i < count; i++) {
		for (size_t v = 0; v < p->values.count; v++) {
			struct entry entry = before[i];

			fill_entry(plan, &entry, p,
			    plan_text(plan, span_of(p->values.items[v])),
			    is_by);
			plan_add(plan, &entry);
		}
	}
	free(before);
}

void
plan_expand(struct plan *plan, const struct strlist *texts, const char *by)
{
	struct parameter *parameters =
	    xmalloc(texts->count, sizeof *parameters);
	size_t size = plan->entry_count;
	bool has_by = false;

	for (size_t i = 0; i < texts->count; i++) {
		parameters[i] = read_parameter(texts->items[i]);
		has_by |= by && strcmp(parameters[i].key, by) == 0;
		if ((size *= parameters[i].values.count) > MAX_ENTRIES)
			reject_size();
	}
	if (by && !has_by)
		die("--by names '%s', which no --param gives", by);
	for (struct parameter *p = parameters; p < parameters + texts->count;
	     p++) {
		expand_one(plan, p, by && strcmp(p->key, by) == 0);
		free(p->key);
		free(p->placeholder);
		strlist_free(&p->values);
	}
	free(parameters);
}

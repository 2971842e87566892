#include "samples/store.h"

#include <stdlib.h>

const char *const provenance_names[PROVENANCE_COUNT] = { "commit", "host",
	"isolation", "url", "epoch" };

void
dataset_ignore(struct dataset_options *options, const struct option_use *use)
{
	struct strlist *ignored = &options->ignored;
	const size_t first = ignored->count;

	strlist_add_items(ignored, use->value);
	for (size_t i = first; i < ignored->count; i++)
		text_lower(ignored->items[i]);
	if (strlist_has(ignored, "value") || strlist_has(ignored, "status"))
		option_reject(use, "a row cannot be read without it");
}

void
dataset_options_free(struct dataset_options *options)
{
	strlist_free(&options->ignored);
	strlist_free(&options->metrics);
}

bool
label_is_provenance(const char *label)
{
	for (size_t i = 0; i < PROVENANCE_COUNT; i++)
		if (span_is_nocase(span_of(label), provenance_names[i]))
			return true;
	return false;
}

void
dataset_init(struct dataset *data, const struct dataset_options *options)
{
	*data = (struct dataset){ .options = options };
	data->empty = store_text(data, SPAN(""));
	dict_add(&data->batches, DICT_KEY(data->empty));
}

bool
dataset_has_metric(const struct dataset *data, const char *metric)
{
	for (size_t i = 0; i < data->group_count; i++)
		if (strcmp(data->groups[i].metric, metric) == 0)
			return true;
	return false;
}

void
dataset_free(struct dataset *data)
{
	free(data->groups);
	free(data->origins);
	free(data->label_names);
	free(data->inputs);
	dict_free(&data->text);
	dict_free(&data->label_sets);
	dict_free(&data->group_keys);
	dict_free(&data->origin_keys);
	dict_free(&data->batches);
	dict_free(&data->columns);
	arena_free(&data->points);
}

const char *
store_text(struct dataset *data, struct span text)
{
	return dict_intern(&data->text, text);
}

size_t
store_label_column(struct dataset *data, struct span name)
{
	const size_t index = dict_add(&data->columns, name);

	if (index == data->label_count)
		APPEND(data->label_names, data->label_count,
		    store_text(data, name));
	return index;
}

const struct labels *
store_labels(struct dataset *data, const char *const *values)
{
	size_t count = data->label_count;

	while (count > 0 && values[count - 1] == data->empty)
		count--;
	const struct span parts[] = { DICT_KEY(count),
		{ (const char *)values, count * sizeof(char *) } };
	const size_t number =
	    dict_add_parts(&data->label_sets, parts, COUNT_OF(parts));

	return (const void *)data->label_sets.keys[number].data;
}

uint32_t
store_group(struct dataset *data, const struct group *wanted)
{
	const void *const key[] = { wanted->name, wanted->variant,
		wanted->metric, wanted->side, wanted->labels,
		data->options->inputs_split ? data->inputs[wanted->input]
					    : NULL };
	const size_t index = dict_add(&data->group_keys, DICT_KEY(key));

	if (index == data->group_count)
		APPEND(data->groups, data->group_count, *wanted);
	return (uint32_t)index;
}

uint32_t
store_origin(struct dataset *data, const struct origin *wanted)
{
	const char *key[PROVENANCE_COUNT + 2] = { wanted->batch, wanted->step };

	memcpy(key + 2, wanted->from, sizeof wanted->from);
	const size_t index = dict_add(&data->origin_keys, DICT_KEY(key));

	if (index == data->origin_count) {
		APPEND(data->origins, data->origin_count, *wanted);
		data->origins[index].batch_number =
		    (uint32_t)dict_add(&data->batches, DICT_KEY(wanted->batch));
	}
	return (uint32_t)index;
}

#include "report/export_names.h"

#include <stdlib.h>

/*
 * The variant and the provenance are named only where they tell groups apart,
 * so that tonight's names are last night's.
 */
struct namer {
	const struct dataset *data;
	bool names_variant;
	bool *names_label;
};

static void
survey(struct namer *namer)
{
	const struct dataset *data = namer->data;
	const struct group *first = data->groups;

	for (size_t i = 0; i < data->label_count; i++)
		namer->names_label[i] =
		    !label_is_provenance(data->label_names[i]);
	for (const struct group *group = first;
	     group < first + data->group_count; group++) {
		namer->names_variant |= group->variant != first->variant;
		for (size_t i = 0; i < data->label_count; i++)
			namer->names_label[i] |=
			    strcmp(label_value(group->labels, i),
				label_value(first->labels, i)) != 0;
	}
}

static void
add_name(
    struct buffer *out, const struct namer *namer, const struct group *group)
{
	buffer_add_string(out, group->name);
	for (size_t i = 0; i < group->labels->count; i++)
		if (namer->names_label[i] && *group->labels->values[i])
			buffer_printf(out, "/%s=%s",
			    namer->data->label_names[i],
			    group->labels->values[i]);
	if (namer->names_variant)
		buffer_printf(out, "/variant=%s", group->variant);
}

/* Names that the spelling has made equal get a number, as Go's own do. */
static void
add_unique(struct dict *names, struct buffer *name)
{
	const size_t count = names->count;

	while (dict_add(names, buffer_span(name)) < count)
		buffer_printf(name, "#%02zu", count);
}

struct export_names
export_names_make(const struct dataset *data, export_spelling *spell)
{
	struct export_names names = {
		.of_group = xmalloc(data->group_count, sizeof(size_t)),
	};
	struct namer namer = { data,
		.names_label = xcalloc(data->label_count, sizeof(bool)) };
	struct buffer plain = { 0 }, spelled = { 0 };
	struct dict owners = { 0 };

	survey(&namer);
	for (size_t i = 0; i < data->group_count; i++) {
		const struct group *group = &data->groups[i];
		const void *const key[] = { group->name, group->variant,
			group->labels };

		names.of_group[i] = dict_add(&owners, DICT_KEY(key));
		if (names.of_group[i] < names.names.count)
			continue;
		plain.length = spelled.length = 0;
		add_name(&plain, &namer, group);
		spell(&spelled, buffer_span(&plain));
		add_unique(&names.names, &spelled);
	}
	buffer_free(&plain);
	buffer_free(&spelled);
	dict_free(&owners);
	free(namer.names_label);
	return names;
}

void
export_names_free(struct export_names *names)
{
	dict_free(&names->names);
	free(names->of_group);
}

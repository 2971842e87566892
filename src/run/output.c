#include "output.h"

#include <stdlib.h>

void
output_open(struct output *out, int fd, const struct options *options,
    const struct plan *plan, const struct meter *meter)
{
	*out = (struct output){ .plan = plan,
		.job_column = SIZE_MAX,
		.reported_columns =
		    xmalloc(meter->label_count, sizeof(size_t)) };
	for (size_t i = 0; i < plan->label_names.count; i++)
		strlist_add(&out->label_names, plan->label_names.items[i]);
	for (size_t i = 0; i < meter->label_count; i++)
		out->reported_columns[i] = strlist_place_nocase(
		    &out->label_names, span_of(meter->label_names[i]));
	/* A harness's names take that column, and two jobs may share them. */
	for (size_t i = 0; meter->parser && i < plan->entry_count; i++)
		if (strcmp(entry_name(&plan->entries[i]),
			entry_name(plan->entries)) != 0)
			out->job_column = strlist_place_nocase(
			    &out->label_names, SPAN("job"));
	out->labels = xmalloc(out->label_names.count, sizeof *out->labels);
	out->writer = writer_open(&(struct writer_options){ .fd = fd,
	    .append_path = options->append_path,
	    .label_names = (const char *const *)out->label_names.items,
	    .label_count = out->label_names.count });
}

static struct sample
sample_of(
    struct output *out, const struct entry *entry, const struct trial *trial)
{
	for (size_t i = 0; i < out->label_names.count; i++)
		out->labels[i] = span_of(entry_label(entry, i));
	return (struct sample){ .name = span_of(entry_name(entry)),
		.variant = span_of(entry->variant.name),
		.batch = span_of(trial ? trial->batch : NULL),
		.run = trial ? trial->rounds : 0,
		.labels = out->labels };
}

void
output_begin(struct output *out, const struct benchmark *benchmark,
    const struct trial *trial)
{
	const struct sample sample = sample_of(out, benchmark->entries, trial);

	writer_set_pending(out->writer, &sample);
}

static void
put_reading(struct output *out, const struct entry *entry,
    const struct trial *trial, const struct reading *reading)
{
	const struct track *track = &trial->results.tracks[reading->track];
	struct sample sample = sample_of(out, entry, trial);

	if (track->name[0] != '\0') {
		if (out->job_column != SIZE_MAX)
			out->labels[out->job_column] = sample.name;
		sample.name = span_of(track->name);
	}
	for (size_t i = 0; i < trial->results.label_count; i++)
		if (out->labels[out->reported_columns[i]].length == 0)
			out->labels[out->reported_columns[i]] =
			    track->labels[i];
	sample.metric = span_of(track->metric);
	sample.unit = span_of(track->unit);
	sample.better = track->better;
	sample.value = reading->value;
	sample.status = span_of(reading->status);
	writer_put(out->writer, &sample);
}

void
output_round(struct output *out, const struct benchmark *benchmark,
    const struct trial *trial)
{
	for (size_t v = 0; v < benchmark->count; v++) {
		const struct readings *readings = &trial->results.round[v];

		for (size_t i = 0; i < readings->count; i++)
			put_reading(out, &benchmark->entries[v], trial,
			    &readings->items[i]);
	}
	writer_flush(out->writer);
}

void
output_aborted(struct output *out, const struct benchmark *benchmark,
    const struct trial *trial)
{
	for (size_t v = 0; v < benchmark->count; v++) {
		struct sample sample =
		    sample_of(out, &benchmark->entries[v], trial);

		sample.run++;
		sample.status = SPAN("aborted");
		writer_put(out->writer, &sample);
	}
}

void
output_close(struct output *out)
{
	writer_close(out->writer);
	strlist_free(&out->label_names);
	free(out->labels);
	free(out->reported_columns);
}

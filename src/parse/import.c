#include "import.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/dict.h"
#include "base/random.h"
#include "samples/writer.h"

struct import {
	const struct options *options;
	struct parser *parser;
	struct writer *writer;
	struct span name, variant; /* for samples that have none */
	uint64_t file_id, batch_id;
	struct buffer batch;
	struct dict paths;

	/* The input's labels, then those that only --label gives. */
	struct span *defaults, *labels;
	size_t parsed_label_count;
};

static bool
can_reopen(const char *path)
{
	struct stat info;

	return strcmp(path, "-") != 0 && !span_starts(span_of(path), "/dev/") &&
	    stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

/*
 * The header needs the labels of every input. What can be read only once stays
 * open; a fault waits until there is an output to mark as aborted.
 */
static struct lines *
survey(struct parser *parser, const char *path, bool is_first)
{
	struct lines *in = xmalloc(1, sizeof *in);

	lines_open(in, path);
	parser_survey(parser, in);
	if (is_first || in->fault || !can_reopen(path))
		return in;
	lines_close(in);
	free(in);
	return NULL;
}

/* A --label that the input has too fills in where the input has none. */
static void
add_given_label(struct import *import, struct strlist *names, const char *key,
    const char *value)
{
	const size_t column = strlist_place_nocase(names, span_of(key));

	import->defaults[column] = import->labels[column] = span_of(value);
}

static void
open_output(struct import *import)
{
	const struct fixed_labels *given = &import->options->labels;
	const char *const *parsed =
	    parser_labels(import->parser, &import->parsed_label_count);
	const size_t most = import->parsed_label_count + given->keys.count;
	struct strlist names = { 0 };

	import->defaults = xcalloc(most, sizeof(struct span));
	import->labels = xcalloc(most, sizeof(struct span));
	for (size_t i = 0; i < import->parsed_label_count; i++)
		strlist_add(&names, parsed[i]);
	for (size_t i = 0; i < given->keys.count; i++)
		add_given_label(import, &names, given->keys.items[i],
		    given->values.items[i]);
	import->writer =
	    writer_open(&(struct writer_options){ .fd = STDOUT_FILENO,
		.label_names = (const char *const *)names.items,
		.label_count = names.count });
	strlist_free(&names);
}

/* Unique to the file and side, so that imported rows are never paired. */
static struct span
batch_for(struct import *import, struct span side)
{
	const uint64_t id = (side.length > 0 ? hash_bytes(side, import->file_id)
					     : import->file_id) >>
	    16;

	if (import->batch.length == 0 || id != import->batch_id) {
		import->batch_id = id;
		import->batch.length = 0;
		buffer_printf(&import->batch, "i%012" PRIx64, id);
	}
	return buffer_span(&import->batch);
}

/* Times, and rates of any kind, are never the other way round. */
static bool
has_known_direction(const struct sample *sample)
{
	return sample->better != BETTER_UNSTATED ||
	    span_is(sample->unit, "s") ||
	    better_resolve(BETTER_UNSTATED, sample->unit) == BETTER_HIGHER;
}

static void
take_sample(void *context, const struct sample *parsed)
{
	struct import *import = context;
	struct sample sample = *parsed;

	if (sample.batch.length == 0)
		sample.batch = batch_for(import, sample.variant);
	if (sample.name.length == 0)
		sample.name = import->name;
	if (sample.variant.length == 0 || import->options->variants.count > 0)
		sample.variant = import->variant;
	if (import->options->better && !has_known_direction(&sample))
		sample.better = import->options->better;
	for (size_t i = 0; i < import->parsed_label_count; i++)
		import->labels[i] = parsed->labels[i].length > 0
		    ? parsed->labels[i]
		    : import->defaults[i];
	sample.labels = import->labels;
	writer_put(import->writer, &sample);
	writer_flush_if_full(import->writer);
}

/* A file that is given twice is two sides, as it is for bench-cmp. */
static const char *
name_of_file(struct import *import, size_t index, const char *path)
{
	const bool is_repeated =
	    dict_find(&import->paths, span_of(path)) != DICT_ABSENT;
	char *name = is_repeated ? xasprintf("%s (%zu)", path, index + 1)
				 : xstrdup(path);
	const char *kept = dict_intern(&import->paths, span_of(name));

	free(name);
	return kept;
}

static void
import_file(struct import *import, size_t index, struct lines *in)
{
	const struct strlist *variants = &import->options->variants;

	if (!in) {
		in = xmalloc(1, sizeof *in);
		lines_open(in, import->options->paths.items[index]);
	}
	import->variant = span_of(variants->count == 0
		? name_of_file(import, index, in->path)
		: variants->items[variants->count > 1 ? index : 0]);
	import->file_id = random_seed();
	for (size_t i = 0; i < import->parsed_label_count; i++)
		import->labels[i] = SPAN("");
	writer_set_pending(import->writer,
	    &(struct sample){ .name = import->name,
		.variant = import->variant,
		.labels = import->labels });
	parser_read(import->parser, in, take_sample, import);
	lines_close(in);
	free(in);
}

void
import_files(const struct options *options)
{
	const struct strlist *paths = &options->paths;
	struct import import = { .options = options,
		.parser = parser_new(&options->parse),
		.name = span_of(options->name ? options->name : "bench") };
	struct lines **inputs = xmalloc(paths->count, sizeof(struct lines *));

	for (size_t i = 0; i < paths->count; i++)
		inputs[i] = survey(import.parser, paths->items[i], i == 0);
	open_output(&import);
	for (size_t i = 0; i < paths->count; i++)
		import_file(&import, i, inputs[i]);
	writer_close(import.writer);
	free(inputs);
	free(import.defaults);
	free(import.labels);
	buffer_free(&import.batch);
	dict_free(&import.paths);
	parser_free(import.parser);
}

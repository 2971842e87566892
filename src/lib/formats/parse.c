#include "formats/parse.h"

#include <stdlib.h>

#include "base/strlist.h"
#include "formats/detect.h"
#include "formats/scan.h"
#include "formats/stream.h"

enum { OPTION_PATTERN = OPTION_LONG_ONLY, OPTION_METRIC, OPTION_UNIT };

struct parser {
	struct parse_options options;
	const struct format *format; /* NULL: tell from the content */
	regex_t pattern;
	struct dict labels;
	struct strlist label_list; /* the same, as strings */
};

static void
apply_option(void *target, const struct option_use *use)
{
	struct parse_options *options = target;

	if (use->id == OPTION_PATTERN)
		options->pattern = use->value;
	else if (use->id == OPTION_METRIC)
		options->metric = use->value;
	else
		options->unit = use->value;
}

struct option_group
parse_option_group(struct parse_options *options)
{
	static const struct option_spec specs[] = {
		{ OPTION_PATTERN, "pattern", "ERE",
		    "for regex: groups match [name,] value[, unit]" },
		{ OPTION_METRIC, "metric", "NAME",
		    "the metric, where the input names none" },
		{ OPTION_UNIT, "unit", "UNIT",
		    "the unit, where the input names none" },
		{ 0 },
	};

	return (struct option_group){ specs, apply_option, options };
}

void
parse_list_formats(struct buffer *out)
{
	for (const struct format *const *format = formats; *format; format++)
		buffer_printf(
		    out, "%s\t%s\n", (*format)->name, (*format)->source);
}

static const struct format *
choose_format(const struct parse_options *options)
{
	const char *name = options->format;

	if (!name || strcmp(name, "auto") == 0)
		return options->pattern ? format_named("regex") : NULL;
	if (!format_named(name))
		die("unknown format '%s': bench-parse --list names them", name);
	if (strcmp(name, "regex") == 0 && !options->pattern)
		die("the format regex needs --pattern");
	if (strcmp(name, "regex") != 0 && options->pattern)
		die("--pattern is for the format regex, not %s", name);
	return format_named(name);
}

static void
compile_pattern(regex_t *compiled, const char *pattern)
{
	const int fault = regcomp(compiled, pattern, REG_EXTENDED);
	char cause[128];

	if (fault != 0) {
		regerror(fault, compiled, cause, sizeof cause);
		die("invalid --pattern '%s': %s", pattern, cause);
	}
	if (compiled->re_nsub < 1 || compiled->re_nsub > MAX_PATTERN_GROUPS)
		die("invalid --pattern '%s': needs a group in parentheses for "
		    "the value, and at most %d groups",
		    pattern, MAX_PATTERN_GROUPS);
}

static void
list_labels(struct parser *parser)
{
	while (parser->label_list.count < parser->labels.count)
		strlist_add(&parser->label_list,
		    parser->labels.keys[parser->label_list.count].data);
}

struct parser *
parser_new(const struct parse_options *options)
{
	const struct format *format = choose_format(options);
	struct parser *parser = xcalloc(1, sizeof *parser);

	parser->options = *options;
	parser->format = format;
	if (options->pattern)
		compile_pattern(&parser->pattern, options->pattern);
	dict_add(&parser->labels, SPAN("suite"));
	list_labels(parser);
	return parser;
}

void
parser_free(struct parser *parser)
{
	if (!parser)
		return;
	if (parser->options.pattern)
		regfree(&parser->pattern);
	dict_free(&parser->labels);
	strlist_free(&parser->label_list);
	free(parser);
}

static struct detection
identify(const struct parser *parser, struct span head)
{
	const struct format *format = parser->format;

	if (!format)
		return detect(head);
	return (struct detection){ format, format->read_json != NULL,
		format->claims_line ? detect(head).margin : 0 };
}

void
parser_survey(struct parser *parser, struct lines *in)
{
	const struct span head = detect_head(in);
	const struct detection found = identify(parser, head);

	for (const struct format *const *format = formats; *format; format++)
		if ((*format)->survey &&
		    (found.format ? *format == found.format
				  : found.is_json && (*format)->read_json))
			(*format)->survey(&parser->labels, in->path, head);
	list_labels(parser);
}

const char *const *
parser_labels(const struct parser *parser, size_t *count)
{
	*count = parser->label_list.count;
	return (const char *const *)parser->label_list.items;
}

/* Documents of no known format are chatter. Returns the last format read. */
static const struct format *
read_documents(struct reader *reader, const struct format *forced)
{
	const struct format *last = forced;
	struct json_file file;
	struct json document;

	json_open(&file, reader->in, false);
	while (json_next_document(&file, &document)) {
		const struct format *format =
		    forced ? forced : detect_json(document);

		if (format && format->claims_json(document)) {
			reader_forget(reader);
			format->read_json(reader, document);
			last = format;
		}
	}
	json_close(&file);
	return last;
}

static void
explain_no_results(struct lines *in, const struct format *format)
{
	in->number = 0;
	if (format)
		lines_fail(in, "no results in the format %s", format->name);
	else
		lines_fail(in,
		    "no results in any known format: see bench-parse --list");
}

bool
parser_read(
    struct parser *parser, struct lines *in, sample_taker *take, void *context)
{
	const struct span head = detect_head(in);

	if (in->at_end && is_blank_line(head))
		return lines_fail(in, "no results: it is empty");
	const struct detection found = identify(parser, head);
	const bool is_open =
	    !parser->format && !(found.format && found.format->claims_head);
	struct reader reader = { .in = in,
		.options = &parser->options,
		.pattern = &parser->pattern,
		.take = take,
		.context = context,
		.label_names = &parser->labels };

	reader_init(&reader);
	const struct format *format = found.is_json
	    ? read_documents(&reader, found.format)
	    : stream_read(&reader, found.format, found.margin, is_open);

	if (reader.sample_count == 0)
		explain_no_results(in, format);
	reader_free(&reader);
	return !in->fault;
}

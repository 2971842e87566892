#include "formats/stream.h"

#include <stdlib.h>

#include "formats/clean.h"
#include "formats/detect.h"
#include "formats/scan.h"

struct member {
	const struct format *format;
	void *state;
};

struct stream {
	struct reader *reader;
	struct cleaner cleaner;
	struct member *members;
	size_t count;
	bool is_open;
	struct buffer json; /* chatter, from the first that may be JSON */
	struct buffer first_command;
	bool names_commands; /* the first too, as others are known to come */
};

static struct member *
join(struct stream *stream, const struct format *format)
{
	APPEND(stream->members, stream->count,
	    (struct member){ format, xcalloc(1, format->state_size + 1) });
	return &stream->members[stream->count - 1];
}

static bool
may_join(const struct stream *stream, const struct format *format)
{
	for (size_t i = 0; i < stream->count; i++)
		if (stream->members[i].format == format)
			return false;
	return format->claims_line &&
	    (!format->command_of || stream->count == 0);
}

/*
 * A lone command is no name, so that ./old can be set against ./new; but
 * several in one input are several benchmarks. False for any but the first.
 */
static bool
is_first_command(struct stream *stream, struct span command)
{
	if (stream->first_command.length == 0)
		buffer_set(&stream->first_command, command);
	return span_equal(command, buffer_span(&stream->first_command));
}

static void
look_for_commands(
    struct stream *stream, const struct format *format, struct span head)
{
	struct preview preview = { .rest = head, .cleaner = stream->cleaner };
	struct span line;

	while (!stream->names_commands && preview_next(&preview, &line)) {
		const struct span command = format->command_of(line);

		stream->names_commands =
		    command.length > 0 && !is_first_command(stream, command);
	}
	preview_free(&preview);
}

static void
feed(struct stream *stream, const struct member *member, struct span line)
{
	const struct format *format = member->format;

	format->line(stream->reader, member->state, line);
	const struct span command =
	    format->command_of ? format->command_of(line) : SPAN("");

	if (command.length > 0)
		buffer_set(&stream->reader->command,
		    stream->names_commands || !is_first_command(stream, command)
			? command
			: SPAN(""));
}

static void
admit_claimants(struct stream *stream, struct span line)
{
	for (const struct format *const *format = formats; *format; format++)
		if (may_join(stream, *format) && (*format)->claims_line(line))
			feed(stream, join(stream, *format), line);
}

static void
keep_json(struct stream *stream, struct span line)
{
	struct buffer *json = &stream->json;

	if (json->length > 0 ? json->length < MAX_LINE_BYTES
			     : detect_json_start(span_trim(line))) {
		buffer_add(json, line);
		buffer_add_char(json, '\n');
	}
}

/* Its results would be lost, unless they are the same harness's over again. */
static void
refuse_json(const struct stream *stream)
{
	bool is_broken;
	const struct format *format = stream->json.length > 0
	    ? detect_json_in(buffer_span(&stream->json), &is_broken)
	    : NULL;

	if (!format)
		return;
	for (size_t i = 0; i < stream->count; i++)
		if (span_equal(span_before(span_of(format->name), "-"),
			span_before(
			    span_of(stream->members[i].format->name), "-")))
			return;
	stream->reader->in->number = 0;
	lines_fail(stream->reader->in,
	    "JSON in the format %s is mixed with other output: save it apart, "
	    "or choose with --from",
	    format->name);
}

static void
take_line(struct stream *stream, struct span rest)
{
	struct reader *reader = stream->reader;
	const bool ends_input = reader->in->unterminated;
	struct span line;

	while (clean_next(&stream->cleaner, &rest, &line)) {
		const size_t known = reader->sample_count;

		reader->in->unterminated = ends_input && !rest.data;
		for (size_t i = 0; i < stream->count; i++)
			feed(stream, &stream->members[i], line);
		if (reader->sample_count > known || is_blank_line(line))
			continue;
		if (stream->is_open) {
			admit_claimants(stream, line);
			keep_json(stream, line);
		}
		buffer_set(&reader->previous, line);
	}
}

static void
begin(struct stream *stream, const struct format *format)
{
	const struct span head = detect_head(stream->reader->in);
	void *state = join(stream, format)->state;

	if (format->command_of)
		look_for_commands(stream, format, head);
	if (format->begin)
		format->begin(stream->reader, state, head);
}

static void
end(struct stream *stream)
{
	for (size_t i = 0; i < stream->count; i++) {
		const struct member *member = &stream->members[i];

		if (member->format->end)
			member->format->end(stream->reader, member->state);
		free(member->state);
	}
	refuse_json(stream);
	free(stream->members);
	buffer_free(&stream->json);
	buffer_free(&stream->first_command);
}

const struct format *
stream_read(struct reader *reader, const struct format *first, size_t margin,
    bool is_open)
{
	struct stream stream = { .reader = reader,
		.cleaner = { .margin = margin,
		    .mends_spaces = !first || first->claims_line },
		.is_open = is_open };
	struct span line;

	if (first)
		begin(&stream, first);
	while (lines_next(reader->in, &line))
		take_line(&stream, line);
	if (stream.count > 0)
		first = stream.members[0].format;
	end(&stream);
	return first;
}

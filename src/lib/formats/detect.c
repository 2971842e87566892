#include "formats/detect.h"

#include <stdlib.h>

#include "formats/clean.h"
#include "formats/go_event.h"
#include "formats/scan.h"

enum { HEAD_BYTES = 128 << 10 };

struct span
detect_head(struct lines *in)
{
	const struct span head = lines_peek(in, HEAD_BYTES);

	if (head.length < HEAD_BYTES)
		return head;
	const char *newline = memrchr(head.data, '\n', HEAD_BYTES);

	return span_between(
	    head.data, newline ? newline : head.data + HEAD_BYTES);
}

static const struct format *
claimant_of_line(struct span line)
{
	const struct format *const *format = formats;

	while (*format &&
	    !((*format)->claims_line && (*format)->claims_line(line)))
		format++;
	return *format;
}

static const struct format *
claimant_of_head(struct span head)
{
	const struct format *const *format = formats;

	while (*format &&
	    !((*format)->claims_head && (*format)->claims_head(head)))
		format++;
	return *format;
}

const struct format *
detect_json_in(struct span text, bool *is_broken)
{
	struct lines in = { .path = "", .fd = -1, .at_end = true };
	const struct format *format = NULL;
	struct json_file file;
	struct json document;

	buffer_add(&in.text, text);
	memset(buffer_reserve(&in.text, LINES_PADDING), 0, LINES_PADDING);
	json_open(&file, &in, false);
	while (!format && json_next_document(&file, &document))
		format = detect_json(document);
	*is_broken = in.fault != NULL;
	json_close(&file);
	buffer_free(&in.text);
	free(in.fault);
	return format;
}

bool
detect_json_start(struct span line)
{
	return json_starts(line) && !go_is_event(line);
}

/* Whether the JSON in it is only what some program has logged. */
static bool
is_json_chatter(struct span head)
{
	bool is_broken;

	return !detect_json_in(head, &is_broken) && !is_broken;
}

/* The margin is the least indent of the lines that are claimed. */
static void
note_claim(struct detection *found, const struct format *format, size_t indent)
{
	if (!found->format || indent < found->margin)
		found->margin = indent;
	/* time(1) may be inside the other timers too, or time the build. */
	if (!found->format || found->format == format_named("time"))
		found->format = format;
}

/* A harness comes first, then JSON, then a timer, then what has no marks. */
struct detection
detect(struct span head)
{
	struct preview preview = { .rest = head, .cleaner.mends_spaces = true };
	struct detection harness = { 0 }, timer = { 0 };
	bool has_json = false;
	struct span line;

	while ((!harness.format || harness.margin > 0) &&
	    preview_next(&preview, &line)) {
		const struct span text = without_indent(line, SIZE_MAX);
		const struct format *format = claimant_of_line(text);

		if (format)
			note_claim(format->command_of ? &timer : &harness,
			    format, line.length - text.length);
		has_json = has_json || detect_json_start(text);
	}
	preview_free(&preview);
	if (harness.format)
		return harness;
	if (has_json && !(timer.format && is_json_chatter(head)))
		return (struct detection){ .is_json = true };
	if (timer.format)
		return timer;
	return (struct detection){ .format = claimant_of_head(head) };
}

const struct format *
detect_json(struct json document)
{
	const struct format *const *format = formats;

	while (*format &&
	    !((*format)->claims_json && (*format)->claims_json(document)))
		format++;
	return *format;
}

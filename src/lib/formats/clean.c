#include "formats/clean.h"

#include <stdint.h>

#include "formats/scan.h"

enum { ESCAPE = 0x1b, TELLING_BYTES = 2048 };

/* The control sequences of ECMA-48, from just after the escape. */
static const char *
skip_sequence(const char *at, const char *end)
{
	if (at < end && *at == '[') {
		for (at++; at < end && *at >= ' ' && *at <= '?';)
			at++;
	} else if (at < end && *at == ']') {
		while (at < end && *at != '\a' && *at != ESCAPE && *at != '\n')
			at++;
	} else {
		while (at < end && *at >= ' ' && *at <= '/')
			at++;
	}
	return at < end && *at != ESCAPE && *at != '\n' ? at + 1 : at;
}

static struct span
clean_escapes(struct span text)
{
	const char *const end = span_end(text);
	char *to = memchr(text.data, ESCAPE, text.length);

	if (!to)
		return text;
	for (const char *from = to; from < end;) {
		if (*from == ESCAPE)
			from = skip_sequence(from + 1, end);
		else
			*to++ = *from++;
	}
	*to = '\0';
	return span_between(text.data, to);
}

static struct span
clean_spaces(struct span line)
{
	struct span rest = line, before;
	char *to = (char *)line.data;

	while (scan_past(&rest, "\u00a0", &before)) {
		to = (char *)memmove(to, before.data, before.length) +
		    before.length;
		*to++ = ' ';
	}
	memmove(to, rest.data, rest.length + 1);
	return span_between(line.data, to + rest.length);
}

/* gh writes an escape as ^[. */
static struct span
clean_carets(struct span line)
{
	struct span rest = line;

	while (scan_past(&rest, "^[", NULL))
		if (span_starts(rest, "[") || span_starts(rest, "(B"))
			memset((char *)rest.data - 2, ESCAPE, 2);
	return clean_escapes(line);
}

/* 2024-05-01T10:11:12.123Z */
static bool
starts_with_date(struct span text)
{
	return text.length >= 20 && text.data[10] == 'T' &&
	    text.data[4] == '-' && is_digit(text.data[0]);
}

static bool
is_time_stamp(struct span word)
{
	if (word.length == strlen("10:11:12"))
		return word.data[2] == ':' && word.data[5] == ':';
	return starts_with_date(word) && span_ends(word, "Z");
}

/* On a blank line, an editor may have trimmed the space after it. */
static bool
skip_date(struct span *line, bool may_end)
{
	struct span rest = *line;

	if (!starts_with_date(rest) || !is_time_stamp(scan_word(&rest)) ||
	    !(span_skip(&rest, " ") || (may_end && rest.length == 0)))
		return false;
	*line = rest;
	return true;
}

/* "JOB<TAB>STEP<TAB>DATE ". Without the space it could be a row of a table. */
static bool
skip_gh_columns(struct cleaner *cleaner, struct span *line)
{
	struct span rest = *line;

	for (int i = 0; i < 2; i++) {
		const char *tab = memchr(rest.data, '\t', rest.length);

		if (!tab)
			return false;
		rest = span_between(tab + 1, span_end(rest));
	}
	span_skip(&rest, "\ufeff");
	if (!skip_date(&rest, cleaner->is_gh_log))
		return false;
	*line = rest;
	return cleaner->is_gh_log = true;
}

/* "[TIME] " from a CI server, or sbt's "[info] ". */
static bool
skip_bracket(struct span *line)
{
	struct span rest = *line, word;

	if (!span_skip(&rest, "[") || !scan_past(&rest, "] ", &word) ||
	    !(is_time_stamp(word) || span_is(word, "info")))
		return false;
	*line = rest;
	return true;
}

static struct span
without_prefix(struct cleaner *cleaner, struct span line)
{
	struct span rest = without_indent(line, SIZE_MAX);

	if (skip_date(&rest, true) || skip_gh_columns(cleaner, &rest))
		line = rest = cleaner->is_gh_log ? clean_carets(rest) : rest;
	while (skip_bracket(&rest))
		line = rest;
	return without_indent(line, cleaner->margin);
}

static bool
has_prefixes(struct span rest)
{
	struct cleaner cleaner = { 0 };
	struct span line;

	while (span_split(&rest, '\n', &line)) {
		line = without_indent(line, SIZE_MAX);
		if (skip_date(&line, false) || skip_bracket(&line) ||
		    skip_gh_columns(&cleaner, &line))
			return true;
	}
	return false;
}

struct span
clean_text(struct span text)
{
	struct span rest = text = clean_escapes(text), line;
	struct cleaner cleaner = { 0 };

	/* Only a stamped log has to be moved, and its first lines show it. */
	if (!has_prefixes(span_head(text, TELLING_BYTES)))
		return text;
	char *to = (char *)text.data;

	while (span_split(&rest, '\n', &line)) {
		line = without_prefix(&cleaner, line);
		to = (char *)memmove(to, line.data, line.length) + line.length;
		*to++ = rest.data ? '\n' : '\0';
	}
	return span_between(text.data, to - 1);
}

/* Most results are, and one pass shows it: every time stamp has a colon. */
static bool
is_plainly_clean(struct span line)
{
	return line.data[0] != '[' && !is_space(line.data[0]) &&
	    strcspn(line.data, "\r\033\xc2:") == line.length;
}

bool
clean_next(struct cleaner *cleaner, struct span *rest, struct span *line)
{
	if (rest->data && is_plainly_clean(*rest)) {
		*line = *rest;
		*rest = (struct span){ NULL, 0 };
		return true;
	}
	if (!span_split(rest, '\r', line))
		return false;
	if (rest->data)
		((char *)line->data)[line->length] = '\0';
	if (cleaner->mends_spaces && memchr(line->data, '\xc2', line->length))
		*line = clean_spaces(*line);
	*line = without_prefix(cleaner, clean_escapes(*line));
	return true;
}

bool
preview_next(struct preview *preview, struct span *line)
{
	if (preview->pieces.length == 0) {
		if (preview->rest.length == 0)
			return false;
		span_split(&preview->rest, '\n', line);
		buffer_set(&preview->copy, *line);
		preview->pieces.data = buffer_string(&preview->copy);
		preview->pieces.length = line->length;
	}
	return clean_next(&preview->cleaner, &preview->pieces, line);
}

void
preview_free(struct preview *preview)
{
	buffer_free(&preview->copy);
}

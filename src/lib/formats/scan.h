/* Taking a line apart. What finds nothing leaves *rest as it was. */
#ifndef FORMATS_SCAN_H
#define FORMATS_SCAN_H

#include "base/buffer.h"

/* The first test alone rules out nearly every byte. */
static inline bool
is_space(char c)
{
	return (unsigned char)c <= ' ' && (c == ' ' || c == '\t');
}

static inline struct span
span_from(struct span text, size_t offset)
{
	return span_between(text.data + offset, span_end(text));
}

static inline struct span
without_indent(struct span line, size_t max_blanks)
{
	size_t at = 0;

	while (at < max_blanks && at < line.length && is_space(line.data[at]))
		at++;
	return span_from(line, at);
}

/* Removes the first word; empty if there is none. */
static inline struct span
scan_word(struct span *rest)
{
	const char *start = rest->data, *const end = span_end(*rest);

	while (start < end && is_space(*start))
		start++;
	const char *stop = start;

	while (stop < end && !is_space(*stop))
		stop++;
	*rest = span_between(stop, end);
	return span_between(start, stop);
}

struct span scan_last_word(struct span *rest);

/* Removes `phrase`, whose words may be any number of blanks apart. */
bool scan_phrase(struct span *rest, const char *phrase);

/* Removes all up to and including `mark`; `before` may be NULL. */
bool scan_past(struct span *rest, const char *mark, struct span *before);

static inline bool
scan_suffix(struct span *rest, const char *suffix)
{
	if (!span_ends(*rest, suffix))
		return false;
	rest->length -= strlen(suffix);
	return true;
}

static inline void
skip_sign(struct span *rest)
{
	if (!span_skip(rest, "-"))
		span_skip(rest, "+");
}

/* All of text if it has no such mark. */
struct span span_before(struct span text, const char *mark);

/* Removes the first word if it is a number as C writes them. */
bool scan_number(struct span *rest, double *value);

/* Removes two words if they are such as "1.5 ms". */
bool scan_duration(struct span *rest, double *seconds);

size_t count_words(struct span text);

static inline bool
is_integer(struct span word)
{
	for (size_t i = 0; i < word.length; i++)
		if (!is_digit(word.data[i]))
			return false;
	return word.length > 0;
}

/* NaN and infinity, in their many spellings. */
bool is_not_finite(struct span word);
bool is_blank_line(struct span line);

bool is_known_unit(struct span text);

/* "time", "throughput", or else the unit itself. */
struct span metric_named_by(struct span unit);

/* Such as 1,234.5 or 12 ms or 5%; but not 12 files. */
bool is_quantity(struct span text);

/* How tables say that there is none: nothing, a dash, N/A. */
bool is_no_value(struct span text);

/* Whether text, in any letter case, is in a list such as "|one|two|". */
bool is_among(struct span text, const char *words);

/* What follows the last slash. */
struct span path_base(struct span path);

/* Replaces the contents, for text that must outlive its line. */
static inline void
buffer_set(struct buffer *buffer, struct span text)
{
	buffer->length = 0;
	buffer_add(buffer, text);
}

#endif

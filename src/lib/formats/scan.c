#include "formats/scan.h"

#include <strings.h>

#include "base/number.h"
#include "formats/numeral.h"
#include "samples/unit.h"

struct span
scan_last_word(struct span *rest)
{
	const char *stop = span_end(*rest);

	while (stop > rest->data && is_space(stop[-1]))
		stop--;
	const char *start = stop;

	while (start > rest->data && !is_space(start[-1]))
		start--;
	*rest = span_between(rest->data, start);
	return span_between(start, stop);
}

bool
scan_phrase(struct span *rest, const char *phrase)
{
	struct span text = *rest, wanted = span_of(phrase);

	while (wanted.length > 0)
		if (!span_equal(scan_word(&text), scan_word(&wanted)))
			return false;
	*rest = text;
	return true;
}

bool
scan_past(struct span *rest, const char *mark, struct span *before)
{
	const struct span text = *rest;
	const char *found = span_find(text, mark);

	if (!found)
		return false;
	*rest = span_between(found + strlen(mark), span_end(text));
	if (before)
		*before = span_between(text.data, found);
	return true;
}

struct span
span_before(struct span text, const char *mark)
{
	const char *found = span_find(text, mark);

	return found ? span_between(text.data, found) : text;
}

bool
scan_number(struct span *rest, double *value)
{
	struct span text = *rest;

	if (!number_parse(scan_word(&text), value))
		return false;
	*rest = text;
	return true;
}

bool
scan_duration(struct span *rest, double *seconds)
{
	struct span text = *rest;
	double value;

	if (!scan_number(&text, &value))
		return false;
	const struct unit unit = unit_find(scan_word(&text));

	if (!span_is(unit.base, "s"))
		return false;
	*seconds = unit_convert(&unit, value);
	*rest = text;
	return true;
}

size_t
count_words(struct span text)
{
	size_t count = 0;

	while (scan_word(&text).length > 0)
		count++;
	return count;
}

bool
is_not_finite(struct span word)
{
	skip_sign(&word);
	return is_among(word, "|nan|inf|infinity|\u221e|");
}

bool
is_blank_line(struct span line)
{
	return span_trim(line).length == 0;
}

bool
is_known_unit(struct span text)
{
	return text.length > 0 && unit_find(text).base.data != text.data;
}

struct span
metric_named_by(struct span unit)
{
	const struct span base = unit_find(unit).base;

	if (span_is(base, "s"))
		return SPAN("time");
	return span_is(base, "ops/s") ? SPAN("throughput") : unit;
}

bool
is_quantity(struct span text)
{
	text = span_trim(text);
	if (numeral_scan(&text).length == 0)
		return is_not_finite(text);
	span_skip(&text, "\u00a0");
	text = span_trim(text);
	return is_among(text, "||%|") || is_known_unit(text);
}

bool
is_no_value(struct span text)
{
	return is_among(text, "||-|\u2013|\u2014|NA|N/A|#N/A|null|none|");
}

bool
is_among(struct span text, const char *words)
{
	for (const char *bar = words; bar[1] != '\0';) {
		const char *word = bar + 1;

		bar = strchr(word, '|');
		if ((size_t)(bar - word) == text.length &&
		    strncasecmp(word, text.data, text.length) == 0)
			return true;
	}
	return false;
}

struct span
path_base(struct span path)
{
	const char *slash = memrchr(path.data, '/', path.length);

	return slash ? span_between(slash + 1, span_end(path)) : path;
}

#include "formats/numeral.h"

#include "base/memory.h"
#include "base/number.h"
#include "formats/scan.h"

enum { MAX_NUMERAL_BYTES = 400 };

static size_t
count_digits(struct span text)
{
	size_t count = 0;

	while (count < text.length && is_digit(text.data[count]))
		count++;
	return count;
}

/* Removes a separator that is never a decimal mark, if a group follows it. */
static bool
skip_spacer(struct span *rest)
{
	static const char *const spacers[] = { " ", "'", "\u00a0", "\u2009",
		"\u202f", "\u2019" };

	for (size_t i = 0; i < COUNT_OF(spacers); i++) {
		struct span after = *rest;

		if (span_skip(&after, spacers[i]) && count_digits(after) == 3) {
			*rest = after;
			return true;
		}
	}
	return false;
}

static bool
skip_mark(struct span *rest)
{
	return rest->length > 1 && is_digit(rest->data[1]) &&
	    (span_skip(rest, ".") || span_skip(rest, ","));
}

static void
skip_exponent(struct span *rest)
{
	struct span after = *rest;

	if (!span_skip(&after, "e") && !span_skip(&after, "E"))
		return;
	skip_sign(&after);
	if (count_digits(after) > 0)
		*rest = span_from(after, count_digits(after));
}

struct span
numeral_scan(struct span *rest)
{
	const char *start = rest->data;
	struct span after = *rest;

	skip_sign(&after);
	skip_mark(&after);
	if (count_digits(after) == 0)
		return span_between(start, start);
	do
		after = span_from(after, count_digits(after));
	while (skip_mark(&after) || skip_spacer(&after));
	skip_exponent(&after);
	*rest = after;
	return span_between(start, after.data);
}

static const char *
last_mark(struct span numeral)
{
	for (size_t i = numeral.length; i-- > 0;)
		if (numeral.data[i] == '.' || numeral.data[i] == ',')
			return numeral.data + i;
	return NULL;
}

static enum decimal_mark
other_mark(char mark)
{
	return mark == '.' ? MARK_COMMA : MARK_POINT;
}

enum decimal_mark
numeral_mark(struct span numeral)
{
	const char *mark = last_mark(numeral);

	if (!mark)
		return MARK_UNKNOWN;
	struct span whole = span_between(numeral.data, mark);
	const struct span tail = span_between(mark + 1, span_end(numeral));

	if (memchr(whole.data, *mark, whole.length))
		return other_mark(*mark);
	skip_sign(&whole);
	if (is_integer(whole) && whole.length <= 3 && whole.data[0] != '0' &&
	    is_integer(tail) && tail.length == 3)
		return MARK_UNKNOWN;
	return (enum decimal_mark)(*mark);
}

/* Copies the digits of 1,234,567 or, as in India, 12,34,567. */
static bool
copy_groups(struct span *rest, char separator, char **out)
{
	const char between[] = { separator, '\0' };

	for (bool is_first = true;; is_first = false) {
		const size_t digits = count_digits(*rest);
		const bool can_lead =
		    digits >= 1 && digits <= 3 && rest->data[0] != '0';

		*out = mempcpy(*out, rest->data, digits);
		*rest = span_from(*rest, digits);
		if (!span_skip(rest, between) && !skip_spacer(rest))
			return is_first || digits == 3;
		if (is_first ? !can_lead : digits != 2 && digits != 3)
			return false;
	}
}

bool
numeral_parse(struct span numeral, enum decimal_mark mark, double *value)
{
	char plain[MAX_NUMERAL_BYTES], *end = plain;

	if (mark != MARK_COMMA && number_parse(numeral, value))
		return true;
	if (mark == MARK_UNKNOWN)
		mark = numeral_mark(numeral);
	if (numeral.length == 0 || numeral.length > sizeof plain ||
	    (mark == MARK_UNKNOWN && last_mark(numeral)))
		return false;
	if (span_skip(&numeral, "-"))
		*end++ = '-';
	else
		span_skip(&numeral, "+");
	if (!copy_groups(&numeral, (char)other_mark((char)mark), &end))
		return false;
	if (span_skip(&numeral, mark == MARK_COMMA ? "," : "."))
		*end++ = '.';
	end = mempcpy(end, numeral.data, numeral.length);
	return number_parse(span_between(plain, end), value);
}

bool
numeral_parse_ungrouped(struct span numeral, double *value)
{
	const char *mark = last_mark(numeral);

	return numeral_parse(
	    numeral, mark ? (enum decimal_mark)(*mark) : MARK_POINT, value);
}

bool
numeral_parse_count(struct span numeral, double *value)
{
	const char *mark = last_mark(numeral);

	return (mark && span_end(numeral) - mark == 4 &&
		   numeral_parse(numeral, other_mark(*mark), value)) ||
	    numeral_parse_ungrouped(numeral, value);
}

void
numeral_learn_mark(enum decimal_mark *mark, struct span text)
{
	text = span_trim(text);
	const struct span numeral = numeral_scan(&text);
	double value;

	if (*mark == MARK_UNKNOWN && numeral_parse(numeral, *mark, &value))
		*mark = numeral_mark(numeral);
}

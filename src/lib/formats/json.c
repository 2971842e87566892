/* Finds and decodes the values of a parsed document. */
#include "formats/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/number.h"

static const char *
start_of(const struct json_file *file, const struct json_node *node)
{
	return file->text.data + node->offset;
}

bool
json_expected(struct json found, const char *what)
{
	char cause[128];

	snprintf(cause, sizeof cause, "expected %s", what);
	/* An absent value is blamed on the end of what lacks it. */
	return json_fail_at(found.file,
	    (found.node ? found.node : found.end - 1)->offset, cause);
}

enum json_kind
json_kind(struct json value)
{
	if (!value.node)
		return JSON_ABSENT;
	const char *start = start_of(value.file, value.node);

	switch (start[0] | 0x20) {
	case '"':
		return JSON_STRING;
	case '{':
		return start[0] == '{' ? JSON_OBJECT : JSON_ARRAY;
	case 't':
	case 'f':
		return JSON_BOOLEAN;
	case 'n':
		return (start[1] | 0x20) == 'u' ? JSON_NULL : JSON_NUMBER;
	default:
		return JSON_NUMBER;
	}
}

static inline const struct json_node *
node_after(const struct json_file *file, const struct json_node *node)
{
	const char first = *start_of(file, node);

	return node + 1 + (first == '{' || first == '[' ? node->size : 0);
}

struct json
json_first(struct json container)
{
	const enum json_kind kind = json_kind(container);
	struct json item = { container.file, NULL, container.end,
		kind == JSON_OBJECT };

	if (container.node)
		item.end = node_after(container.file, container.node);
	if (kind >= JSON_ARRAY && container.node->size > 0)
		item.node = container.node + 1 + item.has_key;
	return item;
}

struct json
json_next(struct json item)
{
	const struct json_node *after =
	    item.node ? node_after(item.file, item.node) : item.end;

	item.node = after < item.end ? after + item.has_key : NULL;
	return item;
}

struct json
json_get(struct json object, const char *key)
{
	const size_t length = strlen(key);
	struct json member = json_first(object);

	for (; member.node && member.has_key; member = json_next(member)) {
		const struct json_node *name = member.node - 1;
		const char *text = start_of(member.file, name) + 1;

		if (name->size == length + 2 &&
		    (member.file->is_lenient ? strncasecmp(text, key, length)
					     : memcmp(text, key, length)) == 0)
			return member;
	}
	member.node = NULL;
	return member;
}

static char *
put_utf8(char *out, unsigned long code)
{
	const int extra = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);

	*out++ = (char)(extra ? 0xff80 >> extra | code >> 6 * extra : code);
	for (int i = extra; i-- > 0;)
		*out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
	return out;
}

/* Removes \uXXXX. */
static bool
scan_code_unit(struct span *rest, unsigned long *unit)
{
	char digits[5] = "";

	if (rest->length < 6 || !span_starts(*rest, "\\u"))
		return false;
	memcpy(digits, rest->data + 2, 4);
	if (strspn(digits, "0123456789abcdefABCDEF") != 4)
		return false;
	*unit = strtoul(digits, NULL, 16);
	*rest = span_between(rest->data + 6, span_end(*rest));
	return true;
}

static char *
put_escape(char *out, struct span *rest)
{
	static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
	unsigned long code, low;

	if (!scan_code_unit(rest, &code)) {
		const char *letter = strchr(letters, rest->data[1]);

		*out = letter ? meanings[letter - letters] : rest->data[1];
		*rest = span_between(rest->data + 2, span_end(*rest));
		return out + 1;
	}
	struct span after = *rest;

	if (code >> 10 == 0x36 && scan_code_unit(&after, &low) &&
	    low >> 10 == 0x37) {
		code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
		*rest = after;
	}
	return put_utf8(out, code >> 11 == 0x1b ? 0xfffd : code);
}

struct span
json_unescape(char *out, struct span rest)
{
	const char *const start = out;

	while (rest.length > 0) {
		if (rest.data[0] == '\\') {
			out = put_escape(out, &rest);
		} else {
			*out++ = *rest.data++;
			rest.length--;
		}
	}
	return span_between(start, out);
}

static struct span
decode_string(struct json_file *file, const struct json_node *node)
{
	const struct span text = { start_of(file, node) + 1, node->size - 2 };

	return memchr(text.data, '\\', text.length)
	    ? json_unescape(arena_alloc(&file->strings, text.length), text)
	    : text;
}

struct span
json_key(struct json member)
{
	return member.node && member.has_key
	    ? decode_string(member.file, member.node - 1)
	    : SPAN("");
}

struct span
json_text(struct json value)
{
	switch (json_kind(value)) {
	case JSON_STRING:
		return decode_string(value.file, value.node);
	case JSON_BOOLEAN:
	case JSON_NUMBER:
		return (struct span){ start_of(value.file, value.node),
			value.node->size };
	default:
		return SPAN("");
	}
}

double
json_number(struct json value)
{
	double number;

	return number_parse(json_text(value), &number) ? number : NAN;
}

bool
json_is_true(struct json value)
{
	return span_is_nocase(json_text(value), "true");
}

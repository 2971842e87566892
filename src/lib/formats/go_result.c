#include "formats/go_result.h"

#include <math.h>

#include "base/memory.h"
#include "base/number.h"
#include "formats/scan.h"

bool
go_scan_name(struct span *rest, struct span *name)
{
	struct span text = *rest;

	if (!span_skip(&text, "Benchmark") || text.length == 0 ||
	    is_space(text.data[0]) ||
	    (text.data[0] >= 'a' && text.data[0] <= 'z'))
		return false;
	*name = (struct span){ text.data, strcspn(text.data, " \t") };
	*rest = span_from(text, name->length);
	return true;
}

/* A tab follows the name. */
bool
go_scan_late_name(struct span *rest, struct span *name)
{
	const char *at = span_find(span_before(*rest, "\t"), "Benchmark");
	struct span text =
	    span_between(at ? at : span_end(*rest), span_end(*rest));

	if (!at || is_space(rest->data[0]) || !go_scan_name(&text, name) ||
	    !span_find(text, "\t") || !is_blank_line(span_before(text, "\t")))
		return false;
	*rest = text;
	return true;
}

bool
go_parse_values(struct span rest, struct go_values *values)
{
	struct span word;

	values->count = 0;
	/* A benchmark that panics can leave a line with no iterations. */
	if (!is_integer(word = scan_word(&rest)) || span_is(word, "0"))
		return false;
	while ((word = scan_word(&rest)).length > 0) {
		const struct span unit = scan_word(&rest);
		double number = NAN;

		if (values->count == MAX_GO_VALUES || unit.length == 0 ||
		    (!number_parse(word, &number) && !is_not_finite(word)))
			return false;
		values->items[values->count].number = number;
		values->items[values->count++].unit = unit;
	}
	return values->count > 0;
}

bool
go_parse_late_values(struct span line, struct go_values *values)
{
	const char *unit = span_find(line, " ns/op");
	const char *at =
	    unit ? memrchr(line.data, '\t', (size_t)(unit - line.data)) : NULL;

	if (!at || span_find(line, ".go:"))
		return false;
	while (at > line.data && is_digit(at[-1]))
		at--;
	return go_parse_values(span_between(at, span_end(line)), values);
}

bool
go_ends_in_cut_unit(const struct go_values *values)
{
	static const char *const units[] = { "ns/op", "MB/s", "B/op",
		"allocs/op" };
	const struct span last = values->items[values->count - 1].unit;

	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (last.length < strlen(units[i]) &&
		    memcmp(last.data, units[i], last.length) == 0)
			return true;
	return false;
}

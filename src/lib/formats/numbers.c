/* A number a line, perhaps with a unit. */
#include "formats/clean.h"
#include "formats/format.h"
#include "formats/scan.h"

static bool
claims_head(struct span head)
{
	struct preview preview = { .rest = head };
	bool has_result = false, has_other = false;
	struct span line;

	while (!has_other && preview_next(&preview, &line)) {
		if (is_quantity(line))
			has_result = true;
		else
			has_other = !is_blank_line(line) &&
			    !span_starts(span_trim(line), "#");
	}
	preview_free(&preview);
	return has_result && !has_other;
}

static void
begin(struct reader *reader, void *state, struct span head)
{
	struct preview preview = { .rest = head };
	struct span line;

	(void)state;
	while (!reader->mark && preview_next(&preview, &line))
		if (is_quantity(line))
			numeral_learn_mark(&reader->mark, line);
	preview_free(&preview);
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct span unit;
	double value;

	(void)state;
	if (!is_quantity(line) || !reader_quantity(reader, line, &value, &unit))
		return;
	reader_start(reader, SPAN(""), SPAN(""));
	reader_put(reader, SPAN(""), value,
	    unit.length > 0 ? unit : span_of(reader->options->unit));
}

const struct format numbers_format = {
	.name = "numbers",
	.source = "a number a line",
	.claims_head = claims_head,
	.begin = begin,
	.line = read_line,
};

/* php-version-benchmarks' result.tsv, whose columns have changed over time. */
#include "formats/format.h"
#include "formats/scan.h"

enum column { TEST, BUILD, COMMIT, URL, MEDIAN, INSTRUCTIONS, MEMORY, COLUMNS };

static const char *const column_names[COLUMNS] = { "Test name", "PHP",
	"PHP Commit hash", "PHP Commit URL", "Median", "Instruction count",
	"Memory usage" };

struct nightly {
	size_t places[COLUMNS]; /* from 1; 0 if there is no such column */
	size_t width;
};

static bool
claims_line(struct span line)
{
	return span_find(line, "Test name\t") &&
	    span_find(line, "\tPHP Commit hash\t");
}

static void
survey(struct dict *labels, const char *path, struct span head)
{
	(void)path;
	(void)head;
	dict_add(labels, SPAN("commit"));
	dict_add(labels, SPAN("url"));
}

/* Some headers have a backslash where a tab was meant. */
static void
read_header(struct nightly *nightly, struct span line)
{
	struct span cell, name;

	*nightly = (struct nightly){ 0 };
	while (span_split(&line, '\t', &cell)) {
		while (span_split(&cell, '\\', &name)) {
			nightly->width++;
			for (size_t i = 0; i < COLUMNS; i++)
				if (span_is_nocase(
					span_trim(name), column_names[i]))
					nightly->places[i] = nightly->width;
		}
	}
}

static size_t
split_row(const struct nightly *nightly, struct span line,
    struct span cells[static COLUMNS])
{
	struct span cell;
	size_t width = 0;

	for (size_t i = 0; i < COLUMNS; i++)
		cells[i] = SPAN("");
	while (span_split(&line, '\t', &cell)) {
		width++;
		for (size_t i = 0; i < COLUMNS; i++)
			if (nightly->places[i] == width)
				cells[i] = span_trim(cell);
	}
	return width;
}

/* What was not measured is 0. */
static void
put_cell(struct reader *reader, const char *metric, struct span cell,
    const char *unit)
{
	double value;

	if (cell.length == 0)
		return;
	if (!numeral_parse_ungrouped(cell, &value))
		lines_fail(reader->in, "expected a number for %s, found '%.*s'",
		    metric, SPAN_BRIEF(cell));
	else if (value != 0)
		reader_put(reader, span_of(metric), value, span_of(unit));
}

static void
put_row(struct reader *reader, const struct span cells[static COLUMNS])
{
	reader->sample.variant = cells[BUILD];
	reader_label(reader, "commit", cells[COMMIT]);
	reader_label(reader, "url", cells[URL]);
	reader_start(reader, SPAN(""), cells[TEST]);
	put_cell(reader, "time", cells[MEDIAN], "s");
	put_cell(reader, "instructions", cells[INSTRUCTIONS], "count");
	put_cell(reader, "rss", cells[MEMORY], "MiB");
	reader_forget(reader);
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct nightly *nightly = state;
	struct span cells[COLUMNS];
	const size_t width = split_row(nightly, line, cells);

	if (claims_line(line))
		read_header(nightly, line);
	else if (span_starts(line, "URI\t")) /* database.tsv's other table */
		nightly->width = 0;
	else if (nightly->width == 0 || is_blank_line(line) ||
	    (width == 1 && !reader->in->unterminated))
		return;
	else if (width == nightly->width)
		put_row(reader, cells);
	else
		lines_fail(reader->in, "expected %zu cells, found %zu",
		    nightly->width, width);
}

const struct format php_nightly_format = {
	.name = "php-nightly",
	.source = "php-version-benchmarks' result.tsv",
	.survey = survey,
	.claims_line = claims_line,
	.state_size = sizeof(struct nightly),
	.line = read_line,
};

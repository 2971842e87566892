#include "formats/jmh_table.h"

#include <math.h>

#include "formats/jmh.h"
#include "formats/scan.h"

bool
jmh_table_is_header(struct span line)
{
	struct span word;

	if (!scan_phrase(&line, "Benchmark") ||
	    !span_is(scan_last_word(&line), "Units"))
		return false;
	while (span_starts(word = scan_word(&line), "("))
		continue;
	return span_is(word, "Mode");
}

bool
jmh_parse_score(struct span text, double *value, struct span *unit)
{
	const struct span first = scan_word(&text);

	*unit = scan_last_word(&text);
	*value = NAN;
	if (unit->length == 0 || is_digit(unit->data[0]))
		return false;
	if (numeral_parse_ungrouped(first, value))
		return is_blank_line(text) ||
		    !is_digit(span_trim(text).data[0]);
	/* What "≈" becomes depends on the console's encoding. */
	if (span_is(span_trim(text), "0"))
		*value = 0;
	return is_not_finite(first) ||
	    ((first.data[0] & 0x80 || first.data[0] == '?') &&
		(*value == 0 || span_starts(span_trim(text), "10")));
}

/* Values are set flush right under their keys, and may hold spaces. */
static void
add_params(struct jmh_table *table, struct span line, struct span values)
{
	const struct span header = buffer_span(&table->header);
	struct span keys = span_trim(span_before(header, " Mode")), key;

	scan_word(&keys);
	const bool are_words = count_words(keys) == count_words(values);

	while ((key = scan_word(&keys)).length > 2) {
		const char *edge = line.data + (keys.data - header.data);
		struct span value = values;

		if (are_words) {
			value = scan_word(&values);
		} else if (keys.length > 0 && edge >= values.data &&
		    edge <= span_end(values)) {
			/* Columns count characters, not bytes. */
			while (edge < span_end(values) && !is_space(*edge))
				edge++;
			value = span_between(values.data, edge);
			values = span_between(edge, span_end(values));
		}
		if (!span_is(value = span_trim(value), "N/A"))
			jmh_add_param(&table->name,
			    (struct span){ key.data + 1, key.length - 2 },
			    value);
	}
}

/* Cuts a row at its last word that is a mode. */
static bool
split_row(
    struct span line, struct span *left, struct span *mode, struct span *right)
{
	*left = line;
	while ((*mode = scan_last_word(left)).length > 0)
		if (is_among(*mode, "|thrpt|avgt|sample|ss|"))
			break;
	*right = span_between(span_end(*mode), span_end(line));
	return mode->length > 0 && !is_blank_line(*left);
}

/* Takes the counts of threads and samples off the front, if they are there. */
static bool
parse_counted_score(struct span text, double *value, struct span *unit)
{
	struct span rest = text;

	while (is_integer(scan_word(&rest)))
		text = rest;
	if (jmh_parse_score(text, value, unit))
		return true;
	/* Before version 1.0, no "±" stood before the error. */
	*unit = scan_last_word(&text);
	return count_words(text) == 2 &&
	    numeral_parse_ungrouped(scan_word(&text), value);
}

static void
read_row(struct reader *reader, struct jmh_table *table, struct span line)
{
	struct span params, mode, score, unit, name;
	double value;

	if (!split_row(line, &params, &mode, &score) ||
	    !parse_counted_score(score, &value, &unit) ||
	    (reader->in->unterminated && !span_find(score, "/") &&
		!span_find(params, ":"))) {
		if (reader->in->unterminated && span_find(line, "  "))
			reader_cut_off(reader, scan_word(&line));
		return;
	}
	struct span label = scan_word(&params);
	const struct span metric = metric_named_by(unit);

	span_split(&label, ':', &name);
	buffer_set(&table->name, name);
	add_params(table, line, params);
	reader_start_metric(reader, mode, buffer_span(&table->name),
	    label.data ? label : metric);
	if (label.data)
		jmh_put_secondary(reader, label, value, unit);
	else if (is_among(unit_find(unit).base, "|s|ops/s|"))
		reader_put(reader, metric, value, unit);
	else
		lines_fail(reader->in, "unknown unit '%.*s'", SPAN_BRIEF(unit));
}

void
jmh_table_read(struct reader *reader, struct jmh_table *table, struct span line)
{
	if (jmh_table_is_header(line))
		buffer_set(&table->header, line);
	else if (table->header.length > 0)
		read_row(reader, table, line);
}

void
jmh_table_free(struct jmh_table *table)
{
	buffer_free(&table->header);
	buffer_free(&table->name);
}

#include "samples/sample.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "base/random.h"

const char *const sample_column_names[SAMPLE_COLUMN_COUNT] = { "name",
	"variant", "metric", "value", "unit", "better", "run", "batch",
	"status" };

enum sample_column
sample_column_of(struct span name)
{
	enum sample_column column = COLUMN_NAME;

	while (column < SAMPLE_COLUMN_COUNT &&
	    !span_is_nocase(name, sample_column_names[column]))
		column++;
	return column;
}

enum status
status_of(struct span text)
{
	if (text.length == 0 || span_is_nocase(text, "ok"))
		return STATUS_OK;
	if (span_is_nocase(text, "skipped"))
		return STATUS_SKIPPED;
	if (span_is_nocase(text, "aborted"))
		return STATUS_ABORTED;
	if (span_is_nocase(text, "failed") || span_is_nocase(text, "timeout") ||
	    span_is_nocase(span_head(text, 5), "exit:") ||
	    span_is_nocase(span_head(text, 7), "signal:"))
		return STATUS_FAILED;
	return STATUS_UNKNOWN;
}

enum better
better_of(struct span text)
{
	if (span_is_nocase(text, "lower"))
		return BETTER_LOWER;
	return span_is_nocase(text, "higher") ? BETTER_HIGHER : BETTER_UNSTATED;
}

enum better
better_from_option(const struct option_use *use)
{
	static const char *const words[] = { "lower", "higher", NULL };

	return better_of(span_of(words[option_choice(use, words)]));
}

enum better
better_resolve(enum better stated, struct span unit)
{
	if (stated != BETTER_UNSTATED)
		return stated;
	return span_ends(unit, "/s") || span_ends(unit, "/S") ? BETTER_HIGHER
							      : BETTER_LOWER;
}

void
batch_new(char batch[static BATCH_SIZE])
{
	const time_t now = time(NULL);
	struct tm utc;
	const size_t length =
	    strftime(batch, BATCH_SIZE, "%Y%m%dT%H%M%SZ", gmtime_r(&now, &utc));

	snprintf(batch + length, BATCH_SIZE - length, "-%010" PRIx64,
	    random_seed() >> 24);
}

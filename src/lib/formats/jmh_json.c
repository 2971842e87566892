/* JMH's JSON. A fork is a run, and the mode is the suite. */
#include "formats/format.h"
#include "formats/jmh.h"
#include "formats/scan.h"

/* Each is a row, and a few bytes of a histogram can ask for any number. */
#define MAX_HISTOGRAM_SAMPLES 1e8

static bool
claims_json(struct json document)
{
	return json_has(json_first(document), "primaryMetric");
}

static void
check_histogram(struct json histogram)
{
	double total = 0;

	JSON_EACH (fork, histogram)
		JSON_EACH (iteration, fork)
			JSON_EACH (bin, iteration) {
				const struct json count =
				    json_next(json_first(bin));

				total += json_number(count);
				if (json_number(count) >= 0 &&
				    total <= MAX_HISTOGRAM_SAMPLES)
					continue;
				json_expected(count,
				    "counts of at most 100 million samples");
				return;
			}
}

static void
put_histogram(struct reader *reader, struct json iteration, struct span metric,
    struct span unit)
{
	JSON_EACH (bin, iteration) {
		const struct json value = json_first(bin);
		const double count = json_number(json_next(value));

		for (long i = 0; !reader->in->fault && i < count; i++)
			reader_put_json(reader, metric, value, unit);
	}
}

/* The runs of each metric are numbered alike, from `first_run`. */
static void
put_secondary(struct reader *reader, struct json result, uint32_t first_run)
{
	const struct span label = json_key(result);
	const struct span unit = json_get_text(result, "scoreUnit");

	reader->sample.run = first_run;
	if (!json_has(result, "rawData"))
		jmh_put_secondary(reader, label,
		    json_number(json_get(result, "score")), unit);
	JSON_EACH (fork, json_get(result, "rawData")) {
		JSON_EACH (value, fork)
			jmh_put_secondary(
			    reader, label, json_number(value), unit);
		reader->sample.run++;
	}
}

static void
put_result(struct reader *reader, struct json result, struct span name)
{
	const struct span mode = json_get_text(result, "mode");
	const struct json primary = json_get(result, "primaryMetric");
	const struct span unit = json_get_text(primary, "scoreUnit");
	const struct span metric = metric_named_by(unit);
	const struct json histogram = json_get(primary, "rawDataHistogram");
	const struct json forks =
	    histogram.node ? histogram : json_get(primary, "rawData");

	check_histogram(histogram);
	reader_start(reader, mode, name);
	const uint32_t first_run = reader->sample.run;

	if (!json_first(json_first(forks)).node)
		reader_put_json(
		    reader, metric, json_get(primary, "score"), unit);
	JSON_EACH (fork, forks) {
		JSON_EACH (iteration, fork)
			if (histogram.node)
				put_histogram(reader, iteration, metric, unit);
			else
				reader_put_json(
				    reader, metric, iteration, unit);
		if (json_next(fork).node)
			reader_start(reader, mode, name);
	}
	JSON_EACH (secondary, json_get(result, "secondaryMetrics"))
		put_secondary(reader, secondary, first_run);
}

static void
read_json(struct reader *reader, struct json document)
{
	struct buffer name = { 0 };

	JSON_EACH (result, document) {
		buffer_set(&name, json_get_text(result, "benchmark"));
		JSON_EACH (value, json_get(result, "params"))
			jmh_add_param(&name, json_key(value), json_text(value));
		put_result(reader, result, buffer_span(&name));
	}
	buffer_free(&name);
}

const struct format jmh_json_format = {
	.name = "jmh-json",
	.source = "JMH, -rf json",
	.claims_json = claims_json,
	.read_json = read_json,
};

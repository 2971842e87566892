/* pyperf's JSON, which is also pyperformance's. A worker process is a run. */
#include "formats/format.h"

static bool
claims_json(struct json document)
{
	return json_has(json_first(json_get(document, "benchmarks")), "runs");
}

/* What is common to all runs, or to all benchmarks, is moved up a level. */
static struct span
metadata(struct json common, struct json benchmark, const char *key)
{
	const struct json levels[] = {
		json_get(json_first(json_get(benchmark, "runs")), "metadata"),
		json_get(benchmark, "metadata"),
		json_get(benchmark, "common_metadata"),
		common,
	};

	for (size_t i = 0; i < COUNT_OF(levels); i++)
		if (json_has(levels[i], key))
			return json_get_text(levels[i], key);
	return SPAN("");
}

static void
put_value(struct reader *reader, struct json value, struct span unit)
{
	if (span_is(unit, "byte"))
		reader_put_json(reader, SPAN("rss"), value, unit);
	else if (span_is(unit, "integer"))
		reader_put_json(reader, SPAN("value"), value, SPAN("count"));
	else if (unit.length == 0 || span_is(unit, "second"))
		reader_put_json(reader, SPAN("time"), value, SPAN("s"));
	else
		json_expected(value, "a value in second, byte or integer");
}

static void
read_json(struct reader *reader, struct json document)
{
	const struct json common = json_get(document, "metadata");

	JSON_EACH (benchmark, json_get(document, "benchmarks")) {
		const struct span name = metadata(common, benchmark, "name");
		const struct span unit = metadata(common, benchmark, "unit");

		JSON_EACH (run, json_get(benchmark, "runs")) {
			const struct json values = json_get(run,
			    json_has(run, "values") ? "values" : "samples");

			if (json_first(values).node)
				reader_start(reader, SPAN(""), name);
			JSON_EACH (value, values)
				put_value(reader, value, unit);
		}
	}
}

const struct format pyperf_format = {
	.name = "pyperf",
	.source = "pyperf or pyperformance, -o FILE",
	.claims_json = claims_json,
	.read_json = read_json,
};

#include "mono_suite.h"

#include <math.h>
#include <stdlib.h>

#include "base/words.h"
#include "formats/json.h"
#include "formats/numeral.h"

enum { DEFAULT_COUNT = 10, DEFAULT_TIMEOUT_S = 120 };

/* As in C#, null is the same as absent. */
static struct json
member(struct json object, const char *key)
{
	struct json value = json_get(object, key);

	if (json_kind(value) == JSON_NULL)
		value.node = NULL;
	return value;
}

static struct json
typed_member(struct json object, const char *key, enum json_kind kind)
{
	const struct json value = member(object, key);

	if (value.node && json_kind(value) != kind)
		json_expected(
		    value, kind == JSON_ARRAY ? "an array" : "an object");
	return value;
}

/* A plan has no way to hold a tab or a newline. */
static struct span
plain(struct json value, struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if ((unsigned char)text.data[i] < ' ')
			json_expected(value, "text without control characters");
	return text;
}

static struct span
text_of(struct json value)
{
	if (json_kind(value) >= JSON_ARRAY)
		json_expected(value, "a string");
	return plain(value, json_text(value));
}

static char *
required_text(struct json object, const char *key)
{
	const struct span text = text_of(member(object, key));

	if (text.length == 0)
		lines_fail(object.file->in, "%s is missing", key);
	return span_dup(text);
}

static bool
read_flag(struct json object, const char *key)
{
	const struct json value = member(object, key);

	if (value.node && !json_is_true(value) &&
	    !span_is_nocase(json_text(value), "false"))
		json_expected(value, "true or false");
	return json_is_true(value);
}

static double
read_number(struct json value, double if_absent)
{
	if (value.node && isnan(json_number(value)))
		json_expected(value, "a number");
	return value.node ? json_number(value) : if_absent;
}

static void
read_list(struct strlist *list, struct json object, const char *key)
{
	JSON_EACH (item, typed_member(object, key, JSON_ARRAY))
		strlist_take(list, span_dup(text_of(item)));
}

/* The items are joined and split again, so one may hold several words. */
static void
read_words(struct strlist *words, struct json object, const char *key)
{
	const struct json items = typed_member(object, key, JSON_ARRAY);
	struct buffer line = { 0 };

	JSON_EACH (item, items)
		buffer_printf(&line, "%.*s ", SPAN_ARGS(text_of(item)));
	if (words_split(buffer_string(&line), words, NULL, NULL) ==
	    WORDS_UNCLOSED)
		json_expected(items, "every quote to be closed");
	buffer_free(&line);
}

static void
read_variables(struct strlist *variables, struct json object, const char *key)
{
	JSON_EACH (value, typed_member(object, key, JSON_OBJECT)) {
		const struct span name = plain(value, json_key(value));

		if (name.length == 0 || span_find(name, "="))
			json_expected(value, "the name of a variable");
		strlist_take(variables,
		    xasprintf("%.*s=%.*s", SPAN_ARGS(name),
			SPAN_ARGS(text_of(value))));
	}
}

static struct mono_config
read_config(struct json file, const char *path)
{
	struct mono_config config = { .path = path,
		.name = required_text(file, "Name"),
		.count = whole_part(read_number(member(file, "Count"), 0)),
		.has_selection = member(file, "Benchmarks").node != NULL };

	if (config.count < 1)
		config.count = DEFAULT_COUNT;
	read_words(&config.options, file, "MonoOptions");
	read_words(&config.aot_options, file, "AOTOptions");
	read_variables(&config.variables, file, "MonoEnvironmentVariables");
	read_variables(
	    &config.variables, file, "UnsavedMonoEnvironmentVariables");
	read_list(&config.selection, file, "Benchmarks");
	if (!read_flag(file, "NoMono"))
		config.runtime = required_text(file, "Mono");
	else if (config.options.count + config.aot_options.count +
		config.variables.count >
	    0)
		lines_fail(
		    file.file->in, "NoMono allows no options or variables");
	return config;
}

static struct mono_benchmark
read_benchmark(struct json file, const char *path)
{
	struct mono_benchmark benchmark = { .path = path,
		.name = required_text(file, "Name"),
		.folder = required_text(file, "TestDirectory"),
		.is_only_explicit = read_flag(file, "OnlyExplicit"),
		.timeout_s = read_number(member(file, "Timeout"), NAN) };

	read_words(&benchmark.command, file, "CommandLine");
	read_words(&benchmark.client, file, "ClientCommandLine");
	read_words(&benchmark.assemblies, file, "AOTAssemblies");
	if (benchmark.command.count == 0)
		lines_fail(file.file->in, "CommandLine is missing");
	return benchmark;
}

static struct mono_machine
read_machine(struct json file)
{
	struct mono_machine machine = { .name = required_text(file, "Name"),
		.timeout_s = read_number(
		    member(file, "DefaultTimeout"), DEFAULT_TIMEOUT_S) };

	JSON_EACH (
	    limit, typed_member(file, "BenchmarkTimeouts", JSON_OBJECT)) {
		size_t count = machine.timed.count;

		if (dict_add(&machine.timed, json_key(limit)) == count)
			APPEND(
			    machine.timeouts_s, count, read_number(limit, NAN));
	}
	read_list(&machine.excluded, file, "ExcludeBenchmarks");
	return machine;
}

static bool
describes_machine(struct json file)
{
	return json_has(file, "DefaultTimeout") ||
	    json_has(file, "Architecture") ||
	    json_has(file, "BenchmarkTimeouts") ||
	    json_has(file, "ExcludeBenchmarks");
}

/* A product's file says only where commits come from. */
static void
add_document(struct mono_suite *suite, struct json file, const char *path)
{
	if (json_has(file, "CommandLine") || json_has(file, "TestDirectory"))
		APPEND(suite->benchmarks, suite->benchmark_count,
		    read_benchmark(file, path));
	else if (describes_machine(file))
		APPEND(
		    suite->machines, suite->machine_count, read_machine(file));
	else if (!json_has(file, "GitHubRepo"))
		APPEND(suite->configs, suite->config_count,
		    read_config(file, path));
}

void
mono_suite_read(struct mono_suite *suite, const char *path, bool is_machine)
{
	struct json_file file;
	struct json document;
	struct lines in;
	size_t count = 0;

	lines_open(&in, path);
	json_open(&file, &in, true);
	for (; json_next_document(&file, &document); count++)
		if (is_machine)
			APPEND(suite->machines, suite->machine_count,
			    read_machine(document));
		else
			add_document(suite, document, path);
	if (count == 0)
		lines_fail(&in, "expected a JSON object with a Name");
	json_close(&file);
	lines_close(&in);
}

void
mono_suite_free(struct mono_suite *suite)
{
	for (size_t i = 0; i < suite->config_count; i++) {
		struct mono_config *config = &suite->configs[i];

		free(config->name);
		free(config->runtime);
		strlist_free(&config->options);
		strlist_free(&config->aot_options);
		strlist_free(&config->variables);
		strlist_free(&config->selection);
	}
	for (size_t i = 0; i < suite->benchmark_count; i++) {
		struct mono_benchmark *benchmark = &suite->benchmarks[i];

		free(benchmark->name);
		free(benchmark->folder);
		strlist_free(&benchmark->command);
		strlist_free(&benchmark->client);
		strlist_free(&benchmark->assemblies);
	}
	for (size_t i = 0; i < suite->machine_count; i++) {
		free(suite->machines[i].name);
		free(suite->machines[i].timeouts_s);
		dict_free(&suite->machines[i].timed);
		strlist_free(&suite->machines[i].excluded);
	}
	free(suite->configs);
	free(suite->benchmarks);
	free(suite->machines);
}

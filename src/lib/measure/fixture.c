#include "measure/fixture.h"

#include <stdlib.h>

#include "measure/execute.h"

struct twins {
	struct dict seen;
	size_t *firsts;
	size_t count;
};

static struct trial *under_way;

static void
add_field(struct buffer *key, const char *text)
{
	buffer_add_string(key, text);
	buffer_add_char(key, '\0');
}

/* The first variant seen with the same folder, environment and texts. */
static size_t
first_twin(struct twins *twins, const struct variant *variant, size_t index,
    const char *const texts[], size_t text_count)
{
	struct buffer key = { 0 };

	add_field(&key, variant->dir);
	add_field(&key, variant->env);
	for (size_t i = 0; i < text_count; i++)
		add_field(&key, texts[i]);
	const size_t number = dict_add(&twins->seen, buffer_span(&key));

	if (number >= twins->count)
		APPEND(twins->firsts, twins->count, index);
	buffer_free(&key);
	return twins->firsts[number];
}

static void
twins_free(struct twins *twins)
{
	dict_free(&twins->seen);
	free(twins->firsts);
}

void
variants_check(const struct variant *variants, size_t count)
{
	struct twins twins = { 0 };

	for (size_t i = 0; i < count; i++) {
		const struct variant *v = &variants[i];
		const char *const texts[] = { v->command,
			v->hooks[HOOK_PREPARE], v->hooks[HOOK_SERVER] };
		const struct variant *twin =
		    &variants[first_twin(&twins, v, i, texts, COUNT_OF(texts))];

		if (!span_equal(span_of(v->hooks[HOOK_SETUP]),
			span_of(twin->hooks[HOOK_SETUP])))
			die("'%s' and '%s' differ only in their setup, and all "
			    "setups come before the first round: use --prepare",
			    twin->name, v->name);
	}
	twins_free(&twins);
}

/* Variants that share a hook, folder and environment run it once. */
static void
run_each_once(struct trial *trial, enum hook hook)
{
	struct twins twins = { 0 };

	for (size_t i = 0; i < trial->count; i++) {
		struct contender *c = &trial->contenders[i];

		if (c->variant->is_unbuilt || !c->variant->hooks[hook])
			continue;
		const size_t first = first_twin(
		    &twins, c->variant, i, &c->variant->hooks[hook], 1);

		if (first == i && !execute_hook(trial, c, hook))
			contender_report(trial, c,
			    hook == HOOK_SETUP ? "to start" : "at the end");
		if (hook == HOOK_SETUP &&
		    trial->contenders[first].status[0] != '\0')
			c->cannot_run = true;
	}
	twins_free(&twins);
}

/* The one line about the trouble has been said already. */
static void
clean_up_in_trouble(void)
{
	if (!under_way)
		return;
	under_way->meter->hides_failures = true;
	launcher_stop_server();
	fixture_clean_up(under_way);
}

void
fixture_set_up(struct trial *trial)
{
	static bool is_registered;

	if (!is_registered)
		error_on_die(clean_up_in_trouble);
	is_registered = true;
	under_way = trial;
	run_each_once(trial, HOOK_SETUP);
	for (size_t i = 0; i < trial->count; i++) {
		struct contender *c = &trial->contenders[i];

		c->cannot_run |= c->variant->is_unbuilt;
		if (c->cannot_run) {
			contender_fail(c, "failed", "it could not be set up");
			c->was_reported = trial->has_failed = true;
		}
	}
}

void
fixture_clean_up(struct trial *trial)
{
	under_way = NULL;
	run_each_once(trial, HOOK_CLEANUP);
}

#include "measure/callgrind.h"

#include <stdlib.h>

#include "formats/parse.h"

#define BRANCHES "--branch-sim=yes"
#define CACHES "--cache-sim=yes"

enum { MAX_TERMS = 3 };

/* As with the hardware's counters, the cache in question is the last level. */
static const struct {
	const char *terms[MAX_TERMS];
	const char *option;
} sums[EVENT_COUNT] = {
	[EVENT_INSTRUCTIONS] = { { "instructions" }, NULL },
	[EVENT_BRANCHES] = { { "Bc", "Bi" }, BRANCHES },
	[EVENT_BRANCH_MISSES] = { { "Bcm", "Bim" }, BRANCHES },
	[EVENT_CACHE_REFERENCES] = { { "I1mr", "D1mr", "D1mw" }, CACHES },
	[EVENT_CACHE_MISSES] = { { "ILmr", "DLmr", "DLmw" }, CACHES },
};

bool
callgrind_can_count(enum event event)
{
	return sums[event].terms[0] != NULL;
}

const char *
callgrind_option(enum event event)
{
	return sums[event].option;
}

static void
add_term(void *context, const struct sample *sample)
{
	double *counts = context;

	for (enum event event = 0; event < EVENT_COUNT; event++)
		for (size_t i = 0; i < MAX_TERMS && sums[event].terms[i]; i++)
			if (span_is(sample->metric, sums[event].terms[i]))
				counts[event] += sample->value;
}

/* A process that was killed leaves its profile empty. */
bool
callgrind_add_totals(const char *path, double counts[static EVENT_COUNT])
{
	struct parser *parser =
	    parser_new(&(struct parse_options){ .format = "valgrind" });
	struct lines in;

	lines_open(&in, path);
	const bool is_whole = (lines_peek(&in, 1).length == 0 && !in.fault) ||
	    parser_read(parser, &in, add_term, counts);

	free(lines_take_fault(&in));
	lines_close(&in);
	parser_free(parser);
	return is_whole;
}

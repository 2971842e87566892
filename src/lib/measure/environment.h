/* The variables that one run, and its hooks, get. */
#ifndef MEASURE_ENVIRONMENT_H
#define MEASURE_ENVIRONMENT_H

#include "measure/settings.h"

enum { MAX_PADDING = 4096 };

/* Which run it is. */
struct occasion {
	char round[32]; /* "3", "warmup-1", "setup" or "cleanup" */
	/* One for a round, so that it shifts all variants' stacks alike. */
	size_t padding;
	bool is_warmup;
};

/* Starts zeroed, and may be built again. */
struct environment {
	char **envp;
	size_t count;
	struct strlist own;
};

void environment_build(struct environment *environment,
    const struct settings *settings, const struct variant *variant,
    const struct occasion *occasion);

/*
 * For exact counts: of `full`, only what decides which code runs, and what the
 * variant sets or mentions. The caller frees the list.
 */
struct strlist environment_fixed(
    const struct environment *full, const struct variant *variant);

/* NULL if it is not set. */
const char *environment_get(
    const struct environment *environment, const char *name);
void environment_free(struct environment *environment);

/* Whether text is fit to be a variant's `env`. */
bool environment_is_valid(const char *text);

#endif

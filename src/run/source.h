/* Where a plan's entries come from: the command line, or a table. */
#ifndef RUN_SOURCE_H
#define RUN_SOURCE_H

#include "options.h"
#include "plan.h"

/*
 * If something else supplies the variants, as --by does, each command becomes a
 * benchmark instead.
 */
void plan_from_commands(
    struct plan *plan, const struct options *options, bool as_benchmarks);

/* Reads an open input, and closes it. Options fill its empty cells. */
void plan_from_table(struct plan *plan, const struct options *options,
    const struct lines *in, bool as_benchmarks);

#endif

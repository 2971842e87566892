/* What to search: from the options, or from a table on stdin. */
#ifndef BISECT_JOB_H
#define BISECT_JOB_H

#include "line.h"
#include "options.h"

/* One benchmark that got worse along one line. */
struct job {
	const char *name, *metric; /* NULL: whichever did */
	const char *command;
	const char *env; /* for the command, as shell words; or NULL */
	struct line line;
};

struct jobs {
	struct repository repository;
	const struct repository *origin; /* that, or NULL without git */
	struct job *items;
	size_t count;
	struct dict text;
};

/* There may be none, if a history has no step for the worse. */
void jobs_read(struct jobs *jobs, const struct options *options);
void jobs_free(struct jobs *jobs);

/* Makes the current folder's repository the origin, or is trouble. */
void jobs_need_git(struct jobs *jobs);

/* Adds a job with the options' benchmark, and an empty line. */
struct job *jobs_add(struct jobs *jobs, const struct options *options);

/* The same, with the history between two revisions. */
struct job *jobs_add_between(struct jobs *jobs, const struct options *options,
    const char *good, const char *bad);

#endif

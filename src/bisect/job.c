#include "job.h"

#include <stdlib.h>
#include <unistd.h>

#include "git/revision.h"
#include "input.h"
#include "step.h"

void
jobs_need_git(struct jobs *jobs)
{
	if (!jobs->origin)
		repository_find_ours(&jobs->repository);
	jobs->origin = &jobs->repository;
}

struct job *
jobs_add(struct jobs *jobs, const struct options *o)
{
	APPEND(jobs->items, jobs->count,
	    (struct job){ o->name, o->metric, o->command,
		.line.repository = jobs->origin });
	return &jobs->items[jobs->count - 1];
}

struct job *
jobs_add_between(struct jobs *jobs, const struct options *o, const char *good,
    const char *bad)
{
	jobs_need_git(jobs);
	struct job *job = jobs_add(jobs, o);
	char *old = revision_demand(jobs->origin, good);
	char *new = revision_demand(jobs->origin, bad);
	char *base = revision_demand_base(jobs->origin, good, bad);

	if (strcmp(old, new) == 0)
		die("'%s' and '%s' are the same commit", good, bad);
	if (strcmp(base, new) == 0)
		die("the bad end '%s' comes before the good end '%s': swap "
		    "them; --better finds a speed-up",
		    bad, good);
	if (strcmp(base, old) != 0)
		notice("'%s' is on another branch, so the good end is %.*s, "
		       "where the two parted",
		    good, SPAN_ARGS(brief_name(base)));
	line_add_history(&job->line, base, new, &(struct source){ 0 });
	free(old);
	free(new);
	free(base);
	return job;
}

static void
check_paths(const struct line *line)
{
	for (size_t i = 1; i < line->count; i++)
		if (!line->items[i].is_excused)
			return;
	die("no commit after %.*s, up to %.*s, changes a --path",
	    BRIEF_NAME(line->items), BRIEF_NAME(&line->items[line->count - 1]));
}

void
jobs_read(struct jobs *jobs, const struct options *o)
{
	*jobs = (struct jobs){ 0 };
	if (o->is_step)
		step_add_job(jobs, o);
	else if (o->good)
		jobs_add_between(jobs, o, o->good, o->bad ? o->bad : "HEAD");
	else if (isatty(STDIN_FILENO))
		die("give --good and --bad, or candidates on stdin; see "
		    "--help");
	else
		input_read(jobs, o);
	for (size_t i = 0; i < jobs->count; i++) {
		if (!jobs->origin && o->paths.count + o->skips.count > 0)
			die("--path and --skip need candidates that are "
			    "commits");
		line_limit(&jobs->items[i].line, &o->paths, &o->skips);
		check_paths(&jobs->items[i].line);
	}
}

void
jobs_free(struct jobs *jobs)
{
	for (size_t i = 0; i < jobs->count; i++)
		line_free(&jobs->items[i].line);
	free(jobs->items);
	dict_free(&jobs->text);
	repository_free(&jobs->repository);
}

#include "git/pin.h"

#include <stdlib.h>

#include "base/memory.h"
#include "git/revision.h"

void
pin_open(struct pin *pin, const char *text, const char *project,
    const char *tree_name)
{
	const char *sign = strchr(text, '=');
	char *dir = span_dup(span_between(text, sign));

	pin->command = sign + 1;
	if (!repository_find_top(&pin->source, dir) ||
	    strcmp(pin->source.top, project) == 0)
		die("--pin needs another git repository, and '%s' is none",
		    dir);
	struct span inside = span_of(pin->source.top);
	const char *name = strrchr(pin->source.top, '/') + 1;

	if (span_skip(&inside, project) && span_skip(&inside, "/"))
		pin->path = span_dup(inside);
	else if (strcmp(name, tree_name) != 0)
		pin->path = xasprintf("../%s", name);
	else
		die("--pin '%s' has the same name as this repository", dir);
	free(dir);
}

void
pin_close(struct pin *pin)
{
	repository_free(&pin->source);
	free(pin->path);
}

bool
pin_check_out(const struct pin *pin, struct checkout *c, command_runner *run,
    const char *env)
{
	struct buffer output = { 0 };
	const bool has_run = run(pin->command, c->root, env, &output, c->why);
	char *name = span_dup(span_trim(buffer_span(&output)));
	char *commit = has_run ? revision_find(&pin->source, name) : NULL;
	const bool is_done =
	    commit && checkout_tree(c, &pin->source, pin->path, commit);

	if (has_run && !commit)
		buffer_printf(c->why,
		    "'%s' has no revision '%.*s': it may need a git fetch\n",
		    pin->source.top, SPAN_BRIEF(span_of(name)));
	buffer_free(&output);
	free(commit);
	free(name);
	return is_done;
}

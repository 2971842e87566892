#include "git/revision.h"

#include <stdlib.h>

#include "base/dict.h"

enum { NAMES_AT_ONCE = 256 };

/* Commits, with what git printed about each. */
struct graph {
	struct dict commits;
	struct node {
		struct span parents, subject;
	} * nodes;
	size_t count;
};

static bool
is_shallow(const struct repository *repository)
{
	char *answer =
	    git_ask(repository, GIT("rev-parse", "--is-shallow-repository"));
	const bool is_true = span_is(span_of(answer), "true");

	free(answer);
	return is_true;
}

static char *
verify(const struct repository *repository, const char *name)
{
	return git_ask(repository,
	    GIT("rev-parse", "--verify", "--quiet", "--end-of-options", name));
}

/* In two steps, as a suffix would become part of a name like :/text. */
char *
revision_find(const struct repository *repository, const char *name)
{
	char *object = name[0] == '^' ? NULL : verify(repository, name);

	if (!object)
		return NULL;
	char *peeled = xasprintf("%s^{commit}", object);
	char *commit = verify(repository, peeled);

	free(object);
	free(peeled);
	return commit;
}

static _Noreturn void
reject_name(const struct repository *repository, const char *name)
{
	if (revision_find(repository, xasprintf("origin/%s", name)))
		die("unknown revision '%s': did you mean 'origin/%s'?", name,
		    name);
	if (is_shallow(repository))
		die("unknown revision '%s' in this shallow clone: run git "
		    "fetch --unshallow --tags origin "
		    "'+refs/heads/*:refs/remotes/origin/*'",
		    name);
	die("unknown revision '%s'", name);
}

static char *
demand_plain(const struct repository *repository, const char *name)
{
	char *commit = revision_find(repository, name);

	if (!commit)
		reject_name(repository, name);
	return commit;
}

char *
revision_demand(const struct repository *repository, const char *name)
{
	const struct span text = span_of(name);

	if (!span_ends(text, "..."))
		return demand_plain(repository, name);
	char *branch = span_dup((struct span){ name, text.length - 3 });
	char *commit = revision_demand_base(repository, branch, "HEAD");

	free(branch);
	return commit;
}

char *
revision_base(const struct repository *repository, const char *a, const char *b)
{
	return git_ask(repository, GIT("merge-base", a, b));
}

char *
revision_demand_base(
    const struct repository *repository, const char *a, const char *b)
{
	char *first = demand_plain(repository, a);
	char *second = demand_plain(repository, b);
	char *base = revision_base(repository, first, second);

	if (!base)
		die("'%s' and '%s' have no history in common%s", a, b,
		    is_shallow(repository)
			? " in this shallow clone: run git fetch --unshallow"
			: "");
	free(first);
	free(second);
	return base;
}

char *
revision_subject(const struct repository *repository, const char *commit)
{
	return git_demand(repository,
	    GIT("log", "-1", "--no-show-signature", "--encoding=UTF-8",
		"--format=%s", commit, "--"));
}

/* Frees the text. */
static void
add_lines(struct strlist *list, char *text)
{
	struct span rest = span_of(text), line;

	while (span_split(&rest, '\n', &line))
		if (line.length > 0)
			strlist_take(list, span_dup(line));
	free(text);
}

void
revision_parents(const struct repository *repository, const char *commit,
    struct strlist *parents)
{
	char *all = xasprintf("%s^@", commit);

	add_lines(parents, git_demand(repository, GIT("rev-parse", all)));
	free(all);
}

static void
read_graph(struct graph *graph, const char *text)
{
	struct span rest = span_of(text), line, commit, parents;

	while (span_split(&rest, '\n', &line)) {
		if (!span_split(&line, '\t', &commit) ||
		    !span_split(&line, '\t', &parents))
			continue;
		dict_add(&graph->commits, commit);
		APPEND(
		    graph->nodes, graph->count, (struct node){ parents, line });
	}
}

/* DICT_ABSENT once `old` is reached. */
static size_t
step_back(const struct graph *graph, size_t node, const char *old)
{
	struct span rest = graph->nodes[node].parents, parent;

	while (span_split(&rest, ' ', &parent) && !span_is(parent, old))
		if ((node = dict_find(&graph->commits, parent)) != DICT_ABSENT)
			return node;
	return DICT_ABSENT;
}

void
revision_line(const struct repository *repository, const char *old,
    const char *new, struct strlist *commits, struct strlist *subjects)
{
	char *text = git_demand(repository,
	    GIT("rev-list", "--ancestry-path", "--encoding=UTF-8",
		"--format=%H%x09%P%x09%s", new, "--not", old, "--"));
	struct graph graph = { 0 };
	size_t *path = NULL, length = 0;

	read_graph(&graph, text);
	for (size_t node = dict_find(&graph.commits, span_of(new));
	     node < graph.count; node = step_back(&graph, node, old))
		APPEND(path, length, node);
	strlist_add(commits, old);
	strlist_take(subjects, revision_subject(repository, old));
	while (length-- > 0) {
		strlist_add(commits, graph.commits.keys[path[length]].data);
		strlist_take(
		    subjects, span_dup(graph.nodes[path[length]].subject));
	}
	dict_free(&graph.commits);
	free(graph.nodes);
	free(path);
	free(text);
}

/* The start of a command that takes any number of names. */
static struct strlist
args_of(const char *const start[])
{
	struct strlist args = { 0 };

	for (; *start; start++)
		strlist_add(&args, *start);
	return args;
}

/* False if a name is unknown, or two stand for the same commit. */
static bool
describe_at_once(const struct repository *repository, char *const names[],
    size_t count, struct strlist *lines)
{
	struct strlist args = args_of(GIT("rev-list", "--no-walk=unsorted",
	    "--encoding=UTF-8", "--format=%s", "--end-of-options"));

	for (size_t i = 0; i < count; i++)
		strlist_take(&args, xasprintf("%s^{commit}", names[i]));
	strlist_add(&args, "--");
	add_lines(lines, git_ask(repository, (const char *const *)args.items));
	strlist_free(&args);
	return lines->count == 2 * count;
}

/* A process for each name would take minutes for a long list. */
void
revision_describe(const struct repository *repository,
    const struct strlist *names, struct strlist *commits,
    struct strlist *subjects)
{
	for (size_t start = 0; start < names->count; start += NAMES_AT_ONCE) {
		const size_t left = names->count - start;
		const size_t count =
		    left < NAMES_AT_ONCE ? left : NAMES_AT_ONCE;
		struct strlist lines = { 0 };
		const bool is_done = describe_at_once(
		    repository, names->items + start, count, &lines);

		for (size_t i = 0; i < count; i++) {
			char *commit = is_done
			    ? xstrdup(lines.items[2 * i] + strlen("commit "))
			    : demand_plain(repository, names->items[start + i]);

			strlist_take(commits, commit);
			strlist_take(subjects,
			    is_done ? xstrdup(lines.items[2 * i + 1])
				    : revision_subject(repository, commit));
		}
		strlist_free(&lines);
	}
}

void
revision_list(const struct repository *repository, const char *range,
    struct strlist *commits)
{
	if (!strstr(range, "..")) {
		strlist_take(commits, demand_plain(repository, range));
		return;
	}
	char *text = git_ask(
	    repository, GIT("rev-list", "--end-of-options", range, "--"));

	if (!text)
		die("unknown range of revisions '%s'", range);
	add_lines(commits, text);
}

/* With full history, a merge is listed if it differs from any parent. */
void
revision_touching(const struct repository *repository, const char *old,
    const char *new, const struct strlist *paths, struct strlist *commits)
{
	struct strlist args = args_of(GIT("-C", repository->prefix, "rev-list",
	    "--full-history", new, "--not", old, "--"));

	for (size_t i = 0; i < paths->count; i++)
		strlist_add(&args, paths->items[i]);
	add_lines(
	    commits, git_demand(repository, (const char *const *)args.items));
	strlist_free(&args);
}

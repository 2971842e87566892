#include "git/checkout.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "git/borrow.h"
#include "git/times.h"

/* It may be checked out, or only be kept from when it was. */
static bool
find_submodule(struct repository *inner, const struct repository *outer,
    const char *name, const char *path)
{
	const char *const homes[] = { outer->git_dir, outer->common_dir };
	char *top = path_from(outer->top, path);
	bool is_found = false;

	for (size_t i = 0; name && i < COUNT_OF(homes) && !is_found; i++) {
		char *dir = xasprintf("%s/modules/%s", homes[i], name);

		if ((is_found = access(dir, F_OK) == 0))
			repository_at(inner, NULL, dir);
		free(dir);
	}
	is_found = is_found || repository_find_top(inner, top);
	free(top);
	return is_found;
}

static void
miss_submodule(const char *path)
{
	static bool was_said;

	if (!was_said)
		notice("submodule '%s' stays empty, as it is in your checkout: "
		       "git submodule update --init fetches it",
		    path);
	was_said = true;
}

/* What .gitmodules calls it; NULL if it is not there, or would lead astray. */
static char *
submodule_name(const struct repository *tree, const char *path)
{
	char *key = git_ask(tree,
	    GIT("config", "-z", "--file", ".gitmodules", "--name-only",
		"--fixed-value", "--get-regexp", "^submodule\\..+\\.path$",
		path));
	struct span name = span_of(key);
	char *copy = span_skip(&name, "submodule.") && !span_find(name, "../")
	    ? span_dup(
		  (struct span){ name.data, name.length - strlen(".path") })
	    : NULL;

	free(key);
	return copy;
}

static bool
has_commit(const struct repository *repository, const char *commit)
{
	return git_run(repository, GIT("cat-file", "-e", commit), NULL, NULL);
}

/* A mere clone within the user's checkout counts too, if it has the commit. */
static bool
check_out_submodule(struct checkout *c, const struct repository *tree,
    const struct repository *source, const char *path, const char *commit)
{
	char *name = submodule_name(tree, path);
	char *full = path_from(tree->top, path);
	const char *from_root = full + strlen(c->root) + 1;
	struct repository inner = { 0 };
	bool is_done = true;

	if (find_submodule(&inner, source, name, path) &&
	    (name || c->store || has_commit(&inner, commit))) {
		is_done = checkout_tree(c, &inner, from_root, commit);
		/* Or a build's `git submodule update` would undo the hold. */
		if (is_done && c->holds)
			is_done = git_run(tree, GIT("update-index", "--", path),
			    NULL, c->why);
	} else if (name) {
		miss_submodule(from_root);
	}
	repository_free(&inner);
	free(name);
	free(full);
	return is_done;
}

static bool
check_out_submodules(struct checkout *c, const struct repository *tree,
    const struct repository *source)
{
	struct strlist links = { 0 };
	bool is_done = true;

	repository_list_links(tree, &links);
	for (size_t i = 0; is_done && i < links.count; i += LINK_FIELDS)
		is_done = check_out_submodule(c, tree, source,
		    links.items[i + LINK_PATH], links.items[i + LINK_COMMIT]);
	strlist_free(&links);
	return is_done;
}

static bool
has_untracked_files(const struct repository *tree)
{
	char *names = git_ask(tree, GIT("clean", "-ndffx"));
	const bool has_any = !names || names[0] != '\0';

	free(names);
	return has_any;
}

static const char *
add_part(struct checkout *c, const struct repository *source, const char *path,
    const char *commit)
{
	for (const struct hold *hold = c->holds; hold; hold = hold->next)
		if (strcmp(hold->path, path) == 0) {
			commit = hold->commit;
			break;
		}
	strlist_add(c->parts, path);
	strlist_add(c->parts, source->common_dir);
	strlist_add(c->parts, commit);
	return commit;
}

/* A link that a commit or a build has made could lead to the user's files. */
static bool
make_own_folder(const struct checkout *c, const char *path)
{
	const size_t slot_length =
	    (size_t)(strrchr(c->root, '/') - c->root) + 1;
	struct stat info;

	if (!make_folders(path) && errno != ENOTDIR)
		die_errno("cannot make the folder '%s'", path);
	char *real = realpath(path, NULL);
	const bool is_ours = real && strncmp(real, c->root, slot_length) == 0 &&
	    stat(real, &info) == 0 && S_ISDIR(info.st_mode);

	if (!is_ours)
		buffer_printf(
		    c->why, "'%s' is no folder of this work tree\n", path);
	free(real);
	return is_ours;
}

static bool
write_files(const struct checkout *c, const struct repository *tree,
    const struct repository *source, const char *commit)
{
	if (git_run(tree,
		GIT("checkout", "--quiet", "--force", "--detach", commit, "--"),
		NULL, c->why))
		return true;
	if (!has_commit(tree, commit))
		buffer_printf(
		    c->why, "'%s' may need a git fetch\n", source->common_dir);
	return false;
}

/* Our settings are written just before the files, and by the same clock. */
static void
order_times(struct checkout *c, const struct repository *tree, bool is_all)
{
	char *settings = path_from(tree->git_dir, "config");
	const int64_t start_ns = file_time_ns(settings);
	const char *path = tree->top + strlen(c->root);
	char *originals =
	    c->originals ? xasprintf("%s%s", c->originals, path) : NULL;
	const struct clues clues = { *path ? NULL : c->rival, originals };

	if (c->next_ns < start_ns)
		c->next_ns = start_ns;
	times_order(tree, &clues, is_all ? 0 : start_ns, &c->next_ns);
	free(originals);
	free(settings);
}

/*
 * Files that stay keep their times, for an incremental build. But a tracked
 * file that the last build wrote is put back, and must not be the newest.
 */
static bool
switch_to(struct checkout *c, const struct repository *tree,
    const struct repository *source, const char *commit)
{
	const bool is_reused = access(tree->git_dir, F_OK) == 0;

	if (!make_own_folder(c, tree->top) ||
	    !make_own_folder(c, tree->git_dir))
		return false;
	borrow_repository(tree, source, c->store);
	const bool is_intact = is_reused &&
	    git_run(tree, GIT("diff-files", "--quiet", "--ignore-submodules"),
		NULL, NULL);

	if (!write_files(c, tree, source, commit))
		return false;
	if (is_reused && !c->has_leftovers)
		c->has_leftovers = has_untracked_files(tree);
	order_times(c, tree, !is_intact || !c->has_leftovers);
	return true;
}

bool
checkout_tree(struct checkout *c, const struct repository *source,
    const char *path, const char *commit)
{
	char *top = *path ? path_from(c->root, path) : xstrdup(c->root);
	char *git_dir = path_from(top, ".git");
	struct repository tree;

	if (*path)
		commit = add_part(c, source, path, commit);
	repository_at(&tree, top, git_dir);
	const bool is_done = switch_to(c, &tree, source, commit) &&
	    check_out_submodules(c, &tree, source);

	repository_free(&tree);
	free(git_dir);
	free(top);
	return is_done;
}

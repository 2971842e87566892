#include "git/snapshot.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "git/borrow.h"
#include "git/folder.h"
#include "git/revision.h"

#define SUBJECT "Uncommitted changes"

enum { NAMES_AT_ONCE = 256 };

/* Updates our index for the user's files that differ from HEAD in this way. */
static void
follow_changes(const struct repository *ours, const struct repository *source,
    const char *filter, const char *action)
{
	struct buffer names = { 0 };

	git_require(source,
	    GIT("diff-index", "--name-only", filter, "-z", "HEAD", "--"),
	    &names);
	struct span rest = buffer_span(&names), name;

	while (rest.length > 0) {
		const char *args[NAMES_AT_ONCE + 6] = { "update-index",
			"--replace", "--remove", action, "--" };

		for (size_t i = 0; i < NAMES_AT_ONCE && rest.length > 0 &&
		     span_split(&rest, '\0', &name);
		     i++)
			args[5 + i] = name.data;
		git_require(ours, args, NULL);
	}
	buffer_free(&names);
}

/*
 * Not a copy of the user's index, which may be told to overlook files. But only
 * that knows what was added in spite of .gitignore, and which files are not
 * deleted but left out of a sparse checkout.
 */
static void
fill_index(const struct repository *ours, const struct repository *source)
{
	follow_changes(ours, source, "--diff-filter=D", "--force-remove");
	git_require(ours, GIT("add", "--ignore-removal", "."), NULL);
	follow_changes(ours, source, "--diff-filter=A", "--add");
}

static void
add_submodule(
    const struct repository *ours, const char *path, const char *store)
{
	char *top = path_from(ours->top, path);
	struct repository inner;

	if (repository_find_top(&inner, top)) {
		char *commit = snapshot_take(&inner, store);

		git_require(ours,
		    GIT("update-index", "--cacheinfo", "160000", commit, path),
		    NULL);
		free(commit);
	}
	repository_free(&inner);
	free(top);
}

static void
add_submodules(const struct repository *ours, const char *store)
{
	struct strlist links = { 0 };

	repository_list_links(ours, &links);
	for (size_t i = 0; i < links.count; i += LINK_FIELDS)
		add_submodule(ours, links.items[i + LINK_PATH], store);
	strlist_free(&links);
}

static char *
commit_index(const struct repository *ours, const char *head)
{
	char *tree = git_demand(ours, GIT("write-tree"));
	char *commit = git_run(ours,
			   GIT("diff-tree", "--quiet",
			       "--ignore-submodules=none", head, tree, "--"),
			   NULL, NULL)
	    ? xstrdup(head)
	    : git_demand(ours,
		  GIT("-c", "user.name=bench", "-c", "user.email=bench",
		      "commit-tree", "--no-gpg-sign", "-p", head, "-m", SUBJECT,
		      tree));

	free(tree);
	return commit;
}

char *
snapshot_take(const struct repository *source, const char *store)
{
	char *head = revision_demand(source, "HEAD");
	char *dir = xasprintf("%s/index-XXXXXX", store);
	struct repository ours;

	if (strcmp(source->top, source->git_dir) == 0)
		die("'.' needs a work tree, and '%s' has none", source->top);
	if (!make_folders(store) || !mkdtemp(dir))
		die_errno("cannot make a folder in '%s'", store);
	repository_at(&ours, source->top, dir);
	borrow_repository(&ours, source, NULL);
	git_require(&ours, GIT("read-tree", head), NULL);
	fill_index(&ours, source);
	add_submodules(&ours, store);
	char *commit = commit_index(&ours, head);

	char *made = path_from(dir, "objects");
	char *kept = path_from(store, "objects");

	folder_copy(made, kept);
	folder_remove(dir);
	repository_free(&ours);
	free(made);
	free(kept);
	free(head);
	free(dir);
	return commit;
}

bool
snapshot_is_dirty(const struct repository *source)
{
	char *changes = git_demand(source,
	    GIT("status", "--porcelain", "--untracked-files=no",
		"--ignore-submodules=untracked"));
	const bool is_dirty = changes[0] != '\0';

	free(changes);
	return is_dirty;
}

bool
snapshot_is_head(const struct repository *tree)
{
	char *subject = revision_subject(tree, "HEAD");
	const bool is_ours = strcmp(subject, SUBJECT) == 0;

	free(subject);
	return is_ours;
}

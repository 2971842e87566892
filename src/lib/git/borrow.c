#include "git/borrow.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/strlist.h"

/* Writes the text, and empties it. */
static void
put(const struct repository *ours, const char *name, struct buffer *text)
{
	char *path = path_from(ours->git_dir, name);

	write_file_or_die(path, buffer_span(text));
	text->length = 0;
	free(path);
}

static void
copy_from(const struct repository *ours, const struct repository *source,
    const char *name)
{
	char *from = path_from(source->common_dir, name);
	char *to = path_from(ours->git_dir, name);
	struct buffer text = { 0 };

	if (read_file(from, &text))
		put(ours, name, &text);
	else
		unlink(to);
	buffer_free(&text);
	free(from);
	free(to);
}

static void
add_alternate(struct buffer *text, const char *git_dir)
{
	char *objects = path_from(git_dir, "objects");

	git_quote(text, objects);
	buffer_add_char(text, '\n');
	free(objects);
}

/* The files that git takes settings from, in its order. */
static struct strlist
list_settings(const struct repository *repository)
{
	struct buffer text = { 0 };
	struct strlist paths = { 0 };

	git_require(repository,
	    GIT("config", "--list", "--show-origin", "--name-only", "-z"),
	    &text);
	struct span rest = buffer_span(&text), origin, key;

	while (
	    span_split(&rest, '\0', &origin) && span_split(&rest, '\0', &key))
		if (span_skip(&origin, "file:") &&
		    !strlist_has(&paths, origin.data))
			strlist_add(&paths, origin.data);
	buffer_free(&text);
	return paths;
}

static void
add_include(struct buffer *text, const char *path)
{
	buffer_add_string(text, "[include]\npath = ");
	git_quote(text, path);
	buffer_add_char(text, '\n');
}

/* Ours follow those that `text` includes, and so win. */
static void
put_settings(
    const struct repository *ours, struct buffer *text, const char *hash)
{
	const bool is_sha1 = strcmp(hash, "sha1") == 0;

	buffer_printf(text,
	    "[core]\nrepositoryFormatVersion = %d\nbare = false\n"
	    "hooksPath = /dev/null\nsparseCheckout = false\n"
	    "fsmonitor = false\nsplitIndex = false\nignoreStat = false\n"
	    "logAllRefUpdates = false\nsafeCRLF = false\n"
	    "[submodule]\nrecurse = false\n[gc]\nauto = 0\n",
	    !is_sha1);
	if (!is_sha1)
		buffer_printf(text, "[extensions]\nobjectFormat = %s\n", hash);
	put(ours, "config", text);
}

/*
 * The source's filters and remotes hold here too: LFS, a partial clone. A
 * second pass adds the files that git reads only there, as by includeIf.
 */
static void
borrow_settings(const struct repository *ours, const struct repository *source)
{
	char *hash =
	    git_demand(source, GIT("rev-parse", "--show-object-format"));
	char *shared = path_from(source->common_dir, "config");
	struct buffer text = { 0 };

	add_include(&text, shared);
	put_settings(ours, &text, hash);
	struct strlist theirs = list_settings(source),
		       known = list_settings(ours);

	for (size_t i = 0; i < theirs.count; i++)
		if (strcmp(theirs.items[i], shared) == 0 ||
		    !strlist_has(&known, theirs.items[i]))
			add_include(&text, theirs.items[i]);
	put_settings(ours, &text, hash);
	strlist_free(&theirs);
	strlist_free(&known);
	buffer_free(&text);
	free(shared);
	free(hash);
}

/* The files are those of gitrepository-layout(5). */
void
borrow_repository(const struct repository *ours,
    const struct repository *source, const char *store)
{
	struct buffer text = { 0 };

	add_alternate(&text, source->common_dir);
	if (store)
		add_alternate(&text, store);
	put(ours, "objects/info/alternates", &text);
	put(ours, "refs/heads/.keep", &text);
	/* The tags are for builds that call git-describe(1). */
	git_run(source,
	    GIT("for-each-ref", "--format=%(objectname) %(refname)",
		"refs/replace", "refs/tags"),
	    &text, NULL);
	put(ours, "packed-refs", &text);
	copy_from(ours, source, "shallow");
	copy_from(ours, source, "info/exclude");
	copy_from(ours, source, "info/attributes");
	buffer_add_string(&text, "ref: refs/heads/none\n");
	put(ours, "HEAD", &text);
	borrow_settings(ours, source);
	buffer_free(&text);
}

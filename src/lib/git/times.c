#include "git/times.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/dict.h"
#include "base/file.h"
#include "git/snapshot.h"

/* About a second's work. */
#define MOST_COMMITS "--max-count=10000"

/* Oldest first. */
enum era {
	ERA_COMPILED,  /* never a source, and maybe another compiler's work */
	ERA_UNTRACKED, /* the user's own build products are among these */
	ERA_UNDATED,   /* as old as the history at hand */
	ERA_DISPUTED,  /* that, but not the same in the rival */
	ERA_COMMITTED,
	ERA_EDITED /* written since the user's first uncommitted change */
};

struct file {
	const char *name;
	enum era era;
	int64_t when; /* within the era: a time, or minus an age in commits */
};

struct files {
	struct dict names;
	struct file *items; /* numbered as the names, until they are sorted */
};

static void
list_files(struct files *files, const struct repository *tree)
{
	struct buffer names = { 0 };

	git_require(tree, GIT("ls-files", "-z"), &names);
	struct span rest = buffer_span(&names), name;

	while (span_split(&rest, '\0', &name) && name.length > 0)
		dict_add(&files->names, name);
	files->items = xmalloc(files->names.count, sizeof *files->items);
	for (size_t i = 0; i < files->names.count; i++)
		files->items[i] =
		    (struct file){ files->names.keys[i].data, ERA_UNDATED, 0 };
	buffer_free(&names);
}

/* NULL if the tree lacks it. */
static struct file *
find_file(const struct files *files, struct span name)
{
	const size_t index = dict_find(&files->names, name);

	return index == DICT_ABSENT ? NULL : &files->items[index];
}

/*
 * A clone without old trees would fetch them one by one: there git stops early.
 * "/", which is no file's name, starts each commit.
 */
static void
date_by_history(const struct files *files, const struct repository *tree)
{
	struct buffer log = { 0 };
	int64_t age = 0;
	bool is_first = false;

	git_run(tree,
	    GIT("-c", "protocol.allow=never", "-c", "log.showRoot=false", "log",
		"-z", "--topo-order", "-c", "--name-only", "--no-renames",
		"--no-show-signature", "--encoding=UTF-8", "-O/dev/null",
		"--format=tformat:/", MOST_COMMITS, "HEAD", "--"),
	    &log, NULL);
	struct span rest = buffer_span(&log), name;

	while (span_split(&rest, '\0', &name)) {
		if (is_first)
			span_skip(&name, "\n");
		struct file *file = find_file(files, name);

		if (file && file->era == ERA_UNDATED)
			*file =
			    (struct file){ file->name, ERA_COMMITTED, -age };
		is_first = span_is(name, "/");
		age += is_first;
	}
	buffer_free(&log);
}

static int64_t
written_at_ns(const char *dir, const struct file *file)
{
	char *path = path_from(dir, file->name);
	const int64_t time_ns = file_time_ns(path);

	free(path);
	return time_ns;
}

/* The next of git's names that the tree has; NULL at the end. */
static struct file *
next_file(const struct files *files, struct span *names)
{
	struct span name;
	struct file *file = NULL;

	while (!file && span_split(names, '\0', &name))
		file = find_file(files, name);
	return file;
}

static struct buffer
list_changes(const struct repository *tree, const char *old, const char *filter)
{
	struct buffer names = { 0 };

	git_require(tree,
	    GIT("diff-tree", "-r", "-z", "--name-only", "--ignore-submodules",
		filter, old, "HEAD", "--"),
	    &names);
	return names;
}

/* A shallow clone may have nothing but the commits that are compared. */
static void
date_by_rival(
    const struct files *files, const struct repository *tree, const char *rival)
{
	struct buffer names = list_changes(tree, rival, "--diff-filter=AMT");
	struct span rest = buffer_span(&names);

	for (struct file *file; (file = next_file(files, &rest));)
		if (file->era == ERA_UNDATED)
			file->era = ERA_DISPUTED;
	buffer_free(&names);
}

/* Moves what the snapshot changed in this way. Returns the earliest time. */
static int64_t
date_changes(const struct files *files, const struct repository *tree,
    const char *originals, const char *filter, enum era era)
{
	struct buffer names = list_changes(tree, "HEAD^", filter);
	struct span rest = buffer_span(&names);
	int64_t first_ns = INT64_MAX;

	for (struct file *file; (file = next_file(files, &rest));) {
		file->era = era;
		file->when = written_at_ns(originals, file);
		first_ns = file->when < first_ns ? file->when : first_ns;
	}
	buffer_free(&names);
	return first_ns;
}

/* The user may have built a product, and then pulled or committed a source. */
static void
date_by_originals(const struct files *files, const struct repository *tree,
    const char *originals)
{
	date_changes(files, tree, originals, "--diff-filter=A", ERA_UNTRACKED);
	const int64_t first_edit_ns = date_changes(
	    files, tree, originals, "--diff-filter=MT", ERA_EDITED);

	for (size_t i = 0; i < files->names.count; i++) {
		struct file *file = &files->items[i];
		const int64_t time_ns = written_at_ns(originals, file);

		if (file->era != ERA_UNTRACKED && time_ns > first_edit_ns)
			*file =
			    (struct file){ file->name, ERA_EDITED, time_ns };
	}
}

/* ELF, ar(1), Java's classes and archives, .NET and WebAssembly. */
static bool
is_compiled(int dir_fd, const char *name)
{
	static const char magics[][5] = { "\177ELF", "!<ar", "\xca\xfe\xba\xbe",
		"PK\3\4", "MZ\x90\0", "\0asm" };
	const int fd = openat(dir_fd, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
	char start[4] = { 0 };
	bool is_found = false;

	if (fd < 0)
		return false;
	if (read(fd, start, sizeof start) == sizeof start)
		for (size_t i = 0; i < COUNT_OF(magics); i++)
			is_found |= memcmp(start, magics[i], sizeof start) == 0;
	close(fd);
	return is_found;
}

static int
compare_files(const void *one, const void *other)
{
	const struct file *a = one, *b = other;

	if (a->era != b->era)
		return a->era < b->era ? -1 : 1;
	return (a->when > b->when) - (a->when < b->when);
}

/* Files of one commit get one time, so that neither is made from the other. */
static void
set_times(struct file *items, size_t count, int dir_fd, int64_t *next_ns)
{
	for (size_t i = 0; i < count; i++)
		if (is_compiled(dir_fd, items[i].name))
			items[i].era = ERA_COMPILED;
	qsort(items, count, sizeof *items, compare_files);
	for (size_t i = 0; i < count; i++) {
		const struct timespec time = { *next_ns / 1000000000,
			*next_ns % 1000000000 };

		if (utimensat(dir_fd, items[i].name,
			(struct timespec[]){ time, time },
			AT_SYMLINK_NOFOLLOW) != 0)
			die_errno("cannot set the time of '%s'", items[i].name);
		*next_ns += i + 1 == count ||
		    compare_files(&items[i], &items[i + 1]) != 0;
	}
}

void
times_order(const struct repository *tree, const struct clues *clues,
    int64_t since_ns, int64_t *next_ns)
{
	const int dir_fd = open(tree->top, O_RDONLY | O_CLOEXEC);
	struct files files = { 0 };
	size_t count = 0;

	if (dir_fd < 0)
		die_errno("cannot open '%s'", tree->top);
	list_files(&files, tree);
	date_by_history(&files, tree);
	if (clues->rival)
		date_by_rival(&files, tree, clues->rival);
	if (clues->originals && snapshot_is_head(tree))
		date_by_originals(&files, tree, clues->originals);
	for (size_t i = 0; i < files.names.count; i++)
		if (written_at_ns(tree->top, &files.items[i]) >= since_ns)
			files.items[count++] = files.items[i];
	set_times(files.items, count, dir_fd, next_ns);
	/* Or git would take them all for changed. */
	git_run(tree,
	    GIT("update-index", "-q", "--ignore-submodules", "--refresh"), NULL,
	    NULL);
	close(dir_fd);
	free(files.items);
	dict_free(&files.names);
}

#include "git/builder.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/dict.h"
#include "base/file.h"
#include "git/folder.h"
#include "git/pin.h"
#include "git/snapshot.h"

static char *
project_path(const struct repository *origin)
{
	char *path = origin ? xstrdup(origin->top) : realpath(".", NULL);

	if (!path)
		die_errno("cannot find the current folder");
	return path;
}

/* A tree has the name of the user's checkout, which builds may rely on. */
static char *
tree_name(const struct repository *origin)
{
	const char *name = origin ? strrchr(origin->top, '/') + 1 : "";

	return xstrdup(*name && strcmp(name, ".git") != 0 ? name : "scratch");
}

char *
builder_folder(const struct repository *origin)
{
	char *project = project_path(origin), *name = tree_name(origin);
	char *folder = pool_folder(project, name);

	free(project);
	free(name);
	return folder;
}

void
builder_open(struct builder *b, const struct build_options *options)
{
	char *project = project_path(options->origin);

	*b = (struct builder){ .options = *options,
		.folder = builder_folder(options->origin),
		.tree_name = tree_name(options->origin),
		.pin_count = options->pins ? options->pins->count : 0 };
	b->pins = xcalloc(b->pin_count, sizeof *b->pins);
	for (size_t i = 0; options->pins && i < b->pin_count; i++)
		pin_open(&b->pins[i], options->pins->items[i], project,
		    b->tree_name);
	pool_open(&b->pool, b->folder, options->tree_count, options->session);
	setenv("BENCH_ORIGIN", project, 1);
	free(project);
}

void
builder_close(struct builder *b)
{
	for (size_t i = 0; i < b->pin_count; i++)
		pin_close(&b->pins[i]);
	pool_close(&b->pool);
	buffer_free(&b->log);
	free(b->pins);
	free(b->store);
	free(b->folder);
	free(b->tree_name);
}

/* The lock on our first slot guards the store too, and bounds their number. */
char *
builder_snapshot(struct builder *b)
{
	if (!b->store) {
		b->store = xasprintf("%s.snapshots", b->pool.slots->dir);
		folder_remove(b->store);
	}
	return snapshot_take(b->options.origin, b->store);
}

uint64_t
source_hash(const struct source *source)
{
	uint64_t hash = hash_bytes(
	    span_of(source->commit), hash_bytes(span_of(source->env), 0));

	for (const struct hold *hold = source->holds; hold; hold = hold->next)
		hash = hash_bytes(span_of(hold->commit),
		    hash_bytes(span_of(hold->path), hash));
	return hash | 1;
}

static struct stamp
stamp_of(const struct builder *b, const struct source *source)
{
	const struct repository *origin = b->options.origin;

	return (struct stamp){ .session = b->options.session,
		.recipe = hash_bytes(span_of(b->options.command),
		    hash_bytes(span_of(origin ? origin->prefix : ""), 1)),
		.source = source_hash(source) };
}

struct slot *
builder_find(struct builder *b, const struct source *source, bool is_afresh)
{
	const struct stamp wanted = stamp_of(b, source);

	for (size_t i = 0; i < b->pool.count; i++) {
		struct slot *slot = &b->pool.slots[i];

		if (slot->stamp.session == wanted.session &&
		    slot->stamp.recipe == wanted.recipe &&
		    slot->stamp.source == wanted.source &&
		    slot->stamp.is_afresh >= is_afresh) {
			pool_use(&b->pool, slot);
			return slot;
		}
	}
	return NULL;
}

char *
builder_dir(const struct builder *b, const struct slot *slot)
{
	const struct repository *origin = b->options.origin;
	char *dir = xasprintf(
	    "%s/%s/%s", slot->dir, b->tree_name, origin ? origin->prefix : "");

	dir[strlen(dir) - 1] = '\0';
	return dir;
}

static bool
check_out(struct builder *b, struct checkout *c, const struct source *source)
{
	const struct repository *origin = b->options.origin;

	b->failure = "cannot be checked out";
	if (!make_folders(c->root))
		die_errno("cannot make the folder '%s'", c->root);
	if (origin && source->is_snapshot) {
		c->store = b->store;
		c->originals = origin->top;
	}
	if (origin && !checkout_tree(c, origin, "", source->commit))
		return false;
	b->failure = "has a pin that cannot be followed";
	for (size_t i = 0; i < b->pin_count; i++)
		if (!pin_check_out(&b->pins[i], c, b->options.run, source->env))
			return false;
	return true;
}

static bool
run_build(struct builder *b, const struct slot *slot, const struct source *s)
{
	char *dir = builder_dir(b, slot);

	/* The user may be in an untracked folder, such as build/. */
	make_folders(dir);
	const bool is_built = !b->options.command ||
	    b->options.run(b->options.command, dir, s->env, &b->log, NULL);

	b->failure = "does not build";
	free(dir);
	return is_built;
}

static bool
is_tree(const struct builder *b, const char *name)
{
	for (size_t i = 0; i < b->pin_count; i++) {
		struct span path = span_of(b->pins[i].path);

		if (span_skip(&path, "../") && span_is(path, name))
			return true;
	}
	return strcmp(name, b->tree_name) == 0;
}

/* A build may also write beside its tree, as to ../build. */
static bool
has_strays(const struct builder *b, const struct slot *slot)
{
	DIR *dir = opendir(slot->dir);
	size_t count = 0;

	if (!dir)
		return false;
	for (const struct dirent *entry; (entry = readdir(dir));)
		count += !is_tree(b, entry->d_name);
	closedir(dir);
	return count > 2; /* . and .. */
}

/* *is_afresh also becomes true if the last build has left nothing behind. */
static bool
attempt(struct builder *b, struct slot *slot, const struct source *source,
    bool *is_afresh)
{
	char *root = path_from(slot->dir, b->tree_name);
	struct checkout c = { .root = root,
		.rival = source->rival,
		.holds = source->holds,
		.parts = &slot->notes,
		.why = &b->log };

	slot_unstamp(slot);
	if (*is_afresh)
		folder_remove(slot->dir);
	b->log.length = 0;
	c.has_leftovers = has_strays(b, slot);
	const bool is_there = check_out(b, &c, source);

	*is_afresh |= is_there && !c.has_leftovers;
	const bool is_built = is_there && run_build(b, slot, source);

	b->build_count++;
	free(root);
	if (!is_built)
		folder_refuse_full(b->folder, "build", buffer_span(&b->log));
	if (b->options.log_dir && (b->options.command || !is_built))
		builder_write_log(
		    b->options.log_dir, "build", source, buffer_span(&b->log));
	return is_built;
}

/* A tree that a build did not finish in, or another command built, is junk. */
struct slot *
builder_build(struct builder *b, const struct source *source, bool is_afresh)
{
	struct stamp stamp = stamp_of(b, source);
	struct slot *slot = is_afresh ? builder_find(b, source, false) : NULL;

	if (!slot || slot->stamp.is_afresh)
		slot = pool_spare(&b->pool);
	is_afresh |= slot->stamp.recipe != stamp.recipe || !b->options.origin;
	while (!attempt(b, slot, source, &is_afresh)) {
		slot->used_at = 0;
		if (is_afresh)
			return NULL;
		is_afresh = true;
	}
	stamp.is_afresh = is_afresh;
	slot_stamp(slot, &stamp);
	pool_use(&b->pool, slot);
	return slot;
}

void
builder_keep(const struct builder *b, const struct slot *slot, const char *dir,
    const char *name)
{
	char *root = path_from(slot->dir, b->tree_name);
	struct buffer path = { 0 };

	buffer_printf(&path, "%s/tree-", dir);
	path_add_name(&path, name);
	folder_remove(buffer_string(&path));
	folder_copy(root, buffer_string(&path));
	buffer_add_string(&path, "/.git");
	folder_remove(buffer_string(&path));
	buffer_free(&path);
	free(root);
}

void
builder_write_log(const char *dir, const char *kind,
    const struct source *source, struct span text)
{
	struct buffer path = { 0 };

	buffer_printf(&path, "%s/%s-", dir, kind);
	path_add_name(
	    &path, source->holds ? source->holds->commit : source->commit);
	buffer_add_string(&path, ".log");
	write_file_or_die(buffer_string(&path), text);
	buffer_free(&path);
}

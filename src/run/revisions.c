#include "revisions.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/progress.h"
#include "base/random.h"
#include "base/words.h"
#include "git/revision.h"
#include "git/snapshot.h"
#include "measure/chore.h"
#include "measure/launcher.h"

struct revision {
	const char *name;
	char *commit;
	char *head;		 /* the same, or the commit under a snapshot */
	char *label;		 /* that, and whether it is dirty */
	const struct slot *slot; /* NULL if it was not built */
};

static bool
is_snapshot(const struct revision *revision)
{
	return strcmp(revision->name, ".") == 0;
}

static void
resolve(struct revisions *all, struct revision *r)
{
	r->head =
	    revision_demand(&all->origin, is_snapshot(r) ? "HEAD" : r->name);
	r->label = xasprintf("%s%s", r->head,
	    is_snapshot(r) && snapshot_is_dirty(&all->origin) ? "-dirty" : "");
	r->commit =
	    is_snapshot(r) ? builder_snapshot(&all->builder) : xstrdup(r->head);
}

static void
build(struct revisions *all, struct revision *r, const struct options *options)
{
	const struct source source = { .commit = r->commit,
		.rival = all->items[r == all->items ? all->count - 1 : 0].head,
		.is_snapshot = is_snapshot(r) };
	char *text = xasprintf("building %s", r->name);

	if (progress_is_due())
		progress_draw(
		    (double)(r - all->items) / (double)all->count, NAN, text);
	free(text);
	r->slot =
	    builder_build(&all->builder, &source, !options->is_incremental);
	if (!r->slot) {
		notice("'%s' %s", r->name, all->builder.failure);
		notice_tail(buffer_span(&all->builder.log));
	} else if (options->keep_dir) {
		builder_keep(
		    &all->builder, r->slot, options->keep_dir, r->label);
	}
}

/* From outside the tree, every revision would measure the same files. */
static void
check_dir(const struct entry *entry)
{
	const char *dir = entry->variant.dir;

	if (dir && dir[0] == '/')
		die("with --rev, 'dir' must be a relative path, not '%s'", dir);
}

static void
add_variant(const struct revision *r, struct plan *plan, struct entry entry)
{
	const size_t column = plan_column(plan, "commit");

	entry_name_variant(plan, &entry, r->name);
	plan_own_labels(plan, &entry);
	entry.labels[column] = plan_text(plan, span_of(r->label));
	entry.revision = r;
	plan_add(plan, &entry);
}

static void
move_to_tree(struct revisions *all, const struct revision *r, struct plan *plan,
    struct variant *variant)
{
	if ((variant->is_unbuilt = !r->slot))
		return;
	char *home = builder_dir(&all->builder, r->slot);
	char *dir =
	    variant->dir ? path_from(home, variant->dir) : xstrdup(home);

	variant->dir = plan_text(plan, span_of(dir));
	free(home);
	free(dir);
}

static bool
differs_between_revisions(const struct revisions *all, const char *path)
{
	struct dict versions = { 0 };

	for (size_t i = 0; i < all->count; i++) {
		if (!all->items[i].slot)
			continue;
		char *built = xasprintf("%s/%s/%s", all->items[i].slot->dir,
		    all->builder.tree_name, path);
		struct buffer bytes = { 0 };

		if (read_file(built, &bytes))
			dict_add(&versions, buffer_span(&bytes));
		buffer_free(&bytes);
		free(built);
	}
	const bool differs = versions.count > 1;

	dict_free(&versions);
	return differs;
}

/* Every revision would run the checkout's copy, and the gate would pass. */
static void
check_program(const struct revisions *all, const char *command)
{
	struct strlist words = { 0 };

	words_split(command, &words, NULL, NULL);
	struct span path = span_of(words.count > 0 ? words.items[0] : NULL);

	if (span_skip(&path, all->origin.top) && span_skip(&path, "/") &&
	    differs_between_revisions(all, path.data))
		die("'%s' is your checkout's copy, not each revision's: name "
		    "it by a relative path, or by $BENCH_ORIGIN if you mean "
		    "that",
		    words.items[0]);
	strlist_free(&words);
}

static void
multiply(struct revisions *all, struct plan *plan)
{
	struct entry *before = plan->entries;
	const size_t count = plan->entry_count;

	plan->entries = NULL;
	plan->entry_count = 0;
	for (size_t i = 0; i < count; i++)
		for (size_t r = 0; r < all->count; r++)
			add_variant(&all->items[r], plan, before[i]);
	free(before);
}

/* A new session each time: the compiler may have changed since the last. */
void
revisions_open(
    struct revisions *all, struct plan *plan, const struct options *options)
{
	if ((all->count = options->revs.count) == 0)
		return;
	for (size_t i = 0; i < plan->entry_count; i++)
		check_dir(&plan->entries[i]);
	launcher_catch_interrupts();
	repository_find_ours(&all->origin);
	builder_open(&all->builder,
	    &(struct build_options){ .origin = &all->origin,
		.command = options->build,
		.log_dir = options->settings.log_dir,
		.run = chore_run,
		.tree_count = all->count,
		.session = random_seed() });
	all->items = xcalloc(all->count, sizeof *all->items);
	for (size_t i = 0; i < all->count; i++) {
		all->items[i].name = options->revs.items[i];
		resolve(all, &all->items[i]);
	}
	multiply(all, plan);
}

void
revisions_build(
    struct revisions *all, struct plan *plan, const struct options *options)
{
	for (size_t i = 0; i < all->count; i++)
		build(all, &all->items[i], options);
	for (size_t i = 0; all->count > 0 && i < plan->benchmark_count; i++) {
		const struct benchmark *b = &plan->benchmarks[i];

		check_program(all, b->variants->command);
		for (size_t v = 0; v < b->count; v++)
			move_to_tree(
			    all, b->entries[v].revision, plan, &b->variants[v]);
	}
}

void
revisions_close(struct revisions *all)
{
	if (all->count == 0)
		return;
	for (size_t i = 0; i < all->count; i++) {
		free(all->items[i].commit);
		free(all->items[i].head);
		free(all->items[i].label);
	}
	free(all->items);
	builder_close(&all->builder);
	repository_free(&all->origin);
}

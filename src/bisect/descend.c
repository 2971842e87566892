#include "descend.h"

#include <stdlib.h>

#include "git/revision.h"

struct dive {
	struct search *search;
	const struct line *line;
	const struct candidate *parent, *child;
	double rest, error; /* of the step, what is still unexplained */
	bool has_found;
};

static bool
is_explained(const struct dive *d)
{
	return d->has_found &&
	    d->rest - 3 * d->error <= d->search->lab->gauge.scale.threshold;
}

static struct inner_line *
add_inner_line(struct dive *d)
{
	struct inner_line *inner = xmalloc(1, sizeof *inner);

	*inner = (struct inner_line){ .line.repository = d->line->repository,
		.line.part = d->line->part,
		.outer_line = d->line,
		.at = (size_t)(d->child - d->line->items),
		.next = d->search->inner_lines };
	return d->search->inner_lines = inner;
}

/* All outside the line stays as it is at the parent. */
static void
search_inside(
    struct dive *d, struct line *line, const char *old, const char *new)
{
	struct lab *lab = d->search->lab;
	const size_t known = d->search->spot_count;
	char *base = revision_base(line->repository, old, new);

	if (base && strcmp(base, new) != 0)
		line_add_history(line, base, new, &d->parent->source);
	if (line->count > 0 && span_is(span_of(base), old))
		line->items->source = d->parent->source;
	free(base);
	if (line->count < 2)
		return;
	line_limit(line, &lab->options->paths, &lab->options->skips);
	struct candidate *last = &line->items[line->count - 1];
	const struct answer ends = lab_compare(
	    lab, line->items, last, &(struct question){ .kind = ASK_ENDS });

	if (ends.fate != ANSWERED && lab->failure.cause.length > 0)
		notice("cannot search inside %.*s: %.*s %.*s",
		    BRIEF_NAME(d->child),
		    BRIEF_NAME(ends.fate == OLD_FAILS ? line->items : last),
		    SPAN_ARGS(buffer_span(&lab->failure.cause)));
	if (is_worse(&ends))
		search_line(d->search, line, &ends);
	if (d->search->spot_count == known)
		return;
	notice("the change came in through %.*s: %.*s", BRIEF_NAME(d->child),
	    SPAN_BRIEF(span_of(d->child->subject)));
	d->has_found = true;
	d->rest -= ends.weighing.level;
	d->error = hypot(d->error, ends.weighing.error);
}

/* The commit that a part is at, or NULL. */
static const char *
commit_of(const struct strlist *parts, const char *path)
{
	for (size_t i = 0; i < parts->count; i += PART_FIELDS)
		if (strcmp(parts->items[i + PART_PATH], path) == 0)
			return parts->items[i + PART_COMMIT];
	return NULL;
}

/* Parts that are held, or lie within one searched here, are someone else's. */
static bool
is_taken(const struct dive *d, const char *path, const char *searched)
{
	struct span rest = span_of(path);

	for (const struct hold *h = d->child->source.holds; h; h = h->next)
		if (strcmp(h->path, path) == 0)
			return true;
	return searched && span_skip(&rest, searched) && span_starts(rest, "/");
}

static void
search_parts(struct dive *d)
{
	struct strlist before = { 0 }, after = { 0 };
	const char *searched = NULL;

	lab_parts(d->search->lab, d->parent, &before);
	lab_parts(d->search->lab, d->child, &after);
	for (size_t i = 0; i < after.count && !is_explained(d);
	     i += PART_FIELDS) {
		char *const *part = after.items + i;
		const char *old = commit_of(&before, part[PART_PATH]);

		if (!old || strcmp(old, part[PART_COMMIT]) == 0 ||
		    is_taken(d, part[PART_PATH], searched))
			continue;
		struct inner_line *inner = add_inner_line(d);

		searched = part[PART_PATH];
		repository_at(&inner->repository, NULL, part[PART_GIT_DIR]);
		inner->line.repository = &inner->repository;
		inner->line.part =
		    dict_intern(&inner->line.text, span_of(searched));
		search_inside(d, &inner->line, old, part[PART_COMMIT]);
	}
	strlist_free(&before);
	strlist_free(&after);
}

enum descent
descend(struct search *search, const struct line *line, size_t at,
    const struct weighing *step)
{
	struct dive d = { search, line, &line->items[at - 1], &line->items[at],
		step->level, step->error, false };
	struct strlist parents = { 0 };

	if (line->repository)
		revision_parents(line->repository, d.child->commit, &parents);
	const bool is_gap =
	    line->repository && !strlist_has(&parents, d.parent->commit);

	if (is_gap)
		search_inside(&d, &add_inner_line(&d)->line, d.parent->commit,
		    d.child->commit);
	for (size_t i = 0; !is_gap && i < parents.count && !is_explained(&d);
	     i++)
		if (strcmp(parents.items[i], d.parent->commit) != 0)
			search_inside(&d, &add_inner_line(&d)->line,
			    d.parent->commit, parents.items[i]);
	if (!is_gap && !is_explained(&d))
		search_parts(&d);
	strlist_free(&parents);
	if (is_explained(&d))
		return DESCENT_EXPLAINS;
	return is_gap ? DESCENT_VAGUE : DESCENT_NONE;
}

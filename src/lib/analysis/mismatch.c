#include "analysis/mismatch.h"

#include <stdlib.h>

struct difference {
	size_t count; /* of differing columns; the rest is the first */
	const char *column, *old, *new;
};

static void
note(struct difference *d, const char *column, const char *old, const char *new)
{
	if (strcmp(old, new) != 0 && d->count++ == 0)
		*d = (struct difference){ 1, column, old, new };
}

static struct difference
difference_of(const struct dataset *data, const struct compared *old,
    const struct compared *new)
{
	struct difference d = { 0 };

	note(&d, "name", old->name, new->name);
	note(&d, "metric", old->metric, new->metric);
	note(&d, "variant", old->variant, new->variant);
	for (size_t i = 0; i < data->label_count; i++)
		note(&d, data->label_names[i], label_value(old->labels, i),
		    label_value(new->labels, i));
	return d;
}

static _Noreturn void
explain_nothing_in_common(const struct comparison *c)
{
	const struct compared *old = NULL;
	struct difference nearest = { .count = SIZE_MAX };

	for (size_t i = 0; !old && i < c->count; i++)
		if (c->rows[i].old)
			old = &c->rows[i];
	for (size_t i = 0; old && i < c->count; i++) {
		const struct difference d =
		    difference_of(c->data, old, &c->rows[i]);

		if (d.count < nearest.count && c->rows[i].new)
			nearest = d;
	}
	if (!nearest.column)
		die("nothing in common: '%s' has no samples to compare",
		    c->sides.items[old ? 1 : 0]);
	die("nothing in common: the column '%s' differs ('%s' against '%s'); "
	    "--ignore %s pools over it",
	    nearest.column, nearest.old, nearest.new, nearest.column);
}

void
refuse_unlike_groups(const struct group *old, const struct group *new)
{
	if (!old || !new || !old->has_value || !new->has_value)
		return;
	if (old->unit != new->unit)
		die("cannot convert the unit '%s' to '%s' for '%s' of '%s'",
		    new->unit, old->unit, old->metric, old->name);
	if (old->better != new->better)
		die("the sides disagree on the column 'better' for '%s' of "
		    "'%s'",
		    old->metric, old->name);
}

/* A second value of that column in the group, or NULL; *first is the first. */
static const char *
second_source(const struct dataset *data, const struct group *group,
    enum provenance column, const char **first)
{
	const char *second = NULL;

	*first = data->empty;
	for (struct point_walk walk = points_walk(&group->points);
	     !second && point_walk_next(&walk);) {
		const char *source =
		    data->origins[walk.point.origin].from[column];

		if (*first == data->empty)
			*first = source;
		else if (source != *first && source != data->empty)
			second = source;
	}
	return second;
}

static bool
varies(const struct dataset *data, enum provenance column)
{
	for (size_t i = 1; i < data->origin_count; i++)
		if (data->origins[i].from[column] !=
		    data->origins[0].from[column])
			return true;
	return false;
}

/* Several commits are refused. Rounds cancel a host, so that is only told. */
static void
check_pooling(const struct dataset *data, enum provenance column)
{
	if (!varies(data, column))
		return;
	for (size_t i = 0; i < data->group_count; i++) {
		const struct group *group = &data->groups[i];
		const char *first,
		    *second = second_source(data, group, column, &first);

		if (second && column == FROM_COMMIT)
			die("one side of '%s' has several commits ('%s', "
			    "'%s'): use --by commit, --series commit or "
			    "--ignore commit",
			    group->name, first, second);
		if (second) {
			notice("one side of '%s' pools several values of '%s' "
			       "('%s', '%s')",
			    group->name, provenance_names[column], first,
			    second);
			return;
		}
	}
}

void
refuse_mismatch(const struct comparison *c)
{
	bool has_answer = false;

	for (size_t i = 0; i < c->count; i++) {
		const struct compared *row = &c->rows[i];

		refuse_unlike_groups(row->old, row->new);
		has_answer |= row->new && (row->old || !row->new->has_value);
	}
	if (!has_answer)
		explain_nothing_in_common(c);
	check_pooling(c->data, FROM_COMMIT);
	check_pooling(c->data, FROM_HOST);
	check_pooling(c->data, FROM_ISOLATION);
}

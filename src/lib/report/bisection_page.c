/* bench-bisect for people: what it found, and the trail as a plot. */
#include "report/views.h"

#include "report/wording.h"

static const char *
phrase_effect(struct arena *arena, const struct bisection *bisection,
    const struct change *change)
{
	if (isnan(change->pct))
		return "";
	return phrase(arena, "%s is %s",
	    phrase_join(arena, phrase_word(arena, bisection->metric), " of ",
		phrase_name(arena, bisection->name)),
	    phrase_shift(arena, change->pct,
		(struct interval){ change->low_pct, change->high_pct },
		bisection->unit, bisection->better));
}

static void
add_finding(struct page *page, const struct bisection *bisection,
    const struct finding *finding)
{
	struct arena *arena = &page->arena;
	const char *commit = phrase_commit(arena, finding->commit);
	const char *parent = phrase_commit(arena, finding->parent);
	const char *place = finding->is_range
	    ? phrase(arena, "Somewhere after %s, up to %s", parent, commit)
	    : phrase(arena, "Culprit %s", commit);

	place = phrase_join(
	    arena, place, " in ", phrase_name(arena, finding->repository));
	page_add_lead(page,
	    verdict_item(page,
		finding->is_range ? VERDICT_UNSURE : VERDICT_WORSE,
		phrase_join(arena, place, ": ",
		    phrase_effect(arena, bisection, &finding->change))));
	if (!finding->is_range && finding->subject && *finding->subject)
		page_add_lead(page,
		    (struct item){ .text = phrase(arena, "%s %s", commit,
				       phrase_name(arena, finding->subject)) });
}

static bool
is_culprit(const struct bisection *bisection, const char *commit)
{
	for (size_t i = 0; i < bisection->finding_count; i++)
		if (!bisection->findings[i].is_range &&
		    span_equal(span_of(bisection->findings[i].commit),
			span_of(commit)))
			return true;
	return false;
}

static void
add_entry(struct page *page, struct plot *plot,
    const struct bisection *bisection, const struct trail_entry *entry)
{
	static const enum verdict looks[] = { [TRAIL_GOOD] = VERDICT_BETTER,
		[TRAIL_BAD] = VERDICT_WORSE,
		[TRAIL_UNSURE] = VERDICT_UNSURE,
		[TRAIL_SKIPPED] = VERDICT_SAME,
		[TRAIL_WORKS] = VERDICT_FIXED,
		[TRAIL_BROKEN] = VERDICT_FAILED };
	struct arena *arena = &page->arena;
	const struct judgement change = { .verdict = looks[entry->state],
		.change_pct = entry->change.pct,
		.low_pct = entry->change.low_pct,
		.high_pct = entry->change.high_pct,
		.threshold_pct = NAN };
	struct item *item = page_add_line(page, LINE_CELLS);

	item++->text = phrase(arena, "%zu", entry->position);
	item++->text = phrase_join(arena, phrase_name(arena, entry->repository),
	    " ", phrase_commit(arena, entry->commit));
	item++->text = phrase_value(arena, entry->value, bisection->unit);
	item++->text = entry->runs ? phrase(arena, "%zu", entry->runs) : "";
	item = fill_judged_change(arena, item, plot, &change);
	*item++ = verdict_item(page, change.verdict,
	    is_culprit(bisection, entry->commit)
		? "culprit"
		: trail_state_names[entry->state]);
	item->text = phrase_name(arena, entry->subject);
}

/* `name` tells this search from others on the page, or is "". */
static void
add_trail(
    struct page *page, const struct bisection *bisection, const char *name)
{
	static const char title[] = "Commits measured, against the good end";
	const struct field fields[] = { FIELD("no.", ROLE_NUMBER, NEED_MUCH),
		FIELD("commit", ROLE_TEXT, NEED_ALWAYS),
		FIELD(phrase_word(&page->arena, bisection->metric), ROLE_NUMBER,
		    NEED_MUCH),
		FIELD("runs", ROLE_NUMBER, NEED_LITTLE),
		FIELD("change", ROLE_NUMBER, NEED_ALWAYS),
		FIELD("interval", ROLE_NUMBER, NEED_LEAST),
		FIELD("", ROLE_FIGURE, NEED_ALWAYS),
		FIELD("state", ROLE_WORD, NEED_ALWAYS),
		FIELD("subject", ROLE_TEXT, NEED_SOME) };
	struct grid *grid = page_add_grid(page, fields, COUNT_OF(fields));
	struct plot plot = { 0 };

	if (page->format == FORMAT_MARKDOWN)
		page_add_panel(page, grid, name, title);
	else
		page_add_panel(page, grid,
		    phrase_join(&page->arena, title, ": ", name), NULL);
	for (size_t i = 0; i < bisection->trail_count; i++)
		add_entry(page, &plot, bisection, &bisection->trail[i]);
	grid_set_axis(grid, plot_end_changes(&page->arena, &plot));
}

void
bisection_page_write(const struct bisection *first, enum format format)
{
	struct page page = { format, .title = "Bisection" };

	for (const struct bisection *b = first; b; b = b->next) {
		for (size_t i = 0; i < b->finding_count; i++)
			add_finding(&page, b, &b->findings[i]);
		add_trail(&page, b,
		    first->next ? phrase_name(&page.arena, b->name) : "");
	}
	if (page.lead_count == 0)
		page_add_lead(&page,
		    verdict_item(&page, VERDICT_SAME, "No culprit found"));
	page_finish(&page);
}

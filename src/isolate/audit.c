#include "audit.h"

#include <stdlib.h>

#include "report/page.h"

static const char *const state_names[] = { [STATE_OK] = "ok",
	[STATE_NOISY] = "noisy",
	[STATE_UNAVAILABLE] = "unavailable" };

struct audit {
	const struct setting **rows;
	size_t count;
};

static const char *
fix_of(const struct knob *knob)
{
	return knob->fix ? knob->fix : "--system";
}

/* Every row has its fix: an empty last cell would not survive every editor. */
static void
fill_row(void *source, size_t index, union cell *cell)
{
	const struct audit *audit = source;
	const struct setting *setting = audit->rows[index];

	cell++->text = setting->knob->name;
	cell++->text = setting->path;
	cell++->text = setting->now;
	cell++->text = setting->wanted;
	cell++->text = state_names[setting->state];
	cell->text = fix_of(setting->knob);
}

static void
write_table(struct audit *audit, enum format format)
{
	static const struct column columns[] = { { "knob", KIND_TEXT },
		{ "path", KIND_TEXT }, { "now", KIND_TEXT },
		{ "wanted", KIND_TEXT }, { "state", KIND_TEXT },
		{ "fix", KIND_TEXT } };

	table_write(&(struct table){ columns, COUNT_OF(columns), audit->count,
			fill_row, audit },
	    format);
}

static bool
is_alike(const struct setting *a, const struct setting *b)
{
	return a->knob == b->knob && a->state == b->state &&
	    span_equal(span_of(a->now), span_of(b->now)) &&
	    span_equal(span_of(a->wanted), span_of(b->wanted));
}

static bool
has_alike(const struct audit *audit, size_t index, size_t first, size_t end)
{
	for (size_t i = end; i-- > first;)
		if (is_alike(audit->rows[i], audit->rows[index]))
			return true;
	return false;
}

static void
add_line(struct page *page, const struct setting *setting, const char *path)
{
	static const enum tone tones[] = { [STATE_OK] = TONE_GOOD,
		[STATE_NOISY] = TONE_DOUBT,
		[STATE_UNAVAILABLE] = TONE_FAINT };
	struct arena *arena = &page->arena;
	struct item *item = page_add_line(page, LINE_CELLS);

	item++->text = phrase_name(arena, setting->knob->name);
	item++->text = phrase_name(arena, path);
	item++->text = phrase_name(arena, setting->now);
	item++->text = phrase_name(arena, setting->wanted);
	*item++ = (struct item){ state_names[setting->state],
		.tone = tones[setting->state] };
	if (setting->state == STATE_NOISY)
		item->text = phrase_name(arena, fix_of(setting->knob));
}

/* People get one row for all the files of a knob that read the same. */
static void
write_page(const struct audit *audit, enum format format)
{
	static const struct field fields[] = {
		FIELD("knob", ROLE_WORD, NEED_ALWAYS),
		FIELD("path", ROLE_WORD, NEED_LEAST),
		FIELD("now", ROLE_TEXT, NEED_ALWAYS),
		FIELD("wanted", ROLE_TEXT, NEED_ALWAYS),
		FIELD("state", ROLE_WORD, NEED_ALWAYS),
		FIELD("fix", ROLE_TEXT, NEED_ALWAYS),
	};
	struct page page = { format, .title = "Environment" };

	if (format != FORMAT_TABLE)
		page_add_lead(&page, (struct item){ .text = page.title });
	page_add_panel(
	    &page, page_add_grid(&page, fields, COUNT_OF(fields)), "", NULL);
	for (size_t i = 0; i < audit->count; i++) {
		const struct setting *setting = audit->rows[i];

		if (!has_alike(audit, i, 0, i))
			add_line(&page, setting,
			    has_alike(audit, i, i + 1, audit->count)
				? setting->knob->path
				: setting->path);
	}
	page_finish(&page);
}

size_t
audit_write(const struct setting_list *survey, enum format format)
{
	struct audit audit = { 0 };
	size_t noisy = 0;

	for (size_t i = 0; i < survey->count; i++) {
		if (!survey->items[i].is_selected)
			continue;
		APPEND(audit.rows, audit.count, &survey->items[i]);
		noisy += survey->items[i].state == STATE_NOISY;
	}
	if (format_is_for_people(format))
		write_page(&audit, format);
	else
		write_table(&audit, format);
	free(audit.rows);
	return noisy;
}

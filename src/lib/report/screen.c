#include "report/screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "report/output.h"
#include "report/utf8.h"

enum { USUAL_WIDTH = 80, MIN_WIDTH = 20, MAX_WIDTH = 1000, ESCAPE_SIZE = 12 };

/* Our own symbols in ASCII. Those that plots use keep their width. */
static const struct {
	const char *symbol, *ascii;
} plain_forms[] = { { "µ", "u" }, { "±", "+-" }, { "×", "x" }, { "…", "..." },
	{ "·", "." }, { "└", "`" }, { "─", "-" }, { "━", "=" }, { "│", "|" },
	{ "●", "o" }, { "‹", "<" }, { "›", ">" }, { "▲", "^" }, { "▼", "v" },
	{ "▁", "_" }, { "▂", "." }, { "▃", ":" }, { "▄", "-" }, { "▅", "=" },
	{ "▆", "+" }, { "▇", "*" }, { "█", "#" } };

static const char *
setting(const char *name)
{
	const char *value = getenv(name);

	return value && *value != '\0' ? value : NULL;
}

static size_t
find_width(void)
{
	struct winsize size;
	long width = 0;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
		width = size.ws_col;
	if (width == 0)
		width = strtol(span_of(setting("COLUMNS")).data, NULL, 10);
	if (width <= 0)
		return USUAL_WIDTH;
	return width < MIN_WIDTH ? MIN_WIDTH
	    : width > MAX_WIDTH	 ? MAX_WIDTH
				 : (size_t)width;
}

static bool
locale_is_utf8(void)
{
	static const char *const names[] = { "LC_ALL", "LC_CTYPE", "LANG" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *locale = setting(names[i]);

		if (locale)
			return strcasestr(locale, "utf-8") ||
			    strcasestr(locale, "utf8");
	}
	return false;
}

struct screen
screen_open(void)
{
	return (struct screen){ .width = find_width(),
		.has_colour = isatty(STDOUT_FILENO) && !setting("NO_COLOR") &&
		    !span_is(span_of(setting("TERM")), "dumb"),
		.is_utf8 = locale_is_utf8() };
}

void
screen_close(struct screen *screen)
{
	output_finish(&screen->out);
}

struct glyph {
	struct span bytes;
	size_t width;
	char escape[ESCAPE_SIZE];
};

static struct span
in_ascii(struct character c, char escape[static ESCAPE_SIZE])
{
	for (size_t i = 0; i < COUNT_OF(plain_forms); i++)
		if (span_is(c.bytes, plain_forms[i].symbol))
			return span_of(plain_forms[i].ascii);
	snprintf(escape, ESCAPE_SIZE, c.code > 0xffff ? "\\U%08x" : "\\u%04x",
	    (unsigned)c.code);
	return span_of(escape);
}

static void
take_glyph(const struct screen *screen, struct span *rest, struct glyph *glyph)
{
	const struct character c = character_take(rest);
	const bool is_mark = c.code == NAME_OPENS || c.code == NAME_CLOSES;

	if (c.code < 0x80)
		glyph->bytes = is_mark ? SPAN("") : c.bytes;
	else
		glyph->bytes =
		    screen->is_utf8 ? c.bytes : in_ascii(c, glyph->escape);
	glyph->width = c.code >= 0x80 && screen->is_utf8
	    ? character_width(c.code)
	    : glyph->bytes.length;
}

size_t
screen_measure(const struct screen *screen, struct span text)
{
	struct glyph glyph;
	size_t width = 0;

	for (; text.length > 0; width += glyph.width)
		take_glyph(screen, &text, &glyph);
	return width;
}

/* At a blank, or after a slash inside a word. */
static bool
is_break(struct span before, char next)
{
	return next == ' ' ||
	    (span_ends(before, "/") && !span_ends(before, " /"));
}

/* A break that would waste two thirds of the line is passed over. */
struct span
screen_wrap(const struct screen *screen, struct span *rest, size_t width)
{
	const struct span text = *rest;
	const char *end = text.data, *gap = NULL;
	struct glyph glyph;

	for (size_t used = 0; rest->length > 0; used += glyph.width) {
		if (3 * used >= width &&
		    is_break(span_between(text.data, end), *end))
			gap = end;
		take_glyph(screen, rest, &glyph);
		if (used > 0 && used + glyph.width > width) {
			end = gap ? gap : end;
			break;
		}
		end = rest->data;
	}
	*rest = span_trim(span_between(end, span_end(text)));
	return span_between(text.data, end);
}

void
screen_put(
    struct screen *screen, struct span text, enum tone tone, bool is_bold)
{
	static const char *const colours[] = { "", ";2", ";32", ";31", ";33" };
	const bool is_styled = screen->has_colour && (tone || is_bold);
	struct glyph glyph;

	if (text.length == 0)
		return;
	for (; screen->written < screen->column; screen->written++)
		buffer_add_char(&screen->out, ' ');
	if (is_styled)
		buffer_printf(
		    &screen->out, "\033[%d%sm", is_bold, colours[tone]);
	for (; text.length > 0; screen->written += glyph.width) {
		take_glyph(screen, &text, &glyph);
		buffer_add(&screen->out, glyph.bytes);
	}
	if (is_styled)
		buffer_add_string(&screen->out, "\033[0m");
	screen->column = screen->written;
}

void
screen_end_line(struct screen *screen)
{
	buffer_add_char(&screen->out, '\n');
	screen->column = screen->written = 0;
	output_if_full(&screen->out);
}

#include "report/markup.h"

const char *
tone_class(enum tone tone)
{
	static const char *const names[] = { "plain", "faint", "good", "bad",
		"doubt" };

	return names[tone];
}

void
markup_add_text(struct buffer *out, const char *text)
{
	for (; text && *text != '\0'; text++)
		if (strchr("&<>\"'", *text))
			buffer_printf(out, "&#%d;", *text);
		else if (*text != NAME_OPENS && *text != NAME_CLOSES)
			buffer_add_char(out, *text);
}

void
markup_open_link(struct buffer *out, const char *url)
{
	if (!url)
		return;
	buffer_add_string(out, "<a href=\"");
	markup_add_text(out, url);
	buffer_add_string(out, "\">");
}

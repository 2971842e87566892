#include "base/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/span.h"

enum { BAR_WIDTH = 20, MAX_WIDTH = 200 };
#define PERIOD_S 0.1
#define ERASE_LINE "\r\033[K"

static enum { UNKNOWN, OFF, ON } state;
static bool is_drawn;
static double drawn_at_s;

bool
progress_is_due(void)
{
	if (state == UNKNOWN)
		state = isatty(STDERR_FILENO) &&
			!span_is(span_of(getenv("TERM")), "dumb")
		    ? ON
		    : OFF;
	return state == ON &&
	    (!is_drawn || clock_now_s() - drawn_at_s >= PERIOD_S);
}

static size_t
terminal_width(void)
{
	struct winsize size;

	if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
		return 80;
	return size.ws_col;
}

void
progress_draw(double fraction, double left_s, const char *text)
{
	const int done = fraction >= 1 ? BAR_WIDTH
	    : fraction > 0	       ? (int)(fraction * BAR_WIDTH + 0.5)
				       : 0;
	char line[MAX_WIDTH], left[48] = "";

	if (isfinite(left_s)) {
		const long seconds = left_s > 0 ? (long)left_s + 1 : 0;

		snprintf(left, sizeof left, "%ld:%02ld left  ", seconds / 60,
		    seconds % 60);
	}
	snprintf(line, sizeof line, "[%.*s%*s] %s%.*s", done,
	    "====================", BAR_WIDTH - done, "", left,
	    SPAN_ARGS(span_head(span_of(text), 120)));
	text_defuse(line, strlen(line));
	/* No character is wider than its bytes, so this never wraps. */
	fprintf(stderr, ERASE_LINE "%.*s",
	    SPAN_ARGS(span_head(span_of(line), terminal_width() - 1)));
	is_drawn = true;
	drawn_at_s = clock_now_s();
}

void
progress_clear(void)
{
	if (is_drawn)
		fputs(ERASE_LINE, stderr);
	is_drawn = false;
}

void
progress_disable(void)
{
	progress_clear();
	state = OFF;
}

#include "report/svg.h"

#include <math.h>

#include "report/markup.h"

enum { WIDTH = 1000, HEIGHT = 20, MAX_DOTS = 200 };

void
svg_add_labels(
    struct buffer *out, const char *classes, const char *low, const char *high)
{
	buffer_printf(out, "<div class=\"%s\"><span>", classes);
	markup_add_text(out, low);
	buffer_add_string(out, "</span><span>");
	markup_add_text(out, high);
	buffer_add_string(out, "</span></div>");
}

static int
x_of(const struct figure *figure, double value)
{
	return (int)lround(WIDTH * axis_clamp(figure->axis, value));
}

static void
add_arrow_if_beyond(
    struct buffer *out, const struct figure *figure, double value)
{
	const double at = axis_position(figure->axis, value);
	const int back = at < 0 ? 18 : -18;

	if (at < 0 || at > 1)
		buffer_printf(out,
		    "<path class=\"step\" d=\"M%d 5l%d 5l%d 5\"/>",
		    x_of(figure, value) + back, -back, back);
}

/* Steps of the golden ratio spread the dots up and down without a pattern. */
static void
add_samples(struct buffer *out, const struct figure *figure)
{
	const size_t n = figure->sample_count;
	const size_t dots = n < MAX_DOTS ? n : MAX_DOTS;

	buffer_add_string(out, "<path class=\"dots\" d=\"");
	for (size_t i = 0; i < dots; i++) {
		const double value =
		    figure->samples[i == 0 ? 0 : i * (n - 1) / (dots - 1)];

		buffer_printf(out, "M%d %dh0", x_of(figure, value),
		    2 + (int)((HEIGHT - 3) * fmod(0.5 + 0.618034 * i, 1)));
	}
	buffer_printf(out, "\"/><path class=\"median\" d=\"M%d 0v%d\"/>",
	    x_of(figure, figure->center), HEIGHT);
	add_arrow_if_beyond(out, figure, figure->samples[0]);
	add_arrow_if_beyond(out, figure, figure->samples[n - 1]);
}

/* The zone and the zero reach into the cell's padding, to join across rows. */
static void
add_interval(struct buffer *out, const struct figure *figure)
{
	const double at = axis_position(figure->axis, figure->center);

	if (!isnan(figure->threshold))
		buffer_printf(out,
		    "<path class=\"zone\" d=\"M%d -4H%dV24H%dz\"/>",
		    x_of(figure, -figure->threshold),
		    x_of(figure, figure->threshold),
		    x_of(figure, -figure->threshold));
	buffer_printf(
	    out, "<path class=\"zero\" d=\"M%d -4V24\"/>", x_of(figure, 0));
	if (figure->interval.low <= figure->interval.high)
		buffer_printf(out, "<path class=\"bar\" d=\"M%d 10H%d\"/>",
		    x_of(figure, figure->interval.low),
		    x_of(figure, figure->interval.high));
	if (at >= 0 && at <= 1)
		buffer_printf(out, "<path class=\"dot\" d=\"M%d 10h0\"/>",
		    x_of(figure, figure->center));
	add_arrow_if_beyond(out, figure, figure->center);
}

void
svg_open(struct buffer *out, size_t width, size_t height)
{
	buffer_printf(out,
	    "<svg viewBox=\"0 0 %zu %zu\" preserveAspectRatio=\"none\">", width,
	    height);
}

void
svg_add_figure(struct buffer *out, const struct figure *figure)
{
	if (figure->kind == FIGURE_AXIS) {
		svg_add_labels(out, "axis", figure->axis->low_text,
		    figure->axis->high_text);
		return;
	}
	svg_open(out, WIDTH, HEIGHT);
	if (figure->kind == FIGURE_SAMPLES)
		add_samples(out, figure);
	else
		add_interval(out, figure);
	buffer_add_string(out, "</svg>");
}

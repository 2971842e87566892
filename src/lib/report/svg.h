/* Figures as inline SVG, which stretches to any width. */
#ifndef REPORT_SVG_H
#define REPORT_SVG_H

#include "base/buffer.h"
#include "report/figure.h"

/* Any figure but a timeline. Colours come from the page's style. */
void svg_add_figure(struct buffer *out, const struct figure *figure);
void svg_open(struct buffer *out, size_t width, size_t height);

/* The two ends of an axis, in HTML so that they do not stretch. */
void svg_add_labels(
    struct buffer *out, const char *classes, const char *low, const char *high);

#endif

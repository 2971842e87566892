/* Phrases, tones and links, as HTML and SVG both write them. */
#ifndef REPORT_MARKUP_H
#define REPORT_MARKUP_H

#include "base/buffer.h"
#include "report/figure.h"

const char *tone_class(enum tone tone);

/* A phrase, as text or as the value of an attribute. */
void markup_add_text(struct buffer *out, const char *text);

/* Does nothing for NULL. */
void markup_open_link(struct buffer *out, const char *url);

#endif

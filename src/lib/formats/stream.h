/* Feeds an input to the formats that are read by lines. */
#ifndef FORMATS_STREAM_H
#define FORMATS_STREAM_H

#include "formats/format.h"

/*
 * Starts with `first`, which may be NULL. If `is_open`, other formats join at
 * the first line they claim, as one log may hold several harnesses. Returns the
 * first format that took part. Lines lose up to `margin` blanks at their start.
 */
const struct format *stream_read(struct reader *reader,
    const struct format *first, size_t margin, bool is_open);

#endif

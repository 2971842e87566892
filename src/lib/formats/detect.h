/* Telling an input's format from its content. */
#ifndef FORMATS_DETECT_H
#define FORMATS_DETECT_H

#include "formats/format.h"

struct detection {
	const struct format *format; /* NULL: no format read by lines, so far */
	bool is_json;		     /* each document then tells its own */
	size_t margin;		     /* by which a paste has indented it */
};

/* The whole lines at the start of an input, unconsumed. */
struct span detect_head(struct lines *in);
struct detection detect(struct span head);

/* Whether a document may start here. Go's events are read as lines. */
bool detect_json_start(struct span line);

/* NULL if no format knows it. */
const struct format *detect_json(struct json document);

/* That of the first such document in the text, up to any that is broken. */
const struct format *detect_json_in(struct span text, bool *is_broken);

#endif

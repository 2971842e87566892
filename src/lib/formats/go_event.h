/* go test -json: an event a line, with the usual text in pieces inside. */
#ifndef FORMATS_GO_EVENT_H
#define FORMATS_GO_EVENT_H

#include "base/buffer.h"

bool go_is_event(struct span line);

/* The event's piece of text, still escaped; empty if it has none. */
struct span go_event_output(struct span line);

#endif

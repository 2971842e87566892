#include "formats/go_event.h"

#include "formats/scan.h"

bool
go_is_event(struct span line)
{
	return span_starts(line, "{\"Action\":\"") ||
	    ((span_starts(line, "{\"Time\":\"") ||
		 span_starts(line, "{\"ImportPath\":\"")) &&
		span_find(line, "\",\"Action\":\""));
}

/* Not "build-output", which may come between two pieces of a line. */
struct span
go_event_output(struct span line)
{
	if (!go_is_event(line) || !span_find(line, "\"Action\":\"output\"") ||
	    !scan_past(&line, ",\"Output\":\"", NULL))
		return SPAN("");
	size_t length = 0;

	while (length < line.length && line.data[length] != '"')
		length += line.data[length] == '\\' ? 2 : 1;
	return length < line.length ? (struct span){ line.data, length }
				    : SPAN("");
}

/* massif's snapshots: the peak of the heap, and the area under it. */
#include <math.h>

#include "formats/format.h"
#include "formats/scan.h"

struct massif {
	bool counts_instructions; /* time is measured in them */
	bool has_snapshot, is_in_snapshot;
	double time, last_time, last_bytes, peak_bytes, area;
};

static bool
claims_line(struct span line)
{
	return span_skip(&line, "time_unit: ") &&
	    is_among(span_trim(line), "|i|ms|B|");
}

static struct span
command_of(struct span line)
{
	return span_skip(&line, "cmd: ") ? span_trim(line) : SPAN("");
}

static void
end(struct reader *reader, void *state)
{
	struct massif *massif = state;

	if (massif->is_in_snapshot)
		lines_fail(reader->in, "cut off inside a snapshot");
	if (massif->has_snapshot) {
		reader_start(reader, SPAN(""), buffer_span(&reader->command));
		reader_put(reader, SPAN("heap"), massif->peak_bytes, SPAN("B"));
	}
	if (massif->has_snapshot && massif->counts_instructions) {
		reader_put(reader, SPAN("memory-integral"),
		    massif->area / 0x1p20 / 1e9, SPAN("MiB*Ginstr"));
		reader_put(reader, SPAN("instructions"), massif->last_time,
		    SPAN("count"));
	}
	*massif = (struct massif){ 0 };
}

static void
add_snapshot(struct massif *massif, double bytes)
{
	if (massif->has_snapshot)
		massif->area += (massif->time - massif->last_time) *
		    (bytes + massif->last_bytes) / 2;
	massif->has_snapshot = true;
	massif->last_time = massif->time;
	massif->last_bytes = bytes;
	if (bytes > massif->peak_bytes)
		massif->peak_bytes = bytes;
}

static double
number_in(struct reader *reader, struct span text)
{
	double value = 0;

	if (!scan_number(&text, &value))
		lines_fail(reader->in, "expected a number, found '%.*s'",
		    SPAN_BRIEF(text));
	return value;
}

static void
read_line(struct reader *reader, void *state, struct span line)
{
	struct massif *massif = state;

	line = span_trim(line);
	if (command_of(line).length > 0)
		end(reader, massif);
	else if (claims_line(line))
		massif->counts_instructions = span_ends(line, " i");
	else if (span_starts(line, "snapshot=") ||
	    (span_starts(line, "#-") && !span_find(line, " ")))
		massif->is_in_snapshot = true;
	else if (span_skip(&line, "time="))
		massif->time = number_in(reader, line);
	else if (span_skip(&line, "mem_heap_B="))
		add_snapshot(massif, number_in(reader, line));
	else if (span_skip(&line, "heap_tree=") &&
	    is_among(line, "|empty|detailed|peak|"))
		massif->is_in_snapshot = false;
}

const struct format massif_format = {
	.name = "massif",
	.source = "valgrind --tool=massif: the out file",
	.claims_line = claims_line,
	.command_of = command_of,
	.state_size = sizeof(struct massif),
	.line = read_line,
	.end = end,
};

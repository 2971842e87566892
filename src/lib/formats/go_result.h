/* The syntax of Go's results: "BenchmarkName 1000 12.5 ns/op ...". */
#ifndef FORMATS_GO_RESULT_H
#define FORMATS_GO_RESULT_H

#include "base/span.h"

enum { MAX_GO_VALUES = 256 };

struct go_values {
	struct {
		double number;
		struct span unit;
	} items[MAX_GO_VALUES];
	size_t count;
};

/* Removes BenchmarkName, and gives Name. A NUL must follow *rest. */
bool go_scan_name(struct span *rest, struct span *name);

/* The same where output with no final newline has run into the name. */
bool go_scan_late_name(struct span *rest, struct span *name);

/* The iterations, then pairs of a value and its unit. */
bool go_parse_values(struct span rest, struct go_values *values);

/* The same after such output. */
bool go_parse_late_values(struct span line, struct go_values *values);

/* Such as "ns/o", where the input ends. */
bool go_ends_in_cut_unit(const struct go_values *values);

#endif

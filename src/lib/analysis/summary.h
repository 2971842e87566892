/* How fast is it: one group of samples, described. */
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "analysis/runs.h"
#include "stats/describe.h"

enum { NOTE_DRIFT = 1, NOTE_WARM_UP = 2, NOTE_TWO_MODES = 4 };

/* A figure that there are too few samples for is NaN. */
struct summary {
	size_t n, failed, outliers;
	double mean, sd, median, min, max, mad, clean_mean;
	struct interval mean_interval, median_interval;
	unsigned notes;
	const double *sorted; /* n values, until the summarizer's next use */
};

/* Holds the scratch memory. Set the first two members; zero the rest. */
struct summarizer {
	const struct dataset *data;
	double confidence; /* a fraction */
	double *sorted;
	size_t capacity;
	struct runs runs;
};

struct summary summarize(
    struct summarizer *summarizer, const struct group *group);
void summarizer_free(struct summarizer *summarizer);

/* Needs the summary's `sorted`. NaN if it has no values. */
double summary_percentile(const struct summary *summary, double pct);

/* Such as "drift,two-modes"; "" for none. */
const char *summary_notes(unsigned notes);

#endif

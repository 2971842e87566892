/* Answers questions about commits: from the journal, or by measuring. */
#ifndef BISECT_LAB_H
#define BISECT_LAB_H

#include "duel.h"
#include "journal.h"

struct lab {
	const struct options *options;
	const struct job *job;
	struct gauge gauge;
	struct failure failure; /* of the latest answer, unless recalled */
	bool is_spent;		/* the budget left some question open */
	bool has_trouble;	/* some job's ends do not build or run */
	bool is_wary;		/* a shortcut has misled the search */

	/* For the progress line. */
	double fraction;
	size_t suspects, runs;
	char activity[160];

	struct meter meter;
	struct journal journal;
	struct builder builder;
	struct dict asked;
	uint64_t job_hash;
	double deadline_s;
};

/* `salt` tells apart searches that the options and the jobs do not. */
void lab_open(struct lab *lab, struct options *options, const struct jobs *jobs,
    uint64_t salt);
void lab_begin(struct lab *lab, const struct job *job);

/* Unless the search is finished, the same call will resume it. */
void lab_close(struct lab *lab, bool is_finished);

/* Every call is a new measurement. What it shows is noted in the candidates. */
struct answer lab_compare(struct lab *lab, struct candidate *old,
    struct candidate *new, const struct question *question);

/* Its build, if there is one, becomes the last to be replaced. */
void lab_favour(struct lab *lab, const struct candidate *candidate);

/* Its slot, built afresh if need be; NULL if that cannot be done. */
const struct slot *lab_build(
    struct lab *lab, const struct candidate *candidate);

/* Adds its submodules and pinned repositories; see PART_PATH. */
void lab_parts(
    struct lab *lab, const struct candidate *candidate, struct strlist *parts);

#endif

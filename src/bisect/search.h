/* Accounting for all of a change: every culprit, in inner lines too. */
#ifndef BISECT_SEARCH_H
#define BISECT_SEARCH_H

#include "narrow.h"

enum spot_kind {
	SPOT_CULPRIT,
	SPOT_RANGE,
	SPOT_CREEP /* a range that is joined with its neighbours */
};

/* A place where it got worse. */
struct spot {
	enum spot_kind kind;
	const struct line *line;
	struct stretch stretch;
	struct judgement judgement; /* blank if it was never measured */
	double level;
	size_t order; /* its position in the line that is being searched */
};

/* A line within another's candidate: a merged branch, a submodule, a gap. */
struct inner_line {
	struct line line;
	struct repository repository; /* of a part */
	const struct line *outer_line;
	size_t at; /* the candidate in that one */
	struct inner_line *next;
};

/* Starts zeroed but for the lab. */
struct search {
	struct lab *lab;
	struct spot *spots; /* in history order */
	size_t spot_count;
	struct inner_line *inner_lines; /* the newest first */
};

/* Whether the ends of a stretch are worth a search. */
bool is_worse(const struct answer *answer);

/* Adds the spots of a line whose ends gave `ends`. */
void search_line(
    struct search *search, struct line *line, const struct answer *ends);
void search_free(struct search *search);

#endif

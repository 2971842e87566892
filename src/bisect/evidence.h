/*
 * What the rounds of two commits say about them. A change is a level: the log
 * of the ratio, or where zeros leave none a share of the scale's unit; and
 * signed so that more is worse. Levels add up along a history.
 */
#ifndef BISECT_EVIDENCE_H
#define BISECT_EVIDENCE_H

#include "analysis/verdict.h"

/* As far as the logarithm of any odds is believed. */
#define MOST_EVIDENCE 9.0

/* The half-width of a 95% interval, in errors. */
#define Z_95 1.96

/* How a benchmark's values are read. The ends of the search fix it. */
struct scale {
	struct rules rules;
	double threshold;     /* as a level */
	double unit;	      /* 0: levels are log ratios */
	double base;	      /* the good end's value */
	double spread;	      /* of the level from round to round */
	bool is_exact;	      /* every run of a commit gives the same */
	bool counts_failures; /* a good run is 0, and any other 1 */
};

enum question_kind {
	ASK_ENDS,    /* do they differ, either way? */
	ASK_PROBE,   /* by `size`, or not at all? */
	ASK_CONFIRM, /* is the newer worse, beyond doubt? */
};

struct question {
	enum question_kind kind;
	double size, size_error; /* of the change that is being hunted */
	double certainty;	 /* the evidence that a probe stops at */
	double leeway;	 /* a step may miss the threshold by this share */
	bool is_afresh;	 /* build even a probe afresh */
	bool is_careful; /* that, and trust no single run */
	bool is_second;	 /* a second opinion, on new copies of the programs */
};

struct weighing {
	/* Not of a probe. Unless firm, the verdict is unsure. */
	struct judgement judgement;
	double level, error, spread;
	double evidence; /* the log odds of a change of `size` against none */
	bool is_exact;	 /* neither side varies */
	bool is_between; /* the level is plainly neither 0 nor `size` */
	bool is_settled; /* more rounds would add nothing */
};

/* The rounds in which both gave a value. */
struct pairs {
	struct runs old, new;
};

/* Sets all but the spread and is_exact, which a weighing finds. */
void scale_fit(struct scale *scale, const struct rules *rules,
    const struct pairs *pairs, bool counts_failures);

/* The change from the good end's value to one at that level. */
double scale_to_pct(const struct scale *scale, double level);

/* Sides that stay constant for `exact_rounds` are taken to be exact. */
struct weighing weigh(const struct pairs *pairs, const struct scale *scale,
    const struct question *question, size_t exact_rounds);

#endif

/* Verdicts in plain words. */
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "analysis/comparison.h"
#include "report/page.h"

enum tone verdict_tone(enum verdict verdict);

/* Lower is graver: what fails a gate, then other news, then the rest. */
int verdict_rank(enum verdict verdict);
bool verdict_is_bad(enum verdict verdict);

/* The phrase in the verdict's tone; Markdown, which has no tones, a mark. */
struct item verdict_item(
    struct page *page, enum verdict verdict, const char *text);

/* Such as "12.4% slower (11.9% to 12.9%)". */
const char *phrase_shift(struct arena *arena, double pct,
    struct interval interval_pct, const char *unit, enum better better);

/* Such as "new is 12.4% slower (11.9% to 12.9%)", or "cannot tell yet: ...". */
const char *phrase_verdict(
    struct arena *arena, const struct compared *row, bool names_side);

/* Fills three items: change, interval and figure. Returns the next. */
struct item *fill_judged_change(struct arena *arena, struct item *item,
    struct plot *plot, const struct judgement *judgement);

/* Failed runs, and what is odd about the others. */
struct item summary_remark(struct arena *arena, const struct summary *summary);

#endif

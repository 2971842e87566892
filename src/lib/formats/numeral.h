/* Numbers as locales write them: 1,234.5 or 1.234,5 or 1 234,5 or 1'234.5. */
#ifndef FORMATS_NUMERAL_H
#define FORMATS_NUMERAL_H

#include "base/span.h"

enum decimal_mark { MARK_UNKNOWN = 0, MARK_POINT = '.', MARK_COMMA = ',' };

/* Removes the sign, digits and separators that *rest starts with. */
struct span numeral_scan(struct span *rest);

/* The mark that a numeral must have. Unknown for 12, 1,234 and 1.234. */
enum decimal_mark numeral_mark(struct span numeral);

/* Sets a mark that is unknown, if the number that starts text shows it. */
void numeral_learn_mark(enum decimal_mark *mark, struct span text);

/*
 * False unless all of it is a number with that decimal mark. Where the mark is
 * unknown it goes by the numeral: 1.234 has a point, and 1,234 is refused.
 */
bool numeral_parse(struct span numeral, enum decimal_mark mark, double *value);

/* For writers that never group thousands: either mark is the decimal one. */
bool numeral_parse_ungrouped(struct span numeral, double *value);

/* For whole numbers and fixed decimals: three last digits are thousands. */
bool numeral_parse_count(struct span numeral, double *value);

/* trunc(3), for which some compilers would have bench-parse load libm. */
static inline double
whole_part(double value)
{
	return value > -0x1p53 && value < 0x1p53 ? (double)(long long)value
						 : value;
}

#endif

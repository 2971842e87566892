/* Numbers to and from text. The decimal mark is a point in every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/span.h"

enum {
	NUMBER_SIZE = 48,
	/* Any decimal of this many digits survives a read and a write. */
	FULL_DIGITS = 15
};

/*
 * Reads the decimal number, with optional sign and exponent, that text starts
 * with, and returns its length: 0 if there is none, or it is not finite.
 */
size_t number_scan(struct span text, double *value);

/* Whether the whole text is one such number. */
static inline bool
number_parse(struct span text, double *value)
{
	return text.length > 0 && number_scan(text, value) == text.length;
}

/* Under 10^16. Returns the end of the digits, but needs NUMBER_SIZE bytes. */
char *number_put_integer(char *out, uint64_t number);

/*
 * Writes value to `digits` significant digits, at most 15, with no trailing
 * zeros, and returns the length. Integers up to 2^53 are written whole, and an
 * exponent appears only beyond 1e-15 and 1e21. NaN, which means "missing", is
 * "".
 */
size_t number_format(char out[static NUMBER_SIZE], double value, int digits);

#endif

#include "base/number.h"

#include <endian.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_EXACT_POWER = 22, MAX_INTEGER_DIGITS = 19, MAX_LENGTH = 400 };
#define MAX_EXACT_INTEGER 0x1p53

static const double powers_of_ten[] = { 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7,
	1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
	1e20, 1e21, 1e22 };

/* Rounds only once while the power of ten is itself exact. */
static double
shift_point(double value, int places)
{
	for (; places > MAX_EXACT_POWER; places -= MAX_EXACT_POWER)
		value *= powers_of_ten[MAX_EXACT_POWER];
	return places < 0 ? value / powers_of_ten[-places]
			  : value * powers_of_ten[places];
}

static const char *
scan_digits(const char *at, const char *end, uint64_t *sum)
{
	uint64_t digits = *sum;

	for (; at < end && is_digit(*at); at++)
		digits = digits * 10 + (uint64_t)(*at - '0');
	*sum = digits;
	return at;
}

static const char *
scan_exponent(const char *at, const char *end, long *exponent)
{
	if (end - at < 2 || (*at | 0x20) != 'e')
		return at;
	const char *first = at + 1 + (at[1] == '-' || at[1] == '+');
	uint64_t size = 0;
	const char *stop = scan_digits(first, end, &size);

	if (stop == first)
		return at;
	if (stop - first > 4)
		size = 9999;
	*exponent += at[1] == '-' ? -(long)size : (long)size;
	return stop;
}

static size_t
scan_with_libc(struct span text, double *value)
{
	char copy[MAX_LENGTH + 1];

	if (text.length > MAX_LENGTH)
		return 0;
	memcpy(copy, text.data, text.length);
	copy[text.length] = '\0';
	*value = strtod(copy, NULL);
	return isfinite(*value) ? text.length : 0;
}

static bool
has_overflowed(const char *first, long digits)
{
	for (; digits > MAX_INTEGER_DIGITS && (*first == '0' || *first == '.');
	     first++)
		digits -= *first == '0';
	return digits > MAX_INTEGER_DIGITS;
}

/*
 * Clinger's fast path: an exact integer times an exact power of ten. JSON's 17
 * digits need a long double, and are right unless its error could decide.
 */
static inline bool
scale(uint64_t mantissa, long exponent, double *size)
{
	if (mantissa <= (uint64_t)MAX_EXACT_INTEGER &&
	    labs(exponent) <= MAX_EXACT_POWER) {
		*size = shift_point((double)(int64_t)mantissa, (int)exponent);
		return true;
	}
	if (exponent > 0 || exponent < -2 * MAX_EXACT_POWER)
		return false;
	const long double wide = mantissa /
	    ((long double)powers_of_ten[-exponent / 2] *
		powers_of_ten[(1 - exponent) / 2]);

	*size = (double)(wide * (1 + 4 * LDBL_EPSILON));
	return *size == (double)(wide * (1 - 4 * LDBL_EPSILON));
}

size_t
number_scan(struct span text, double *value)
{
	if (text.length == 0)
		return 0;
	const char *end = span_end(text);
	const bool negative = text.data[0] == '-';
	const char *first = text.data + (negative || text.data[0] == '+');
	uint64_t mantissa = 0;
	const char *at = scan_digits(first, end, &mantissa);
	long digits = at - first, exponent = 0;

	if (at < end && *at == '.') {
		const char *fraction = at + 1;

		at = scan_digits(fraction, end, &mantissa);
		exponent = fraction - at;
		digits -= exponent;
	}
	if (digits == 0)
		return 0;
	at = scan_exponent(at, end, &exponent);
	double size;

	if (has_overflowed(first, digits) || !scale(mantissa, exponent, &size))
		return scan_with_libc(span_between(text.data, at), value);
	*value = negative ? -size : size;
	return (size_t)(at - text.data);
}

/* The eight digits of a number below 10^8, a byte each, the first lowest. */
static inline uint64_t
spread_digits(uint64_t number)
{
	const uint64_t fours = number / 10000 | number % 10000 << 32;
	const uint64_t hundreds = fours * 10486 >> 20 & 0x7f0000007f;
	const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
	const uint64_t tens = twos * 103 >> 10 & 0xf000f000f000f;

	return tens | (twos - 10 * tens) << 8;
}

/* Writes eight bytes, of which the first are these digits. */
static inline void
put_digits(char *out, uint64_t digits)
{
	digits = htole64(digits | 0x3030303030303030);
	memcpy(out, &digits, sizeof digits);
}

/* Runs, and many counts, are this small. */
static inline char *
put_small(char *out, uint32_t number)
{
	const uint32_t twos = number / 100 | number % 100 << 16;
	const uint32_t tens = twos * 103 >> 10 & 0xf000f;
	const int zeros = (number < 1000) + (number < 100) + (number < 10);

	put_digits(out, (tens | (twos - 10 * tens) << 8) >> 8 * zeros);
	return out + 4 - zeros;
}

char *
number_put_integer(char *out, uint64_t number)
{
	if (number < 10000)
		return put_small(out, (uint32_t)number);
	const bool is_long = number >= 100000000;
	const uint64_t first =
	    spread_digits(is_long ? number / 100000000 : number);
	const int zeros = __builtin_ctzll(first) / 8;

	put_digits(out, first >> 8 * zeros);
	out += 8 - zeros;
	if (is_long)
		put_digits(out, spread_digits(number % 100000000));
	return is_long ? out + 8 : out;
}

static uint64_t
strip_zeros(uint64_t digits, int *decimals)
{
	for (; *decimals >= 4 && digits % 10000 == 0; *decimals -= 4)
		digits /= 10000;
	for (; *decimals > 0 && digits % 10 == 0; --*decimals)
		digits /= 10;
	return digits;
}

/* Writes digits / 10^decimals, where `count` is how many digits there are. */
static char *
put_decimal(char *out, uint64_t digits, int count, int decimals)
{
	const int whole = count - decimals;

	digits = strip_zeros(digits, &decimals);
	if (whole <= 0) {
		memset(out, '0', 16);
		out[1] = '.';
		return number_put_integer(out + 2 - whole, digits);
	}
	char *end = number_put_integer(out, digits);

	for (; decimals < 0; decimals++)
		*end++ = '0';
	if (decimals == 0)
		return end;
	memmove(out + whole + 1, out + whole, 16);
	out[whole] = '.';
	return end + 1;
}

/* floor(log10(size)), or one less. */
static int
magnitude(double size)
{
	uint64_t bits;

	memcpy(&bits, &size, sizeof bits);
	/* 1233 / 4096 is log10(2); the offset keeps the division positive. */
	return ((int)(bits >> 52) - 1023 + 4096) * 1233 / 4096 - 1233;
}

static char *
put_rounded(char *out, double size, int digits)
{
	int decimals = digits - 1 - magnitude(size);
	double scaled = shift_point(size, decimals);

	if (scaled >= powers_of_ten[digits])
		scaled = shift_point(size, --decimals);
	const int64_t rounded = (int64_t)(scaled + 0.5);

	return put_decimal(out, (uint64_t)rounded,
	    digits + (rounded >= powers_of_ten[digits]) -
		(rounded < powers_of_ten[digits - 1]),
	    decimals);
}

size_t
number_format(char out[static NUMBER_SIZE], double value, int digits)
{
	const double size = fabs(value);
	char *end = out;

	if (value < 0)
		*end++ = '-';
	if (size <= MAX_EXACT_INTEGER && size == (double)(int64_t)size)
		end = number_put_integer(end, (uint64_t)(int64_t)size);
	else if (size >= 1e-15 && size < 1e21)
		end = put_rounded(end, size, digits);
	else if (!isnan(value))
		end = out + snprintf(out, NUMBER_SIZE, "%.*g", digits, value);
	*end = '\0';
	return (size_t)(end - out);
}

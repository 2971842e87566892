/*
 * The odds that rounds were shifted, under noise like a shared machine's: heavy
 * tailed, with calm and wild spells. A wild round then says little either way,
 * and a few calm ones after it are not drowned out.
 */
#ifndef BISECT_NOISE_H
#define BISECT_NOISE_H

#include <stddef.h>

/*
 * The log odds that `levels`, in the order they were measured, centre on `size`
 * and not on 0. It is a likelihood ratio, so it may be looked at after every
 * round (Wald, 1945).
 */
double noise_log_odds(const double *levels, size_t count, double size);

struct fit {
	double centre, error;
};

/* The likeliest centre near `guess`. A change of `size` would matter. */
struct fit noise_fit(
    const double *levels, size_t count, double guess, double size);

/* As noise_log_odds(), for differences of coin tosses of a known spread. */
double toss_log_odds(
    const double *levels, size_t count, double size, double spread);

#endif

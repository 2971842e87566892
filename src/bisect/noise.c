#include "noise.h"

#include <math.h>

/* The spreads that noise may have double from FINEST, a share of the size. */
enum { SPREADS = 9, FITTING_PASSES = 8 };
#define FINEST 0.1

/* The chance that a round's spread is drawn anew. */
#define CHANGE 0.2

/* Noise follows Student's t with so many degrees of freedom. */
#define FREEDOM 3.0

/*
 * Where runs take turns on a fast and a slow CPU, a round is off by as much as
 * the last one, to either side. Each spread comes with and without that echo.
 */
enum { STATES = 2 * SPREADS };
#define ECHO_SHARE 0.2

struct pass {
	double log_likelihood; /* but for a constant */
	double weight, pull; /* sums of the rounds' precisions and residuals */
};

/* Sums over the states, for one round. */
struct round {
	double total, weight, pull;
};

static double
prior(int state)
{
	return (state < SPREADS ? 1 - ECHO_SHARE : ECHO_SHARE) / SPREADS;
}

/* Adds one way to explain a round. `x` moves `slope` times as the centre. */
static double
explain(
    struct round *round, double chance, double x, double spread, double slope)
{
	const double width = FREEDOM * spread * spread + x * x;
	const double precision = (FREEDOM + 1) / width;

	chance *= spread * spread * spread / (width * width);
	round->total += chance;
	round->weight += chance * precision * slope * slope;
	round->pull += chance * precision * slope * x;
	return chance;
}

static struct round
take_round(double chances[static STATES], double x, double last)
{
	struct round round = { 0 };

	for (int k = 0; k < SPREADS; k++) {
		const double spread = FINEST * (1 << k);
		const double echo = chances[SPREADS + k] / 2;

		chances[k] = explain(&round, chances[k], x, spread, 1);
		chances[SPREADS + k] =
		    explain(&round, echo, x - last, spread, 0) +
		    explain(&round, echo, x + last, spread, 2);
	}
	for (int k = 0; k < STATES; k++)
		chances[k] =
		    (1 - CHANGE) * chances[k] / round.total + CHANGE * prior(k);
	return round;
}

/* The forward algorithm of a hidden Markov model whose state is the spread. */
static struct pass
run_pass(const double *levels, size_t count, double centre, double size)
{
	struct pass pass = { 0 };
	double chances[STATES], last = 0;

	for (int k = 0; k < STATES; k++)
		chances[k] = prior(k);
	for (size_t i = 0; i < count; i++) {
		const double x =
		    fmax(-1e30, fmin((levels[i] - centre) / size, 1e30));
		const struct round round = take_round(chances, x, last);

		pass.log_likelihood += log(round.total);
		pass.weight += round.weight / round.total;
		pass.pull += round.pull / round.total;
		last = x;
	}
	return pass;
}

double
noise_log_odds(const double *levels, size_t count, double size)
{
	if (size == 0)
		return 0;
	return run_pass(levels, count, size, size).log_likelihood -
	    run_pass(levels, count, 0, size).log_likelihood;
}

/* By reweighted least squares. A weight overstates what its round tells. */
struct fit
noise_fit(const double *levels, size_t count, double guess, double size)
{
	struct fit fit = { guess, INFINITY };

	for (int i = 0; i < FITTING_PASSES; i++) {
		const struct pass pass =
		    run_pass(levels, count, fit.centre, size);

		fit.centre += size * pass.pull / pass.weight;
		fit.error = size * sqrt(2 / pass.weight);
	}
	return fit;
}

/* By the normal law: here the rare rounds are the ones that matter. */
double
toss_log_odds(const double *levels, size_t count, double size, double spread)
{
	double sum = 0;

	spread = fmax(spread, fabs(size) / 3);
	for (size_t i = 0; size != 0 && i < count; i++)
		sum += size * (levels[i] - size / 2) / (spread * spread);
	return sum;
}

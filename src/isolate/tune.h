/* Setting the machine's knobs. */
#ifndef ISOLATE_TUNE_H
#define ISOLATE_TUNE_H

#include "effects.h"
#include "setting.h"

struct tuning {
	struct goal goal;
	const struct setting_list *profile; /* NULL: all that can be set */
	bool stays; /* until --restore; there is no shield */
};

/* The machine's settings, with those selected that the tuning is about. */
struct setting_list tune_survey(const struct tuning *tuning);

/*
 * Journals the old values and sets the new. Unless it stays, restore_now() is
 * then due. Returns whether a shield is up.
 */
bool tune(const struct tuning *tuning, struct effects *effects);

#endif

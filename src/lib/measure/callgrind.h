/* The totals of callgrind's profiles, as our events. */
#ifndef MEASURE_CALLGRIND_H
#define MEASURE_CALLGRIND_H

#include <stdbool.h>

#include "measure/event.h"

bool callgrind_can_count(enum event event);

/* What has callgrind simulate the event; NULL if it counts that anyway. */
const char *callgrind_option(enum event event);

/* Adds a profile's totals. False if it is cut off before them. */
bool callgrind_add_totals(const char *path, double counts[static EVENT_COUNT]);

#endif

/* SIGINT, SIGTERM and SIGHUP as a request to stop, so that a run can end tidily. */
#pragma once

#include <stdbool.h>

void signals_catch(void);
bool signals_ask_to_stop(void);

/* Becomes readable with the request, whichever thread took the signal. -1 before signals_catch. */
int signals_descriptor(void);

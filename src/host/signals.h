/* SIGINT, SIGTERM and SIGHUP as a request to stop, so that a run can end tidily. Work that does not
 * look for the request, such as one long load, cannot hold the program up: a request that is not
 * taken within two seconds ends it, as the signal itself would have. */
#pragma once

#include <stdbool.h>

void signals_catch(void);
bool signals_ask_to_stop(void);

/* Clears any request and its timer, so that results can be written. A later signal asks anew. */
void signals_take_request(void);

/* Becomes readable with the request, whichever thread took the signal. -1 before signals_catch. */
int signals_descriptor(void);

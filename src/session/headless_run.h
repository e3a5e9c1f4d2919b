/* Plays a session for a while with no input, no clock and no window, as for a picture. */
#pragma once

#include "session/session.h"

/* Loads each level that the session wants, and runs it up to the tick `end`. Adds every fault to
 * `faults`. Returns false if it was stopped, or met an error that would spoil any picture. */
bool headless_run(Session *session, AssetCache *assets, Tick end, bool (*should_stop)(void),
                  Faults *faults);

/* What looks wrong in a level but changes nothing that is shown. Only `check` looks for it, so that
 * it costs play and render no time, and all that it finds are warnings. */
#pragma once

#include "load/loader.h"

/* Goes through every file of a load that was made with `is_checking`, and adds to its faults. */
void audit_load(Load *load, AssetCache *assets);

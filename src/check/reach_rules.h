/* Holds levels to the <reach> of their project. The levels that share one are searched together,
 * with whatever other levels lead into them, but only they are reported on. */
#pragma once

#include "check/checks.h"

void reach_rules_check(const CheckSettings *settings, const LevelBatch *batch);

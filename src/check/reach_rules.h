/* Holds levels to the <reach> of their project. The levels that share one are searched together,
 * with whatever other levels lead into them, but only they are reported on. */
#pragma once

#include "check/findings.h"
#include "project/survey.h"
#include "scene/reach_rule.h"

/* `rules` and `results` have a ReachRule and a Faults for each of the paths. */
void reach_rules_check(const CheckSettings *settings, Surveys *surveys, AssetCache *assets,
                       const GPtrArray *paths, const ReachRule *rules, const GPtrArray *results);

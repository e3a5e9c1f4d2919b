/* What `diorama reach` prints on stdout. */
#pragma once

#include "reach/reach.h"

typedef struct {
    const GPtrArray *levels; /* of Reach, borrowed */
    GPtrArray *cut_off;      /* the paths of levels that no route enters */
    GHashTable *route_paths; /* from a Route to the log that holds it, if it was written */
} ReachReport;

void reach_report_as_text(const ReachReport *report);
void reach_report_as_json(const ReachReport *report);

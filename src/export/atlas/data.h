/* What the page knows of the levels. It is a script, since a page that is opened from a folder may
 * not fetch a file. page/types.d.ts describes it. */
#pragma once

#include "export/atlas/level.h"

/* Has an item for each AtlasLevel that was drawn, in that order. The caller frees it. */
char *data_script(const GPtrArray *levels);

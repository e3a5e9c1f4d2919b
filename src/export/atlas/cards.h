/* The list of levels on the first page. It is plain markup, which works without any script. */
#pragma once

#include "export/atlas/level.h"

/* An <li> for each AtlasLevel. The caller frees it. */
char *cards_markup(const GPtrArray *levels);

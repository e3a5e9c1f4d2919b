/* The white space of LDtk's files. It depends on a rough estimate of each list's length, so a list
 * that both sides changed may need a layout that neither side has. */
#pragma once

#include <stdbool.h>

/* The same JSON, which must be well formed, spaced as LDtk would save it. The caller frees it. */
char *json_in_ldtk_layout(const char *json, bool is_minified);

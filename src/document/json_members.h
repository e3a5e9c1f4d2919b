/* The members of Tiled's JSON that are not attributes in its XML, and so are not in the schema. */
#pragma once

#include "document/document.h"

/* NULL-ended. Empty unless the element was respelt from a JSON object. */
const char *const *tiled_json_members(const Element *element);

/* Changes attributes in the text of an XML or JSON file, and keeps every other byte. */
#pragma once

#include "document/document.h"

/* `changes` is a GArray of Attribute, each with its place in the file and its new value. A NULL
 * value removes an XML attribute. This sorts them, and makes only the first change at a place. */
GBytes *splice_attributes(GBytes *content, GArray *changes, GError **error);

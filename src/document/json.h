/* JSON into a Document, whose root is named "json". An object is an element, named by its key, and
 * its strings, numbers and flags are attributes; a null is left out, but keeps its index in an
 * array. An array of numbers is one attribute, with commas in its value, and so is an empty array.
 * Any other array is an element whose children bear its name too; a plain value among them has the
 * attribute "value". */
#pragma once

#include "document/document.h"

/* Always gives a document; one that is not well formed has a fault and no root. */
Document *json_parse(GBytes *content, const char *path, bool allows_comments);

/* JSON into a Document, whose root is named "json". An object is an element, named by its key, and
 * its strings, numbers and flags are attributes; a null is left out, but keeps its index in an
 * array. An array of numbers is one attribute, with commas in its value, and so is an empty array.
 * Any other array is an element whose children bear its name too; a plain value among them has the
 * attribute "value". A whole number loses its point, so 16.0 reads as 16. */
#pragma once

#include "document/document.h"

/* Always gives a document; one that is not well formed has a fault and no root. */
Document *json_parse(GBytes *content, const char *path, bool allows_comments);

/* Makes a document that was parsed from `before`, without comments, into that of `after`. Returns
 * false, and changes nothing, unless all the changes lie in one JsonSpan and leave it well formed.
 */
bool json_update(Document *document, GBytes *before, GBytes *after);

/* What json_update needs of the parser. The first parses an object that lies at that place and
 * depth in a file. The second sets the element's checksum from the text that the span indexes. */
Document *json_parse_within(GBytes *content, Place place, int depth);
void json_span_sum(const JsonSpan *span, const char *text);
Place json_place_after(Place place, const char *text, size_t length);

/* XML into a Document. No other file is ever read, and entity declarations are refused. */
#pragma once

#include "document/document.h"

/* Always gives a document; one that is not well formed has a fault and no root. */
Document *xml_parse(GBytes *content, const char *path);

/* The encoding that its first bytes or its declaration name, or NULL. The caller frees it. */
char *xml_encoding(GBytes *content);

/* The text of an XML file as UTF-8 with no byte order mark. Its first bytes or its declaration name
 * its encoding. Text that claims to be UTF-8 already is neither checked nor copied. */
GBytes *xml_to_utf8(GBytes *content, GError **error);

/* XML into a Document. Nothing outside the file is ever read, and entity declarations are refused.
 */
#pragma once

#include "document/document.h"

/* Always gives a document; one that is not well formed has a fault and no root. */
Document *xml_parse(GBytes *content, const char *path);

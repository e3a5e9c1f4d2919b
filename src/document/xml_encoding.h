/* The text of an XML file, whose first bytes or declaration name its encoding. */
#pragma once

#include <glib.h>

/* As UTF-8 with no byte order mark. What claims to be UTF-8 already is not checked, nor copied. */
GBytes *xml_to_utf8(GBytes *content, GError **error);

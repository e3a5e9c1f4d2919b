/* Files of text that have no way to declare their encoding, such as JSON. */
#pragma once

#include <glib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf" /* in UTF-8 */

/* UTF-8 as it is, or whatever a byte order mark announces, as UTF-8 without the mark. The caller
 * frees it. */
char *unicode_decode(GBytes *content, GError **error);

/* How many bytes at the start are UTF-8's byte order mark and white space. */
size_t unicode_blank_start(GBytes *content);

/* How a file stores its text. A merge works on UTF-8 with plain line ends, and stores its result as
 * the sides did. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *encoding; /* interned */
    bool has_byte_order_mark, has_crlf;
} Storage;

/* The caller frees the text. Line ends are left alone unless all of them are CRLF. */
char *storage_decode(GBytes *content, Storage *storage, GError **error);
GBytes *storage_encode(const char *text, Storage storage, GError **error);

#include "compare/merge/storage.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "document/xml.h"

static bool has_only_crlf(const char *text)
{
    const char *first = strchr(text, '\n');
    for (const char *at = first; at; at = strchr(at + 1, '\n'))
        if (at == text || at[-1] != '\r')
            return false;
    return first != NULL;
}

char *storage_decode(GBytes *content, Storage *storage, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autofree char *encoding = xml_encoding(content);
    if (g_strcmp0(encoding, "UTF-16") == 0 && size > 0) /* with its order, the mark is kept */
        storage->encoding = g_intern_string(*data == '\xff' ? "UTF-16LE" : "UTF-16BE");
    else
        storage->encoding = g_intern_string(encoding ? encoding : "UTF-8");
    size_t length = 0;
    g_autofree char *text =
        g_convert(size ? data : "", (gssize)size, "UTF-8", storage->encoding, NULL, &length, error);
    if (text && strlen(text) != length)
        fail(error, "it holds a zero byte");
    if (!text || strlen(text) != length)
        return NULL;
    storage->has_byte_order_mark = g_str_has_prefix(text, BYTE_ORDER_MARK);
    storage->has_crlf = has_only_crlf(text);
    const char *start = text + (storage->has_byte_order_mark ? strlen(BYTE_ORDER_MARK) : 0);
    return storage->has_crlf ? text_replace(start, "\r\n", "\n") : g_strdup(start);
}

GBytes *storage_encode(const char *text, Storage storage, GError **error)
{
    g_autofree char *plain = storage.has_crlf ? text_replace(text, "\r\n", "\n") : NULL;
    g_autofree char *crlf = plain ? text_replace(plain, "\n", "\r\n") : NULL;
    g_autofree char *whole =
        g_strconcat(storage.has_byte_order_mark ? BYTE_ORDER_MARK : "", crlf ? crlf : text, NULL);
    size_t size = 0;
    char *bytes = g_convert(whole, -1, storage.encoding, "UTF-8", NULL, &size, error);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

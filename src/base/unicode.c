#include "base/unicode.h"

#include <string.h>

#include "base/error.h"

static size_t length_of_mark(const char *data, size_t size)
{
    return size >= 3 && memcmp(data, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
}

char *unicode_decode(GBytes *content, GError **error)
{
    size_t size = g_bytes_get_size(content);
    const char *data = size ? g_bytes_get_data(content, NULL) : "";
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        return g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, error);
    size_t mark = length_of_mark(data, size);
    const char *end = NULL;
    if (g_utf8_validate_len(data, size, &end))
        return g_strndup(data + mark, size - mark);
    size_t line = 1;
    for (const char *at = data; at < end; at++)
        line += *at == '\n';
    if (*end)
        fail(error, "line %zu is not UTF-8; save the file as UTF-8", line);
    else
        fail(error, "it holds a zero byte on line %zu, so it is damaged or is not text", line);
    return NULL;
}

size_t unicode_blank_start(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    size_t at = length_of_mark(data, size);
    while (at < size && g_ascii_isspace(data[at]))
        at++;
    return at;
}

/* Finds the encoding of an XML file, and converts its text to UTF-8. */
#include <string.h>

#include "base/error.h"
#include "document/xml.h"

static bool starts_with(const char *data, size_t size, const char *bytes, size_t count)
{
    return size >= count && memcmp(data, bytes, count) == 0;
}

/* By the rules of XML 1.0, appendix F. */
char *xml_encoding(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    static const char *const marks[][2] = {
        {"\xff\xfe", "UTF-16"}, {"\xfe\xff", "UTF-16"}, {"<\0", "UTF-16LE"}, {"\0<", "UTF-16BE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (starts_with(data, size, marks[i][0], 2))
            return g_strdup(marks[i][1]);

    const char *end = starts_with(data, size, "<?xml", 5) ? memchr(data, '>', size) : NULL;
    const char *keyword = end ? memmem(data, (size_t)(end - data), "encoding", 8) : NULL;
    if (!keyword)
        return NULL;
    const char *name = keyword + 8 + strspn(keyword + 8, " \t\r\n=\"'");
    return g_strndup(name, strcspn(name, "\"'>"));
}

GBytes *xml_to_utf8(GBytes *content, GError **error)
{
    size_t size = g_bytes_get_size(content);
    const char *data = size ? g_bytes_get_data(content, NULL) : "";
    if (starts_with(data, size, "\xef\xbb\xbf", 3))
        return g_bytes_new_from_bytes(content, 3, size - 3);
    g_autofree char *encoding = xml_encoding(content);
    if (!encoding || g_ascii_strcasecmp(encoding, "UTF-8") == 0)
        return g_bytes_ref(content);
    size_t length = 0;
    char *text = g_convert(data, (gssize)size, "UTF-8", encoding, NULL, &length, NULL);
    g_autoptr(GBytes) converted = text ? g_bytes_new_take(text, length) : NULL;
    if (text && memchr(text, '<', length))
        return g_steal_pointer(&converted);
    fail(error, "its text is not in the encoding it declares");
    return NULL;
}

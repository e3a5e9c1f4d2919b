#include "compare/merge/number_list.h"

#include <string.h>

#include "load/tiled/encodings.h"

#define NUMBER_LETTERS "0123456789+-.eE"

static size_t count_numbers(const char *text)
{
    size_t count = 0;
    for (const char *at = text; (at = strpbrk(at, NUMBER_LETTERS)); count++)
        at += strspn(at, NUMBER_LETTERS);
    return count;
}

static bool spells(const char *start, size_t length, Cell cell)
{
    char *end = NULL;
    uint64_t plain = g_ascii_strtoull(start, &end, 10);
    if (end == start + length && plain < G_MAXUINT32)
        return plain == cell;
    g_autofree char *number = g_strndup(start, length);
    uint32_t id = 0;
    return encoding_parse_id(number, &id) && id == cell;
}

static void splice(GString *out, const char *model, const Cell *cells)
{
    const char *copied = model;
    for (const char *at = model; (at = strpbrk(at, NUMBER_LETTERS)); cells++) {
        size_t length = strspn(at, NUMBER_LETTERS);
        if (!spells(at, length, *cells)) {
            g_string_append_len(out, copied, at - copied);
            g_string_append_printf(out, "%u", *cells);
            copied = at + length;
        }
        at += length;
    }
    g_string_append(out, copied);
}

static void imitate(GString *out, const char *model, int model_width, const Cell *cells, Size size)
{
    g_autofree char *comma = NULL;
    g_autofree char *line_end = NULL;
    size_t line_length = 0;
    const char *at = model + strcspn(model, NUMBER_LETTERS "]");
    g_string_append_len(out, model, at - model);
    for (size_t count = 1; strpbrk(at += strspn(at, NUMBER_LETTERS), NUMBER_LETTERS); count++) {
        size_t length = strcspn(at, NUMBER_LETTERS);
        bool ends_line = memchr(at, '\n', length) != NULL;
        if (ends_line && !line_end) {
            line_end = g_strndup(at, length);
            line_length = count == (size_t)model_width ? (size_t)size.width : count;
        } else if (!ends_line && !comma) {
            comma = g_strndup(at, length);
        }
        at += length;
    }
    if (!line_end && *model == '\n') { /* it is one row, or has none */
        line_end = g_strdup(",\n");
        line_length = (size_t)size.width;
    }
    const char *separator = comma ? comma : ",";
    for (size_t i = 0; i < (size_t)size.width * (size_t)size.height; i++) {
        bool starts_line = line_length && i % line_length == 0;
        if (i > 0)
            g_string_append(out, starts_line ? line_end : separator);
        g_string_append_printf(out, "%u", cells[i]);
    }
    g_string_append(out, at);
}

const char *number_list_write(Pool *pool, const char *model, int model_width, const Cell *cells,
                              Size size)
{
    GString *out = g_string_new(NULL);
    if (strpbrk(model, "<&")) /* a comment or an entity could pass for numbers */
        model = "\n0\n";
    if (model_width == size.width &&
        count_numbers(model) == (size_t)size.width * (size_t)size.height)
        splice(out, model, cells);
    else
        imitate(out, model, model_width, cells, size);
    return pool_keep(pool, g_string_free(out, FALSE), g_free);
}

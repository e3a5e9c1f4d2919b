#include "project/splice.h"

#include <string.h>

#include "base/unicode.h"
#include "project/fail_at.h"

static int compare_places(const void *first, const void *second)
{
    Place a = ((const Attribute *)first)->place;
    Place b = ((const Attribute *)second)->place;
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

/* Moves on from `at`, which is at `*place`. A column is one character of UTF-8. */
static const char *seek(const char *at, Place *place, Place wanted)
{
    while (*at && (place->line < wanted.line || place->column < wanted.column)) {
        *place = *at == '\n' ? (Place){place->file, place->line + 1, 1}
                             : (Place){place->file, place->line, place->column + 1};
        do
            at++;
        while ((*at & 0xc0) == 0x80);
    }
    return at;
}

/* The quotes round the value of the attribute that starts at `at`. False if it is not there. */
static bool find_quotes(const char *at, const Attribute *attribute, const char **open,
                        const char **close)
{
    bool is_json = attribute->spelling != SPELT_AS_XML;
    const char *name = attribute->key ? attribute->key : attribute->name;
    if (!*at || !g_str_has_prefix(at + is_json, name))
        return false;
    at += is_json + strlen(name);
    at += is_json && *at == '"';
    *open = at + strspn(at, " \t\r\n=:");
    if (**open != '"' && **open != '\'')
        return false;
    for (*close = *open + 1; **close && **close != **open; ++*close)
        *close += is_json && **close == '\\' && (*close)[1];
    return **close != '\0';
}

/* Unless an XML file `takes_utf8`, other characters than ASCII are written by number. */
static void append_value(GString *text, const Attribute *attribute, char quote, bool takes_utf8)
{
    for (const char *at = attribute->value; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_special = letter < ' ' || *at == quote;
        if (attribute->spelling != SPELT_AS_XML && (is_special || letter == '\\'))
            g_string_append_printf(text, "\\u%04x", letter);
        else if (attribute->spelling == SPELT_AS_XML && letter == '&')
            g_string_append(text, "&amp;");
        else if (attribute->spelling == SPELT_AS_XML &&
                 (is_special || letter == '<' || (letter > '~' && !takes_utf8)))
            g_string_append_printf(text, "&#%u;", letter);
        else
            g_string_append_unichar(text, letter);
    }
}

GBytes *splice_attributes(GBytes *content, GArray *changes, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autoptr(GString) old = g_string_new_len(data, (gssize)size);
    g_autoptr(GString) text = g_string_new(NULL);
    bool takes_utf8 = !g_str_is_ascii(old->str) && g_utf8_validate(old->str, -1, NULL);
    const char *copied = old->str;
    const char *at =
        copied + (g_str_has_prefix(copied, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    Place place = {NULL, 1, 1};
    g_array_sort(changes, compare_places);
    for (guint i = 0; i < changes->len; i++) {
        const Attribute *change = &g_array_index(changes, Attribute, i);
        if (i > 0 && compare_places(change, change - 1) == 0)
            continue;
        at = seek(at, &place, change->place);
        const char *open = NULL;
        const char *close = NULL;
        if (at < copied || !find_quotes(at, change, &open, &close)) {
            fail_at(error, change->place, "\"%s\" must change, which needs a file in UTF-8",
                    change->name);
            return NULL;
        }
        if (change->value && !g_utf8_validate(change->value, -1, NULL)) {
            fail_at(error, change->place, "the new path \"%s\" is not UTF-8", change->value);
            return NULL;
        }
        const char *end = change->value ? open + 1 : at - (at[-1] == ' ');
        g_string_append_len(text, copied, end - copied);
        if (change->value)
            append_value(text, change, *open, takes_utf8);
        copied = change->value ? close : close + 1;
    }
    g_string_append_len(text, copied, old->str + size - copied);
    return g_string_free_to_bytes(g_steal_pointer(&text));
}

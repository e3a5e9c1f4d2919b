#include "check/excerpt.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "document/xml.h"
#include "load/recognise.h"

/* In characters. */
enum { WINDOW = 100, MOST_BEFORE = 60, TAB_STOP = 4 };

static char *read_as_utf8(const char *path)
{
    g_autoptr(GBytes) content =
        recognise_as_quotable(path) ? file_read(path, READ_AS_IS, NULL) : NULL;
    g_autoptr(GBytes) text = content ? xml_to_utf8(content, NULL) : NULL; /* works for JSON too */
    size_t size = text ? g_bytes_get_size(text) : 0;
    return size ? g_utf8_make_valid(g_bytes_get_data(text, NULL), (gssize)size) : NULL;
}

static bool ends_line(const char *at)
{
    return !*at || *at == '\n' || (*at == '\r' && at[1] == '\n');
}

/* Stops at the end of a line that is too short. False if there is no such line. */
static bool seek(Quoter *quoter, Place place)
{
    Place *now = &quoter->place;
    if (!quoter->at || place.line < now->line ||
        (place.line == now->line && place.column < now->column)) {
        quoter->at = quoter->text;
        *now = (Place){place.file, 1, 1};
    }
    while (now->line < place.line) {
        const char *end = strchr(quoter->at, '\n');
        if (!end)
            return false;
        quoter->at = end + 1;
        *now = (Place){place.file, now->line + 1, 1};
    }
    for (; now->column < place.column && !ends_line(quoter->at); now->column++)
        quoter->at = g_utf8_next_char(quoter->at);
    return true;
}

/* Where the thing that starts at `at` ends: a name, with its quoted value if it has one. */
static const char *end_of_token(const char *at)
{
    bool is_quoted = false;
    const char *end = at;
    for (int count = 0; count < WINDOW && !ends_line(end); count++, end = g_utf8_next_char(end)) {
        bool follows_key = end > at && end[-1] == ':';
        if (!is_quoted && end > at && strchr(" \t/>,}]", *end) && !follows_key)
            break;
        is_quoted ^= *end == '"' || (*end == '\'' && !memchr(at, '"', (size_t)(end - at)));
    }
    return end;
}

/* Returns the character's width in terminal columns. `cells` is the width of the line so far. */
static int append_character(GString *shown, const char *at, int cells)
{
    if (*at == '\t') {
        int width = TAB_STOP - cells % TAB_STOP;
        g_string_append_printf(shown, "%*s", width, "");
        return width;
    }
    g_autofree char *raw = g_strndup(at, (size_t)(g_utf8_next_char(at) - at));
    g_autofree char *safe = text_printable(raw);
    g_string_append(shown, safe);
    if (strcmp(raw, safe) != 0)
        return (int)strlen(safe);
    gunichar character = g_utf8_get_char(at);
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

static Excerpt cut_window(const Quoter *quoter)
{
    int after = 0;
    for (const char *at = quoter->at; after < WINDOW && !ends_line(at); at = g_utf8_next_char(at))
        after++;
    int before = MIN(quoter->place.column - 1, MAX(MOST_BEFORE, WINDOW - after));
    GString *shown = g_string_new(before < quoter->place.column - 1 ? "..." : "");
    int cells = (int)shown->len;
    Excerpt excerpt = {NULL, cells, 0};
    const char *token_end = end_of_token(quoter->at);
    const char *at = g_utf8_offset_to_pointer(quoter->at, -before);
    for (int count = 0; count < WINDOW && !ends_line(at); count++, at = g_utf8_next_char(at)) {
        int width = append_character(shown, at, cells);
        cells += width;
        if (at < token_end)
            *(at < quoter->at ? &excerpt.indent : &excerpt.span) += width;
    }
    g_string_append(shown, ends_line(at) ? "" : "...");
    excerpt.text = g_string_free(shown, shown->len == 0); /* NULL for an empty line */
    excerpt.span = MAX(1, excerpt.span);
    return excerpt;
}

Excerpt quoter_excerpt(Quoter *quoter, Place place)
{
    if (place.line < 1)
        return (Excerpt){0};
    if (place.file != quoter->place.file) {
        g_free(quoter->text);
        *quoter = (Quoter){place, read_as_utf8(place.file)};
    }
    return quoter->text && seek(quoter, place) ? cut_window(quoter) : (Excerpt){0};
}

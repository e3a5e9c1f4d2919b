#include "document/xml_scanner.h"

#include <string.h>

#include "base/limits.h"

Place place_after(Place place, const char *from, const char *to)
{
    for (const char *end; (end = memchr(from, '\n', (size_t)(to - from))); from = end + 1)
        place = (Place){place.file, place.line + 1, 1};
    for (; from < to; from++)
        place.column += (*from & 0xc0) != 0x80;
    return place;
}

static Place move_to(XmlScanner *scanner, const char *at)
{
    scanner->place = place_after(scanner->place, scanner->at, at);
    scanner->at = at;
    return scanner->place;
}

static bool starts_with(const char *at, const char *end, const char *text)
{
    return (size_t)(end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0;
}

/* Each gives `end` if what it looks for is not there. */
static const char *find(const char *at, const char *end, char byte)
{
    const char *found = memchr(at, byte, (size_t)(end - at));
    return found ? found : end;
}

static const char *after(const char *at, const char *end, const char *text)
{
    const char *found = memmem(at, (size_t)(end - at), text, strlen(text));
    return found ? found + strlen(text) : end;
}

static const char *after_quoted(const char *quote, const char *end)
{
    const char *closing = find(quote + 1, end, *quote);
    return closing + (closing < end);
}

/* NULL if the `<` at `at` opens a start tag. */
static const char *after_other_markup(const char *at, const char *end)
{
    if (starts_with(at, end, "</"))
        return at + 2;
    if (starts_with(at, end, "<?"))
        return after(at + 2, end, "?>");
    if (!starts_with(at, end, "<!"))
        return NULL;
    if (starts_with(at, end, "<!--"))
        return after(at + 4, end, "-->");
    if (starts_with(at, end, "<![CDATA["))
        return after(at, end, "]]>");
    /* A declaration. Those inside a DOCTYPE's brackets are then found one by one. */
    while (at < end && *at != '>' && *at != '[')
        at = *at == '"' || *at == '\'' ? after_quoted(at, end) : at + 1;
    return at;
}

static void scan_attributes(XmlScanner *scanner)
{
    const char *end = scanner->end;
    const char *name = NULL; /* of the attribute whose value comes next */
    const char *at = scanner->at + 1;
    while (at < end && *at != '>' && scanner->count <= LIMIT_ATTRIBUTES) {
        if (*at != '"' && *at != '\'') {
            if (!name && !g_ascii_isspace(*at) && g_ascii_isspace(at[-1]))
                name = at;
            at++;
            continue;
        }
        if (name && !starts_with(name, end, "xmlns")) {
            Place place = move_to(scanner, name);
            g_array_append_val(scanner->attributes, place);
        }
        scanner->count++;
        name = NULL;
        at = after_quoted(at, end);
    }
    move_to(scanner, at);
}

void xml_scanner_next(XmlScanner *scanner)
{
    const char *end = scanner->end;
    const char *at = find(scanner->at, end, '<');
    for (const char *rest; at < end && (rest = after_other_markup(at, end));)
        at = find(rest, end, '<');
    g_array_set_size(scanner->attributes, 0);
    scanner->count = 0;
    if (at == end) { /* nothing needs the place of the end */
        scanner->at = end;
        return;
    }
    scanner->tag = move_to(scanner, at);
    scan_attributes(scanner);
}

XmlScanner xml_scanner_start(const char *text, size_t size, const char *file)
{
    Place start = {file, 1, 1};
    XmlScanner scanner = {text, text + size, start, start,
                          g_array_new(FALSE, FALSE, sizeof(Place))};
    xml_scanner_next(&scanner);
    return scanner;
}

void xml_scanner_release(XmlScanner *scanner)
{
    g_array_unref(scanner->attributes);
}

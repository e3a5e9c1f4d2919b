#include "base/spelling.h"

#include <string.h>

#include "base/text.h"

enum { SHORTEST_NAME = 4 }; /* most shorter words are one edit from another word */

/* The bytes from `start` to `end` of a name, in which it differs from another. */
typedef struct {
    const char *name;
    size_t start, end;
} Difference;

static bool marks_a_variant(Difference part)
{
    const char *name = part.name;
    for (size_t i = part.start; i < part.end; i++)
        if (g_ascii_isdigit(name[i]) || (guchar)name[i] >= 0x80) /* a piece of a character */
            return true;
    if (part.end != part.start + 1)
        return false;
    char letter = name[part.start];
    if (part.start == 0)
        return strchr("xyzXYZ_", letter) != NULL;
    char before = name[part.start - 1];
    bool stands_apart =
        !g_ascii_isalpha(before) || (g_ascii_islower(before) && g_ascii_isupper(letter));
    return !name[part.end] && (stands_apart || strchr("sxyzSXYZ", letter));
}

bool misspelling_of(const char *name, const char *meant)
{
    Difference a = {name, 0, strlen(name)};
    Difference b = {meant, 0, strlen(meant)};
    if (MAX(a.end, b.end) < SHORTEST_NAME || g_str_equal(name, meant) ||
        !text_is_one_edit_from(name, meant))
        return false;
    while (name[a.start] && g_ascii_tolower(name[a.start]) == g_ascii_tolower(meant[b.start]))
        b.start = ++a.start;
    while (a.end > a.start && b.end > b.start &&
           g_ascii_tolower(name[a.end - 1]) == g_ascii_tolower(meant[b.end - 1])) {
        a.end--;
        b.end--;
    }
    bool is_a_rhyme = a.start == 0 && a.end == 1 && b.end == 1; /* as ball is of wall */
    return !is_a_rhyme && !marks_a_variant(a) && !marks_a_variant(b);
}

#include "base/text.h"

#include <string.h>

enum { LONGEST_QUOTE = 200, LONGEST_NAME = 40 };

bool text_to_number(const char *text, double *number)
{
    if (text[strspn(text, "0123456789+-.eE \t\r\n")] != '\0')
        return false;
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    if (end == text || end[strspn(end, " \t\r\n")] != '\0' || !isfinite(value))
        return false;
    *number = value;
    return true;
}

static bool is_unsafe_on_terminal(gunichar character)
{
    bool reorders = (character >= 0x2028 && character <= 0x202e) ||
                    (character >= 0x2066 && character <= 0x2069);
    return reorders || g_unichar_iscntrl(character);
}

char *text_printable(const char *text)
{
    GString *shown = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(character)) {
            g_string_append_printf(shown, "\\x%02x", (unsigned char)*text++);
            continue;
        }
        if (is_unsafe_on_terminal(character))
            g_string_append_printf(shown, "\\u%04x", character);
        else
            g_string_append_unichar(shown, character);
        text = g_utf8_next_char(text);
    }
    return g_string_free(shown, FALSE);
}

char *text_quoted(const char *text)
{
    g_autofree char *shown = text_printable(text);
    if (g_utf8_strlen(shown, -1) <= LONGEST_QUOTE)
        return g_strdup_printf("\"%s\"", shown);
    *g_utf8_offset_to_pointer(shown, LONGEST_QUOTE) = '\0';
    return g_strdup_printf("\"%s...\"", shown);
}

char *text_replace(const char *text, const char *old, const char *new)
{
    g_auto(GStrv) pieces = g_strsplit(text, old, -1);
    return g_strjoinv(new, pieces);
}

char *text_on_one_line(const char *text)
{
    GString *line = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (g_ascii_isspace(*at))
            continue;
        if (line->len > 0 && g_ascii_isspace(at[-1]))
            g_string_append_c(line, ' ');
        g_string_append_c(line, *at);
    }
    return g_string_free(line, FALSE);
}

/* How many insertions, deletions, changes and swaps of neighbours turn one name into the other. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                            size_t enough)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t least = i;
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
            least = MIN(least, best);
        }
        if (least > enough) /* no later row can be under it by more than a swap */
            return least;
    }
    return cost[a_length][b_length];
}

bool text_is_one_edit_from(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    return a_length <= LONGEST_NAME && b_length <= LONGEST_NAME && a_length <= b_length + 1 &&
           b_length <= a_length + 1 && edit_distance(a, a_length, b, b_length, 1) <= 1;
}

char *text_suggestion(const char *word, const char *const *names)
{
    size_t length = strlen(word);
    size_t nearest_distance = (length + 1) / 3 + 1;
    const char *nearest = NULL;
    for (; *names && length <= LONGEST_NAME; names++) {
        size_t name_length = strlen(*names);
        if (name_length > LONGEST_NAME)
            continue;
        size_t apart = MAX(length, name_length) - MIN(length, name_length);
        size_t distance = apart >= nearest_distance
                              ? apart
                              : edit_distance(word, length, *names, name_length, nearest_distance);
        bool is_start = length >= 3 && g_str_has_prefix(*names, word);
        distance = is_start ? MIN(distance, 1) : distance;
        if (distance < nearest_distance ||
            (is_start && distance == nearest_distance && nearest && name_length == length + 1)) {
            nearest = *names;
            nearest_distance = distance;
        }
    }
    return nearest ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
}

/* This also cuts a user's own text at these words. That must stay so, because the messages in
 * stored baselines were cut there too. */
void text_drop_suggestion(char *message)
{
    char *suggestion = strstr(message, "; did you mean");
    if (suggestion)
        *suggestion = '\0';
}

/* Not GLib's patterns, in which a ? is special too. */
bool text_matches(const char *pattern, const char *text)
{
    size_t head = strcspn(pattern, "*");
    if (!text || strncmp(pattern, text, head + !pattern[head]) != 0)
        return false;
    for (pattern += head, text += head; *pattern++;) {
        size_t length = strcspn(pattern, "*");
        if (!pattern[length])
            return g_str_has_suffix(text, pattern);
        text = memmem(text, strlen(text), pattern, length);
        if (!text)
            return false;
        text += length;
        pattern += length;
    }
    return true;
}

int text_compare(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

char *text_of_bytes(int64_t count)
{
    /* GLib puts a no-break space before the unit, which a script would not expect. */
    g_autofree char *size = g_format_size((guint64)count);
    return g_str_to_ascii(size, "C");
}

bool text_to_size(const char *text, int most, Size *size)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    int64_t width = 0;
    int64_t height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, 1, most, &width, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, 1, most, &height, NULL))
        return false;
    *size = (Size){(int)width, (int)height};
    return true;
}

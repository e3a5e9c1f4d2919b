#include "project/guess/words.h"

#include <glib.h>
#include <string.h>

/* In lower case, with a space before and after each word. The caller frees it. */
static char *split_into_words(const char *name)
{
    GString *words = g_string_new(" ");
    for (const char *c = name; *c; c++) {
        bool is_letter = g_ascii_isalpha(*c) || (unsigned char)*c >= 0x80;
        bool is_camel_case_break = c > name && g_ascii_isupper(*c) && g_ascii_islower(c[-1]);
        if ((!is_letter || is_camel_case_break) && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (is_letter)
            g_string_append_c(words, g_ascii_tolower(*c));
    }
    if (words->str[words->len - 1] != ' ')
        g_string_append_c(words, ' ');
    return g_string_free(words, FALSE);
}

/* The space after the phrase, if the text begins with it. */
static const char *after_phrase(const char *text, const char *phrase, size_t length)
{
    bool is_stem = phrase[length - 1] == '*';
    if (strncmp(text, phrase, length - is_stem) != 0)
        return NULL;
    const char *end = text + length - is_stem;
    end += is_stem ? strcspn(end, " ") : *end == 's';
    return *end == ' ' ? end : NULL;
}

static bool find(const char *name, const char *phrases, bool is_first, bool is_last)
{
    g_autofree char *words = split_into_words(name);
    for (const char *word = words + 1; *word; word = strchr(word, ' ') + 1) {
        for (const char *phrase = phrases; *phrase; phrase += strspn(phrase, ", ")) {
            size_t length = strcspn(phrase, ",");
            const char *end = after_phrase(word, phrase, length);
            if (end && (!is_last || !end[1]))
                return true;
            phrase += length;
        }
        if (is_first)
            break;
    }
    return false;
}

bool words_include(const char *name, const char *phrases)
{
    return name && find(name, phrases, false, false);
}

bool words_end_with(const char *name, const char *phrases)
{
    return name && find(name, phrases, false, true);
}

bool words_are(const char *name, const char *phrases)
{
    return name && find(name, phrases, true, true);
}

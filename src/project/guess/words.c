#include "project/guess/words.h"

#include <glib.h>
#include <string.h>

/* In lower case, with a space before and after each word. `words` needs room for twice the name's
 * length, and three more bytes. */
static void split_into_words(const char *name, char *words)
{
    char *end = words;
    *end++ = ' ';
    for (const char *c = name; *c; c++) {
        bool is_letter = g_ascii_isalpha(*c) || (unsigned char)*c >= 0x80;
        bool is_camel_case_break = c > name && g_ascii_isupper(*c) && g_ascii_islower(c[-1]);
        if ((!is_letter || is_camel_case_break) && end[-1] != ' ')
            *end++ = ' ';
        if (is_letter)
            *end++ = g_ascii_tolower(*c);
    }
    if (end[-1] != ' ')
        *end++ = ' ';
    *end = '\0';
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

/* The next phrase in a list that begins with the letter, or NULL. */
static const char *phrase_beginning(const char *phrases, const char *from, char letter)
{
    const char *at = strchr(from, letter);
    while (at && at > phrases && !(at - phrases >= 2 && at[-1] == ' ' && at[-2] == ','))
        at = strchr(at + 1, letter);
    return at;
}

static bool find(const char *name, const char *phrases, bool is_first, bool is_last)
{
    char small[128];
    size_t size = 2 * strlen(name) + 3;
    g_autofree char *large = size > sizeof small ? g_malloc(size) : NULL;
    char *words = large ? large : small;
    split_into_words(name, words);
    for (const char *word = words + 1; *word; word = strchr(word, ' ') + 1) {
        for (const char *phrase = phrases; (phrase = phrase_beginning(phrases, phrase, *word));
             phrase++) {
            const char *end = after_phrase(word, phrase, strcspn(phrase, ","));
            if (end && (!is_last || !end[1]))
                return true;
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

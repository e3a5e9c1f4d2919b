#include "project/guess/words.h"

#include <glib.h>
#include <string.h>

/* What designers run together, as in "movingplatform". A word is split only if both its halves are
 * here, so "wallpaper" is no wall. Keep them in alphabetical order. */
static const char PARTS[][16] = {
    "acid",         "area",      "block",     "boss",    "bounce",    "box",      "breakable",
    "camera",       "coin",      "collision", "crate",   "crumbling", "deadly",   "death",
    "destructible", "door",      "enemy",     "exit",    "fake",      "falling",  "floor",
    "gate",         "gem",       "gold",      "ground",  "hazard",    "health",   "hero",
    "hidden",       "invisible", "item",      "key",     "kill",      "killing",  "ladder",
    "lava",         "layer",     "level",     "lift",    "locked",    "map",      "monster",
    "movable",      "moving",    "next",      "object",  "pad",       "pickup",   "pit",
    "plane",        "platform",  "player",    "point",   "portal",    "pushable", "rope",
    "secret",       "solid",     "spawn",     "spike",   "spring",    "start",    "target",
    "teleport",     "tile",      "trap",      "trigger", "wall",      "warp",     "zone"};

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

/* The space after the phrase, if the text begins with it. The text may lack the phrase's spaces. */
static const char *after_phrase(const char *text, const char *phrase)
{
    for (; *phrase && *phrase != ',' && *phrase != '*'; phrase++) {
        if (*text == *phrase)
            text++;
        else if (*phrase != ' ')
            return NULL;
    }
    text += *phrase == '*' ? strcspn(text, " ") : *text == 's';
    return *text == ' ' ? text : NULL;
}

/* The next phrase in a list that begins with the letter, or NULL. */
static const char *phrase_beginning(const char *phrases, const char *from, char letter)
{
    const char *at = strchr(from, letter);
    while (at && at > phrases && !(at - phrases >= 2 && at[-1] == ' ' && at[-2] == ','))
        at = strchr(at + 1, letter);
    return at;
}

/* The space after the first of the phrases that the text begins with, or NULL. If `is_last`, no
 * word may follow it. */
static const char *after_any(const char *text, const char *phrases, bool is_last)
{
    for (const char *phrase = phrases; (phrase = phrase_beginning(phrases, phrase, *text));
         phrase++) {
        const char *end = after_phrase(text, phrase);
        if (end && (!is_last || !end[1]))
            return end;
    }
    return NULL;
}

static bool find_in_words(const char *words, const char *phrases, bool is_first, bool is_last)
{
    for (const char *word = words + 1; *word; word = strchr(word, ' ') + 1) {
        if (after_any(word, phrases, is_last))
            return true;
        if (is_first)
            break;
    }
    return false;
}

static bool is_part(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS) && PARTS[i][0] <= word[0]; i++)
        if (PARTS[i][0] == word[0] && after_phrase(word, PARTS[i]))
            return true;
    return false;
}

/* Where the second half begins, if the word is two of PARTS run together; or NULL. */
static char *second_part(char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS) && PARTS[i][0] <= word[0]; i++) {
        if (PARTS[i][0] != word[0] || PARTS[i][1] != word[1])
            continue;
        size_t length = strlen(PARTS[i]);
        if (strncmp(word, PARTS[i], length) == 0 && is_part(word + length))
            return word + length;
    }
    return NULL;
}

/* Returns whether there were any. Only a short name is tried, since each split moves its end. */
static bool split_compounds(char *words)
{
    enum { LONGEST = 200 };
    if (strlen(words) > LONGEST)
        return false;
    bool has_any = false;
    for (char *word = words + 1; *word; word = strchr(word, ' ') + 1) {
        char *second = second_part(word);
        if (!second)
            continue;
        memmove(second + 1, second, strlen(second) + 1);
        *second = ' ';
        has_any = true;
    }
    return has_any;
}

static bool find(const char *name, const char *phrases, bool is_first, bool is_last)
{
    char small[128];
    size_t size = 2 * strlen(name) + 3;
    g_autofree char *large = size > sizeof small ? g_malloc(size) : NULL;
    char *words = large ? large : small;
    split_into_words(name, words);
    return find_in_words(words, phrases, is_first, is_last) ||
           (split_compounds(words) && find_in_words(words, phrases, is_first, is_last));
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

#include "project/guess/guess.h"

#include <string.h>

#include "document/xml.h"
#include "load/settings.h"

static void guess_free(void *data)
{
    Guess *guess = data;
    g_free(guess->attributes);
    g_free(guess->why);
    g_ptr_array_unref(guess->included);
    g_ptr_array_unref(guess->excluded);
    g_free(guess);
}

GPtrArray *guesses_create(void)
{
    return g_ptr_array_new_with_free_func(guess_free);
}

void guess_list_name(GPtrArray *names, Name name)
{
    if (name && !g_ptr_array_find(names, name, NULL))
        g_ptr_array_add(names, (void *)name);
}

/* Where the user names the walls, nothing else stops the walker either. */
bool guess_is_overruled(const char *kind, const char *stated)
{
    return g_str_equal(kind, stated) ||
           (g_strv_contains((const char *[]){"walls", "floor", NULL}, stated) &&
            g_strv_contains((const char *[]){"walls", "floor", "one-way", NULL}, kind));
}

Name guess_first_name(const Guess *guess)
{
    return guess->included->len > 0 ? guess->included->pdata[0] : NULL;
}

Guess *guesses_find(const GPtrArray *guesses, const char *kind, const char *attributes, Name name)
{
    for (guint i = 0; i < guesses->len; i++) {
        Guess *known = guesses->pdata[i];
        if (guess_first_name(known) == name && strcmp(known->kind, kind) == 0 &&
            strcmp(known->attributes, attributes) == 0)
            return known;
    }
    return NULL;
}

Guess *guesses_add(GPtrArray *guesses, const char *kind, const char *attributes, Name name,
                   const char *why)
{
    Guess *known = guesses_find(guesses, kind, attributes, name);
    if (known)
        return known;
    Guess guess = {kind, g_strdup(attributes), g_ptr_array_new(), g_ptr_array_new(), g_strdup(why)};
    guess_list_name(guess.included, name);
    g_ptr_array_add(guesses, g_memdup2(&guess, sizeof guess));
    return guesses->pdata[guesses->len - 1];
}

bool guess_can_write(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return false;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (g_ascii_iscntrl(*at) || g_utf8_get_char(at) == 0xfffe || g_utf8_get_char(at) == 0xffff)
            return false;
    return true;
}

/* Single quotes are left as they are, since a person is to read it. Tabs and line ends are escaped,
 * or they would be read back as spaces. */
void guess_append_attribute(GString *xml, const char *name, const char *value)
{
    g_autofree char *escaped = g_markup_escape_text(value, -1);
    g_autoptr(GString) text = g_string_new(escaped);
    g_string_replace(text, "&apos;", "'", 0);
    g_string_replace(text, "\t", "&#9;", 0);
    g_string_replace(text, "\n", "&#10;", 0);
    g_string_replace(text, "\r", "&#13;", 0);
    g_string_append_printf(xml, " %s=\"%s\"", name, text->str);
}

void guess_write(const Guess *guess, GString *xml)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < guess->included->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                               (const char *)guess->included->pdata[i]);
    for (guint i = 0; i < guess->excluded->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : " but not ",
                               (const char *)guess->excluded->pdata[i]);
    g_string_append_printf(xml, "<%s", guess->kind);
    if (names->len > 0)
        guess_append_attribute(xml, "of", names->str);
    g_string_append_printf(xml, "%s/>", guess->attributes);
}

Document *guesses_to_document(const GPtrArray *guesses)
{
    g_autoptr(GString) xml = g_string_new("<project>");
    for (guint i = 0; i < guesses->len; i++)
        guess_write(guesses->pdata[i], xml);
    g_string_append(xml, "</project>");
    g_autoptr(GBytes) content = g_bytes_new_static(xml->str, xml->len);
    return xml_parse(content, GUESSED_FILE);
}

/* The caller frees it. NULL if XML or a list of names cannot hold it. */
static char *in_quotes_if_needed(const char *text)
{
    if (!guess_can_write(text) || (strchr(text, '\'') && strchr(text, '"')))
        return NULL;
    if (*text && !strpbrk(text, " ,=:'\"") && strcmp(text, "but") != 0)
        return g_strdup(text);
    return g_strdup_printf(strchr(text, '\'') ? "\"%s\"" : "'%s'", text);
}

Name guess_spell_name(const char *name)
{
    bool is_reserved = name == NAME_SELF || name == NAME_OTHER || name == NAME_POINTER;
    g_autofree char *spelt = name && *name && !is_reserved ? in_quotes_if_needed(name) : NULL;
    return name_intern(spelt);
}

Name guess_spell_property(const Property *property)
{
    enum { LONGEST_VALUE = 40 };
    Name key = strlen(property->value) <= LONGEST_VALUE ? guess_spell_name(property->name) : NULL;
    g_autofree char *value = key ? in_quotes_if_needed(property->value) : NULL;
    g_autofree char *both = value ? g_strconcat(key, "=", value, NULL) : NULL;
    return name_intern(both);
}

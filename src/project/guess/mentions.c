#include "project/guess/mentions.h"

#include <string.h>

#include "project/links.h"

static const char *separators_of(Form form)
{
    return form == FORM_FIRST_PHRASE ? LINK_PUNCTUATION : LINK_SEPARATORS;
}

guint form_part(Form form)
{
    if (form == FORM_FIRST_PHRASE)
        return 1;
    return form >= FORM_FIRST_WORD ? form - FORM_FIRST_WORD + 1 : 0;
}

char **split_into_parts(const char *text, Form form)
{
    const char *separators = separators_of(form);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    for (const char *at = text; *(at += strspn(at, separators)); at += strcspn(at, separators)) {
        g_autofree char *part = g_strndup(at, strcspn(at, separators));
        g_strv_builder_add(parts, part);
    }
    return g_strv_builder_end(parts);
}

char *mention_target(const Mention *mention, Form form, const Catalogue *catalogue)
{
    const char *rest = NULL;
    if (form == FORM_WHOLE)
        return g_strdup(mention->value);
    if (form == FORM_FILE_IN_TEXT)
        return links_file_in_text(catalogue, mention->value, &rest);
    if (!strpbrk(mention->value, separators_of(form)))
        return NULL;
    g_auto(GStrv) parts = split_into_parts(mention->value, form);
    return g_strv_length(parts) >= form_part(form) ? g_strdup(parts[form_part(form) - 1]) : NULL;
}

const char *mention_resolve(const Mention *mention, const char *target, Name named_by,
                            const Catalogue *catalogue, const Node **level)
{
    *level = links_level_named(mention->scene, target, named_by);
    return *level ? mention->scene->map_path
                  : catalogue_find(catalogue, mention->node->place.file, target, named_by);
}

static const char *text_to_cut(const Convention *convention, guint door)
{
    const char *text = g_array_index(convention->doors, Mention, door).value;
    return convention->form == FORM_FILE_IN_TEXT ? strchr(text, '.') : text;
}

char *spell_part(const Convention *convention, const char *variable, int number)
{
    g_autoptr(GString) used = g_string_new(NULL);
    for (const char *separator = separators_of(convention->form); *separator; separator++)
        for (guint i = 0; i < convention->doors->len && !strchr(used->str, *separator); i++)
            if (strchr(text_to_cut(convention, i), *separator))
                g_string_append_c(used, *separator);
    bool needs_no_list =
        convention->form != FORM_FIRST_PHRASE && !used->str[strspn(used->str, " ,")];
    if (needs_no_list)
        return g_strdup_printf("part(%s, %d)", variable, number);
    const char *quote = strchr(used->str, '\'') ? "\"" : "'";
    g_string_replace(used, quote, "", 0); /* a formula's text cannot hold both kinds */
    return g_strdup_printf("part(%s, %d, %s%s%s)", variable, number, quote, used->str, quote);
}

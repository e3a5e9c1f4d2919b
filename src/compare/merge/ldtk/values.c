/* Reads the values of LDtk's files that are more than one number or one name. */
#include <string.h>

#include "base/text.h"
#include "compare/merge/ldtk/ldtk.h"

const char *ldtk_text(const Piece *owner, const char *name, const char *fallback)
{
    const Piece *value = piece_child(owner, name);
    return value && value->value ? value->text : fallback;
}

Vec ldtk_pair(const Piece *owner, const char *name)
{
    const char *list = piece_value(owner, name);
    const char *comma = list ? strchr(list, ',') : NULL;
    return comma
               ? (Vec){g_ascii_strtod(list + (*list == '['), NULL), g_ascii_strtod(comma + 1, NULL)}
               : (Vec){0, 0};
}

const Piece *ldtk_parameter(const Piece *wrapper)
{
    Piece **parameters = pieces_start(piece_children(piece_child(wrapper, "params")));
    return parameters && parameters[0]->value ? parameters[0] : NULL;
}

bool ldtk_is_at_least(const Piece *project, const char *version)
{
    const char *own = piece_value(project, "jsonVersion");
    return !own || strverscmp(own, version) >= 0;
}

static void append_item(GString *words, const Piece *field, const Piece *item)
{
    const Piece *value = ldtk_parameter(item);
    const char *type = ldtk_text(field, "__type", "");
    if (!value) {
        g_string_append(words, "the default");
    } else if (words_have("\"Color\" \"Array<Color>\"", type)) {
        g_string_append_printf(words, "#%06X", (unsigned)first_number_in(value->value) & 0xffffff);
    } else {
        bool is_bare = *value->text != '"' || words_have("\"Point\" \"Array<Point>\"", type);
        g_autofree char *printable = text_printable(value->value);
        g_string_append_printf(words, is_bare ? "%s" : "\"%s\"", printable);
    }
}

void ldtk_field_in_words(GString *words, const Piece *field)
{
    const Piece *items = piece_child(field, "realEditorValues");
    bool is_list = g_str_has_prefix(ldtk_text(field, "__type", ""), "\"Array<");
    g_string_append(words, is_list ? "[" : "");
    size_t start = words->len;
    FOR_EACH_PIECE(item, items)
        append_item(g_string_append(words, words->len > start ? ", " : ""), field, item);
    if (is_list)
        g_string_append_c(words, ']');
    else if (words->len == start)
        append_item(words, field, NULL);
}

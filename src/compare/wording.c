#include "compare/wording.h"

#include <string.h>

static void append_quoted(GString *text, const char *value)
{
    g_string_append_c(text, '"');
    for (; *value; value++) {
        if (*value == '"' || *value == '\\' || *value == '\n')
            g_string_append_c(text, '\\');
        g_string_append_c(text, *value == '\n' ? 'n' : *value);
    }
    g_string_append_c(text, '"');
}

static bool is_plain(const char *value)
{
    for (const char *c = value; *c; c++)
        if (!g_ascii_isalnum(*c) && !strchr("#,-./:_", *c))
            return false;
    return *value && strcmp(value, "none") != 0;
}

char *word_value(const char *value)
{
    if (!value || is_plain(value))
        return g_strdup(value ? value : "none");
    GString *text = g_string_new(NULL);
    append_quoted(text, value);
    return g_string_free(text, FALSE);
}

/* Its children but for the optional ones, which always come last. */
static guint count_parts(const Item *item)
{
    guint count = item->children->len;
    while (count > 0 && item_child(item, count - 1)->traits & ITEM_OPTIONAL)
        count--;
    return count;
}

const char *word_class(const Item *item)
{
    const Fact *class = item->parent && !item->name ? item_find_fact(item, "class") : NULL;
    return class && *class->value ? class->value : NULL;
}

static void append_name(GString *text, const Item *item)
{
    enum { SHORT_ID = 8 }; /* of LDtk's, which are UUIDs */
    g_string_append(text, item->kind);
    if (item->name) {
        g_string_append_c(text, ' ');
        append_quoted(text, item->name);
    }
    if (item->id && (item->traits & ITEM_ID_MATTERS || !item->name))
        g_string_append_printf(text, " #%.*s", strchr(item->id, '-') ? SHORT_ID : G_MAXINT,
                               item->id);
    else if (!item->name && item->traits & ITEM_ORDERED && count_parts(item->parent) != 1)
        g_string_append_printf(text, " (line %d)", item->place.line);
    if (word_class(item)) {
        g_autofree char *class = word_value(word_class(item));
        g_string_append_printf(text, " (class %s)", class);
    }
}

char *word_name(const Item *item)
{
    GString *text = g_string_new(NULL);
    append_name(text, item);
    return g_string_free(text, FALSE);
}

static void append_path(GString *text, const Item *item)
{
    if (item->parent && item->parent->parent) {
        append_path(text, item->parent);
        g_string_append(text, " > ");
    }
    append_name(text, item);
}

char *word_path(const Item *item)
{
    GString *text = g_string_new(NULL);
    append_path(text, item);
    return g_string_free(text, FALSE);
}

char *word_fact(const Fact *fact)
{
    if (!fact || !fact->tileset)
        return g_strdup(fact ? fact->value : "empty");
    return g_strconcat(fact->tileset->name ? fact->tileset->name : "", ":", fact->value, NULL);
}

char *word_tile(const Fact *tile)
{
    if (!tile || !tile->label)
        return word_fact(tile);
    g_autofree char *label = word_value(tile->label);
    return g_strdup_printf("%s (%s)", tile->value, label);
}

char *word_content(const Fact *fact)
{
    if (!fact->checksum || fact->checksum == fact->file)
        return g_strdup_printf("%s (%s)", fact->value, fact->checksum ? "unreadable" : "missing");
    return g_strdup_printf("%s (SHA-1 %.8s)", fact->value, fact->checksum);
}

static const char *comma(const GString *text)
{
    return text->len ? ", " : "";
}

char *word_summary(const Item *item)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < item->facts.len; i++) {
        const Fact *fact = item_fact(item, i);
        if (fact->is_default)
            continue;
        g_autofree char *value = word_fact(fact);
        g_autofree char *shown = word_value(value);
        g_string_append_printf(text, "%s%s %s", comma(text), fact->name, shown);
    }
    size_t cells = item->cell_count;
    if (item->grid)
        g_string_append_printf(text, "%s%zu cell%s", comma(text), cells, cells == 1 ? "" : "s");
    guint parts = item->traits & ITEM_BULKY ? count_parts(item_content(item)) : 0;
    if (parts)
        g_string_append_printf(text, "%s%u part%s", comma(text), parts, parts == 1 ? "" : "s");
    return g_string_free(text, FALSE);
}

static char *word_detail_value(const Item *item)
{
    const Fact *value = item_find_fact(item, "value");
    if (value)
        return word_value(value->value);
    g_autofree char *own = word_summary(item);
    g_autoptr(GString) text = g_string_new(own);
    for (guint i = 0; i < item->children->len; i++) {
        const Item *child = item_child(item, i);
        if (child->traits & ITEM_DERIVED)
            continue;
        g_autofree char *part = child->name ? word_detail(child) : word_detail_value(child);
        if (!*own && item->children->len == 1 && !child->name)
            return g_steal_pointer(&part);
        g_string_append_printf(text, "%s%s", comma(text), part);
    }
    return text->len ? g_strdup_printf("(%s)", text->str) : word_value(NULL);
}

char *word_detail(const Item *item)
{
    g_autofree char *name = word_value(item->name ? item->name : item->kind);
    g_autofree char *value = word_detail_value(item);
    return g_strdup_printf("%s = %s", name, value);
}

char *word_count(size_t count, const char *noun)
{
    if (count == 1 || g_str_has_suffix(noun, "s")) /* some kinds have the name of LDtk's list */
        return g_strdup_printf("%zu %s", count, noun);
    int stem = (int)strlen(noun) - g_str_has_suffix(noun, "ty");
    return g_strdup_printf("%zu %.*s%s", count, stem, noun, noun[stem] ? "ies" : "s");
}

/* The classes and enums of a Tiled project, which give a map defaults and colours. */
#include "compare/describe/describer.h"
#include "load/tiled/reader.h"

/* Adds a list such as an enum's values. Only the raw JSON has these, not the respelt element. */
static void add_words(Item *item, const Element *list)
{
    g_autoptr(GString) words = g_string_new(NULL);
    FOR_EACH_CHILD(entry, list) {
        const char *word = element_value(entry, "value");
        g_string_append_printf(words, "%s%s", words->len ? ", " : "", word ? word : "");
    }
    item_add_fact(item, list->name, words->str);
}

static void fill_type(Describer *describer, Item *item, const Element *type)
{
    describe_tiled_attributes(item, type, NULL, WORDS("id", "name"));
    describe_tiled_properties(describer, item, type, NULL);
    FOR_EACH_CHILD(list, type->json)
        if (element_is(list, "values") || element_is(list, "useAs"))
            add_words(item, list);
}

void describe_tiled_project(Describer *describer, Item *item, const Element *root)
{
    FOR_EACH_CHILD(type, root) {
        const char *name = element_value(type, "name");
        if (type->json)
            fill_type(describer, item_create(item, "type", name, ITEM_RENAMABLE, type->place),
                      type);
    }
}

void describe_gather_types(const Item *item, GHashTable *seen, GPtrArray *names)
{
    for (guint i = 0; i < item->facts.len; i++) {
        const Fact *fact = item_fact(item, i);
        if (!fact->is_default && g_strv_contains(WORDS("class", "propertytype"), fact->name) &&
            *fact->value && g_hash_table_add(seen, (void *)fact->value))
            g_ptr_array_add(names, (void *)fact->value);
    }
    for (guint i = 0; i < item->children->len; i++)
        describe_gather_types(item_child(item, i), seen, names);
}

/* They are optional, since a copy of a map in another folder has no project. */
void describe_tiled_types(Describer *describer, Item *item, const Element *root,
                          const GPtrArray *more)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < more->len; i++)
        if (g_hash_table_add(seen, more->pdata[i]))
            g_ptr_array_add(names, more->pdata[i]);
    describe_gather_types(item, seen, names);
    const Element *project =
        names->len > 0 ? tiled_find_project(describer->loader, root->place.file) : NULL;
    if (!project)
        return;

    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_CHILD(type, project) {
        const char *name = element_value(type, "name");
        if (name && type->json && !g_hash_table_contains(types, name))
            g_hash_table_insert(types, (void *)name, (void *)type);
    }
    for (guint i = 0; i < names->len; i++) { /* `names` grows as types name others */
        const Element *type = g_hash_table_lookup(types, names->pdata[i]);
        Item *used = item_create(item, "type", names->pdata[i], ITEM_OPTIONAL,
                                 (type ? type : project)->place);
        if (type)
            fill_type(describer, used, type);
        describe_gather_types(used, seen, names);
    }
}

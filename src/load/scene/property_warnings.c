/* Warnings about custom properties that look misspelt. A property may be meant for the user's own
 * engine. So one is suspect only if the scene never names it, and it is nearly a name that the
 * scene does use for that object. */
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "load/scene/reader.h"

/* So that a scene of very many names does not take quadratic time. */
enum { MOST_READS = 256 };

/* A new set of every name that the scene uses. */
static GHashTable *names_in_use(const SceneReader *reader)
{
    GHashTable *used = g_hash_table_new(NULL, NULL);
    g_hash_table_add(used, (void *)NAME_SOLID);
    for (guint i = 0; i < reader->references->len; i++)
        g_hash_table_add(used, (void *)g_array_index(reader->references, NameUse, i).name);
    for (guint i = 0; i < reader->scene->selectors->len; i++)
        g_hash_table_add(used,
                         (void *)((const Selector *)reader->scene->selectors->pdata[i])->subject);
    return used;
}

void warn_of_stray_properties(SceneReader *reader)
{
    g_autoptr(GHashTable) used = names_in_use(reader);
    for (guint i = 0; i < reader->stray_properties->len; i++) {
        StrayProperty stray = g_array_index(reader->stray_properties, StrayProperty, i);
        Name name = stray.property->name;
        g_autofree char *hint =
            g_hash_table_contains(used, name) ? NULL : suggest_setting(stray.template, name, true);
        if (hint && *hint)
            faults_warning(reader->faults, FAULT_UNKNOWN_NAME, stray.property->place,
                           "the template \"%s\" has no variable or field \"%s\"%s",
                           stray.template->template, name, hint);
    }
}

typedef struct {
    const SceneReader *reader;
    GHashTable *used;
    GPtrArray *reads;       /* of NameUse: where formulas read a property */
    GHashTable *near_reads; /* for each property's name, a GPtrArray of the reads that it is near */
} PropertySearch;

/* "loot" of "loot.0", which is an item of a list. */
static Name outer_name(Name name)
{
    g_autofree char *outer = g_strndup(name, strcspn(name, "."));
    return name_intern(outer);
}

static bool is_plural_of(const char *plural, const char *singular)
{
    return g_str_has_prefix(plural, singular) && g_str_equal(plural + strlen(singular), "s");
}

static bool is_nearly(const char *name, const char *wanted)
{
    return misspelling_of(name, wanted) || g_ascii_strcasecmp(name, wanted) == 0 ||
           is_plural_of(name, wanted) || is_plural_of(wanted, name);
}

static const GPtrArray *reads_near(const PropertySearch *search, Name property)
{
    GPtrArray *near = g_hash_table_lookup(search->near_reads, property);
    if (near)
        return near;
    near = g_ptr_array_new();
    g_hash_table_insert(search->near_reads, (void *)property, near);
    Name outer = outer_name(property);
    if (!outer || g_hash_table_contains(search->used, property) ||
        g_hash_table_contains(search->used, outer))
        return near;
    for (guint i = 0; i < search->reads->len; i++) {
        const NameUse *read = search->reads->pdata[i];
        Name wanted = outer_name(read->name);
        if (wanted && wanted != outer && is_nearly(outer, wanted))
            g_ptr_array_add(near, (void *)read);
    }
    return near;
}

static bool is_one_of(const Node *node, const Name *names)
{
    return node_answers_to_any(node, names) || node_collides_as(node, names);
}

static bool may_read(const NameUse *read, const Node *node)
{
    if (read->holder != NAME_SELF && read->holder != NAME_OTHER)
        return node_answers_to(node, read->holder);
    if (read->holder_names && !names_contain(read->holder_names, NAME_SELF))
        return is_one_of(node, read->holder_names);
    return read->owner &&
           (node == read->owner || (node->template && node->template == read->owner->template));
}

static bool has_member(const Node *node, Name name)
{
    size_t length = strcspn(name, ".");
    for (guint i = 0; i < node->properties->len; i++) {
        Name own = g_array_index(node->properties, Property, i).name;
        if (own && strncmp(own, name, length) == 0 && (!own[length] || own[length] == '.'))
            return true;
    }
    return node_find_variable(node, name) != NULL;
}

static void search_node(Node *node, void *context)
{
    const PropertySearch *search = context;
    for (guint i = 0; node->properties && i < node->properties->len; i++) {
        const Property *property = &g_array_index(node->properties, Property, i);
        const GPtrArray *near = property->name ? reads_near(search, property->name) : NULL;
        for (guint each = 0; near && each < near->len; each++) {
            const NameUse *read = near->pdata[each];
            if (!may_read(read, node) || has_member(node, read->name))
                continue;
            g_autofree char *written = text_quoted(property->name);
            g_autofree char *wanted = text_quoted(read->name);
            faults_warn_once(search->reader->faults, FAULT_MISSPELT_NAME, property->place,
                             "this property is named %s, but %s:%d reads %s", written,
                             read->place.file, read->place.line, wanted);
            return;
        }
    }
}

void warn_of_misspelt_properties(SceneReader *reader)
{
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    for (guint i = 0; i < reader->references->len && reads->len < MOST_READS; i++) {
        NameUse *use = &g_array_index(reader->references, NameUse, i);
        if (use->kind == REFER_TO_MEMBER && query_named(use->name) == QUERY_NONE &&
            !strpbrk(use->name, "*="))
            g_ptr_array_add(reads, use);
    }
    if (reads->len == 0)
        return;
    g_autoptr(GHashTable) used = names_in_use(reader);
    g_autoptr(GHashTable) near_reads =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    node_visit(reader->scene->written, search_node,
               &(PropertySearch){reader, used, reads, near_reads});
}

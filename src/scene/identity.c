#include "scene/identity.h"

#include <string.h>

typedef struct {
    Scene *scene;
    const char *scope;
    GHashTable *occurrences;
} Identifier;

/* Takes the stem. A long one is hashed, or every node would repeat the names of all above it. */
static char *shortened(char *stem)
{
    enum { LONGEST_STEM = 200 };
    if (strlen(stem) <= LONGEST_STEM)
        return stem;
    g_autofree char *whole = stem;
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, whole, -1);
}

/* Returns "stem#N" for the Nth use of that stem. Takes ownership of `stem`. */
static const char *add_occurrence(Identifier *identifier, char *stem)
{
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(identifier->occurrences, stem)) + 1;
    g_autofree char *identity = count == 1 ? g_strconcat(stem, "#1", NULL) /* which is quicker */
                                           : g_strdup_printf("%s#%u", stem, count);
    g_hash_table_replace(identifier->occurrences, stem, GUINT_TO_POINTER(count));
    return scene_string(identifier->scene, identity);
}

bool identity_is_scope(const Node *node)
{
    return node->template || (node->kind == NODE_MAP && node->map->is_part_of_world);
}

/* The editor's id is preferred, as it survives a rename. */
char *identity_stem_of_node(const Node *node, const char *parent, const char *instance)
{
    const char *file = node->qualifier ? node->qualifier : "";
    if (node->editor_id)
        return shortened(g_strdup_printf("%s:%s:%c%u", instance, file,
                                         node_is_object(node) ? '@' : '=', node->editor_id));
    if (node->id && node->parent) /* a template is known by its name alone */
        return shortened(g_strconcat(instance, ":", file, ":", node->id, NULL));
    return shortened(g_strconcat(
        parent, "/", node->template ? node->template : node_kind_name(node->kind), NULL));
}

char *identity_stem_of_rule(const Node *owner, const Rule *rule)
{
    return shortened(g_strdup_printf("%s!%u", owner->identity, rule->trigger));
}

static void identify(Identifier *identifier, Node *node, const char *instance)
{
    const char *parent = node->parent ? node->parent->identity : identifier->scope;
    node->identity = add_occurrence(identifier, identity_stem_of_node(node, parent, instance));
    /* A template's instances share its rules, which take the first identity that they are given. */
    for (size_t i = 0; i < node_rule_count(node); i++) {
        Rule *rule = node->rules->pdata[i];
        if (!rule->identity)
            rule->identity = add_occurrence(identifier, identity_stem_of_rule(node, rule));
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        identify(identifier, node_child(node, i),
                 identity_is_scope(node) ? node->identity : instance);
}

void identify_nodes(Scene *scene, Node *root, const char *scope)
{
    g_autoptr(GHashTable) occurrences =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    identify(&(Identifier){scene, scope, occurrences}, root, scope);
}

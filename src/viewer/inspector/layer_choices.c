#include "viewer/inspector/layer_choices.h"

static GHashTable *create_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

LayerChoices *layer_choices_create(void)
{
    LayerChoices *choices = g_new0(LayerChoices, 1);
    *choices = (LayerChoices){create_set(), create_set(), NULL, create_set()};
    return choices;
}

void layer_choices_free(LayerChoices *choices)
{
    g_hash_table_unref(choices->shown);
    g_hash_table_unref(choices->hidden);
    g_hash_table_unref(choices->alone_ancestors);
    g_free(choices->alone);
    g_free(choices);
}

static void set_alone(LayerChoices *choices, const Node *layer)
{
    g_free(choices->alone);
    choices->alone = layer ? g_strdup(layer->identity) : NULL;
    g_hash_table_remove_all(choices->alone_ancestors);
    for (const Node *above = layer ? layer->parent : NULL; above; above = above->parent)
        if (above->parent || !choices->always_shows_walker)
            g_hash_table_add(choices->alone_ancestors, g_strdup(above->identity));
}

void layer_choices_reset(LayerChoices *choices)
{
    g_hash_table_remove_all(choices->shown);
    g_hash_table_remove_all(choices->hidden);
    set_alone(choices, NULL);
}

bool layer_choices_exist(const LayerChoices *choices)
{
    return choices->alone || g_hash_table_size(choices->shown) > 0 ||
           g_hash_table_size(choices->hidden) > 0;
}

bool layer_choices_is_alone(const LayerChoices *choices, const Node *layer)
{
    return choices->alone && g_strcmp0(choices->alone, layer->identity) == 0;
}

static const Node *find_alone(const LayerChoices *choices, const Node *node)
{
    if (layer_choices_is_alone(choices, node))
        return node;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = find_alone(choices, node_child(node, i));
    return found;
}

void layer_choices_follow(LayerChoices *choices, const Scene *scene)
{
    choices->always_shows_walker = scene->level != NULL;
    set_alone(choices, choices->alone ? find_alone(choices, scene->root) : NULL);
}

void layer_choices_move(LayerChoices *choices, const Node *old, const Node *fresh)
{
    if (old->kind != fresh->kind || old->id != fresh->id)
        return;
    if (g_hash_table_remove(choices->shown, old->identity))
        g_hash_table_add(choices->shown, g_strdup(fresh->identity));
    if (g_hash_table_remove(choices->hidden, old->identity))
        g_hash_table_add(choices->hidden, g_strdup(fresh->identity));
    if (layer_choices_is_alone(choices, old))
        set_alone(choices, fresh);
    for (size_t i = 0; i < MIN(node_child_count(old), node_child_count(fresh)); i++)
        layer_choices_move(choices, node_child(old, i), node_child(fresh, i));
}

static bool contains(GHashTable *set, const Node *node)
{
    return node && node->identity && g_hash_table_contains(set, node->identity);
}

static double own_opacity(const Node *node)
{
    return node->now.visible ? node->now.opacity : 0;
}

static double opacity_of(const void *opacity_context, const Node *node)
{
    const LayerChoices *choices = opacity_context;
    /* Some projects hide a layer by making it clear. */
    double when_shown = node->now.opacity > 0 ? node->now.opacity : 1;
    if (layer_choices_is_alone(choices, node) || contains(choices->alone_ancestors, node))
        return when_shown;
    if (contains(choices->alone_ancestors, node->parent) || contains(choices->hidden, node))
        return 0;
    return contains(choices->shown, node) ? when_shown : own_opacity(node);
}

bool layer_choices_show(const LayerChoices *choices, const Node *layer)
{
    return !layer || (opacity_of(choices, layer) > 0 && layer_choices_show(choices, layer->parent));
}

/* A choice that agrees with the scene is not kept, so that the next save can change the layer. */
static void choose(LayerChoices *choices, const Node *layer, bool shows)
{
    g_hash_table_remove(choices->shown, layer->identity);
    g_hash_table_remove(choices->hidden, layer->identity);
    if (shows != (own_opacity(layer) > 0))
        g_hash_table_add(shows ? choices->shown : choices->hidden, g_strdup(layer->identity));
}

void layer_choices_toggle(LayerChoices *choices, const Node *layer)
{
    bool shows = !layer_choices_show(choices, layer);
    set_alone(choices, NULL);
    choose(choices, layer, shows);
    for (const Node *above = layer->parent; shows && above; above = above->parent)
        choose(choices, above, true);
}

void layer_choices_single_out(LayerChoices *choices, const Node *layer)
{
    set_alone(choices, layer_choices_is_alone(choices, layer) ? NULL : layer);
}

void layer_choices_apply(const LayerChoices *choices, View *view)
{
    view->opacity_of = layer_choices_exist(choices) ? opacity_of : NULL;
    view->opacity_context = choices;
}

#include "viewer/inspector/layer_choices.h"

#include "viewer/inspector/world_levels.h"

/* Of a world's levels and all that holds them. No identity starts like this. */
#define WORLD_KEY "\n"

static GHashTable *create_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

LayerChoices *layer_choices_create(void)
{
    LayerChoices *choices = g_new0(LayerChoices, 1);
    *choices = (LayerChoices){create_set(),
                              create_set(),
                              NULL,
                              create_set(),
                              .shared_keys = create_set(),
                              .mixed = g_hash_table_new(NULL, NULL)};
    return choices;
}

void layer_choices_free(LayerChoices *choices)
{
    g_hash_table_unref(choices->shown);
    g_hash_table_unref(choices->hidden);
    g_hash_table_unref(choices->alone_ancestors);
    g_hash_table_unref(choices->shared_keys);
    g_hash_table_unref(choices->mixed);
    g_free(choices->alone);
    g_free(choices);
}

const char *layer_choices_key(const LayerChoices *choices, const Node *layer)
{
    bool may_share = layer->identity && g_hash_table_size(choices->shared_keys) > 0;
    const char *shared =
        may_share ? g_hash_table_lookup(choices->shared_keys, layer->identity) : NULL;
    return shared ? shared : layer->identity;
}

static void set_alone(LayerChoices *choices, const Node *layer)
{
    g_free(choices->alone);
    choices->alone = layer ? g_strdup(layer_choices_key(choices, layer)) : NULL;
    g_hash_table_remove_all(choices->alone_ancestors);
    for (const Node *above = layer ? layer->parent : NULL; above; above = above->parent)
        if (above->parent || !choices->always_shows_walker)
            g_hash_table_add(choices->alone_ancestors, g_strdup(layer_choices_key(choices, above)));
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
    return choices->alone && g_strcmp0(choices->alone, layer_choices_key(choices, layer)) == 0;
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

static double own_opacity(const Node *node)
{
    return node->now.visible ? node->now.opacity : 0;
}

/* `visibilities` holds whether the last layer of each key was visible. */
static void share_layers(LayerChoices *choices, GHashTable *visibilities, const Node *parent,
                         const char *parent_key)
{
    for (size_t i = 0; i < node_child_count(parent); i++) {
        const Node *layer = node_child(parent, i);
        if (!layer->identity || node_is_object(layer) ||
            (thing_is_part(layer) && layer->now.visible))
            continue;
        g_autofree char *path = g_strconcat(parent_key, "\n", layer->id, NULL);
        void *key = (void *)g_intern_string(path);
        void *is_visible = GINT_TO_POINTER(own_opacity(layer) > 0);
        void *was_visible = NULL;
        if (g_hash_table_lookup_extended(visibilities, key, NULL, &was_visible) &&
            was_visible != is_visible)
            g_hash_table_add(choices->mixed, key);
        g_hash_table_insert(visibilities, key, is_visible);
        g_hash_table_insert(choices->shared_keys, g_strdup(layer->identity), key);
        share_layers(choices, visibilities, layer, key);
    }
}

static void share_keys(LayerChoices *choices, const Scene *scene)
{
    g_autoptr(GHashTable) visibilities = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) levels = world_levels_find(scene);
    g_hash_table_remove_all(choices->shared_keys);
    g_hash_table_remove_all(choices->mixed);
    for (guint i = 0; i < levels->len; i++) {
        for (const Node *above = levels->pdata[i]; above->parent; above = above->parent)
            g_hash_table_insert(choices->shared_keys, g_strdup(above->identity),
                                (void *)g_intern_static_string(WORLD_KEY));
        share_layers(choices, visibilities, levels->pdata[i], WORLD_KEY);
    }
}

void layer_choices_follow(LayerChoices *choices, const Scene *scene)
{
    share_keys(choices, scene);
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
    if (choices->alone && g_strcmp0(choices->alone, old->identity) == 0)
        set_alone(choices, fresh);
    for (size_t i = 0; i < MIN(node_child_count(old), node_child_count(fresh)); i++)
        layer_choices_move(choices, node_child(old, i), node_child(fresh, i));
}

static bool contains(const LayerChoices *choices, GHashTable *set, const Node *node)
{
    return node && node->identity && g_hash_table_contains(set, layer_choices_key(choices, node));
}

static double opacity_of(const void *opacity_context, const Node *node)
{
    const LayerChoices *choices = opacity_context;
    /* Some projects hide a layer by making it clear. */
    double when_shown = node->now.opacity > 0 ? node->now.opacity : 1;
    if (layer_choices_is_alone(choices, node) || contains(choices, choices->alone_ancestors, node))
        return when_shown;
    if (contains(choices, choices->alone_ancestors, node->parent) ||
        contains(choices, choices->hidden, node))
        return 0;
    return contains(choices, choices->shown, node) ? when_shown : own_opacity(node);
}

bool layer_choices_show(const LayerChoices *choices, const Node *layer)
{
    return !layer || (opacity_of(choices, layer) > 0 && layer_choices_show(choices, layer->parent));
}

/* A choice that agrees with the scene is not kept, so that the next save can change the layer. */
static void choose(LayerChoices *choices, const Node *layer, bool shows)
{
    const char *key = layer_choices_key(choices, layer);
    g_hash_table_remove(choices->shown, key);
    g_hash_table_remove(choices->hidden, key);
    if (shows != (own_opacity(layer) > 0) || g_hash_table_contains(choices->mixed, key))
        g_hash_table_add(shows ? choices->shown : choices->hidden, g_strdup(key));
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

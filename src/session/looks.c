#include "session/looks.h"
#include "scene/tile_traits.h"

typedef struct {
    Node *object; /* a copy, which outlives its level */
    Store *store; /* holds the art that the copy points to */
} Look;

struct Looks {
    GHashTable *by_template;
};

static void look_free(void *data)
{
    Look *look = data;
    node_free(look->object);
    store_free(look->store);
    g_free(look);
}

Looks *looks_create(void)
{
    return g_memdup2(&(Looks){g_hash_table_new_full(NULL, NULL, NULL, look_free)}, sizeof(Looks));
}

void looks_free(Looks *looks)
{
    if (looks)
        g_hash_table_unref(looks->by_template);
    g_free(looks);
}

static void note_objects(Looks *looks, const Scene *scene, const Node *node)
{
    const Node *template = node_is_object(node) ? scene_template(scene, node->template) : NULL;
    const Look *known = g_hash_table_lookup(looks->by_template, node->template);
    if (template && template->takes_object && !(known && known->store == scene->store)) {
        Look look = {node_copy(node, false), store_share(scene->store)};
        g_hash_table_insert(looks->by_template, (void *)node->template,
                            g_memdup2(&look, sizeof look));
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        note_objects(looks, scene, node_child(node, i));
}

static void take_look(Node *template, const Node *object)
{
    template->kind = object->kind;
    if (object->kind == NODE_TILE_OBJECT)
        template->tile_object = object->tile_object;
    else if (object->kind == NODE_SHAPE)
        template->shape = object->shape;
    else if (object->kind == NODE_TEXT)
        template->text = object->text;
    template->now.width = object->now.width;
    template->now.height = object->now.height;
    template->now.fill = object->now.fill;
    template->points = object->points;
    template->class_name = object->class_name;
    template->properties = object->properties;
    /* A tile that a <shape> has changed belongs to these. */
    if (!template->tile_traits)
        template->tile_traits = trait_table_ref(object->tile_traits);
    for (size_t i = 0; i < node_child_count(object); i++)
        node_add_child(template, node_copy(node_child(object, i), false));
}

void looks_apply(Looks *looks, Scene *scene)
{
    note_objects(looks, scene, scene->written);
    for (guint i = 0; i < scene->templates->len; i++) {
        Node *template = scene->templates->pdata[i];
        const Look *look = g_hash_table_lookup(looks->by_template, template->template);
        if (!look || !template->takes_object)
            continue;
        take_look(template, look->object);
        g_ptr_array_add(scene->borrowed, store_share(look->store));
    }
}

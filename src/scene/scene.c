#include "scene/scene.h"

typedef struct {
    void *thing;
    GDestroyNotify release;
} Belonging;

static void release_belonging(void *data)
{
    Belonging *belonging = data;
    belonging->release(belonging->thing);
}

Scene *scene_create(Place place)
{
    Scene *scene = g_new0(Scene, 1);
    scene->root = node_create(NODE_GROUP, place);
    scene->actors = g_ptr_array_new();
    scene->strings = g_string_chunk_new(1024);
    scene->belongings = g_array_new(FALSE, FALSE, sizeof(Belonging));
    g_array_set_clear_func(scene->belongings, release_belonging);
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    node_free(scene->root);
    g_ptr_array_unref(scene->actors);
    g_array_unref(scene->belongings);
    g_string_chunk_free(scene->strings);
    g_free(scene);
}

void *scene_own(Scene *scene, void *thing, GDestroyNotify release)
{
    Belonging belonging = {thing, release};
    g_array_append_val(scene->belongings, belonging);
    return thing;
}

const char *scene_string(Scene *scene, const char *text)
{
    return text ? g_string_chunk_insert_const(scene->strings, text) : NULL;
}

static void start_node(Node *node, void *actors)
{
    node->now = node->written;
    if (node_behaviour_count(node) > 0)
        g_ptr_array_add(actors, node);
}

void scene_start(Scene *scene)
{
    scene->age = 0;
    g_ptr_array_set_size(scene->actors, 0);
    node_visit(scene->root, start_node, scene->actors);
}

static Node *find_below(Node *node, const char *id)
{
    Node *found = g_strcmp0(node->id, id) == 0 ? node : NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = find_below(node_child(node, i), id);
    return found;
}

Node *scene_find(const Scene *scene, const char *id)
{
    return find_below(scene->root, id);
}

Size scene_size(const Scene *scene)
{
    Rect whole = rect_around(scene->bounds);
    return (Size){MAX(1, whole.width), MAX(1, whole.height)};
}

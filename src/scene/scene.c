#include "scene/scene.h"

#include "scene/identity.h"
#include "scene/selector.h"

Scene *scene_create(Place place)
{
    Scene *scene = g_new0(Scene, 1);
    scene->store = store_create();
    scene->borrowed = g_ptr_array_new_with_free_func((GDestroyNotify)store_free);
    scene->written = node_create(NODE_GROUP, place);
    scene->templates = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    scene->templates_by_name = g_hash_table_new(NULL, NULL);
    scene->added = g_hash_table_new(g_str_hash, g_str_equal);
    scene->actions = g_hash_table_new(NULL, NULL);
    scene->selectors = g_ptr_array_new_with_free_func((GDestroyNotify)selector_free);
    scene->colliders = g_ptr_array_new();
    g_ptr_array_add(scene->colliders, NULL);
    scene->music = scene_array(scene, sizeof(Playback));
    scene->play.contacts = scene_array(scene, sizeof(Contact));
    scene->play.waiting = scene_array(scene, sizeof(Waiting));
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    g_clear_pointer(&scene->root, node_free);
    node_free(scene->written);
    g_ptr_array_unref(scene->templates);
    g_hash_table_unref(scene->templates_by_name);
    g_ptr_array_unref(scene->colliders);
    g_ptr_array_unref(scene->selectors);
    g_hash_table_unref(scene->added);
    g_hash_table_unref(scene->actions);
    store_free(scene->store);
    g_ptr_array_unref(scene->borrowed);
    g_free(scene);
}

void *scene_own(Scene *scene, void *thing, GDestroyNotify release)
{
    return store_own(scene->store, thing, release);
}

void *scene_copy(Scene *scene, const void *thing, size_t size)
{
    return scene_own(scene, g_memdup2(thing, size), g_free);
}

GArray *scene_array(Scene *scene, size_t element_size)
{
    return scene_own(scene, g_array_new(FALSE, FALSE, (guint)element_size),
                     (GDestroyNotify)g_array_unref);
}

const char *scene_string(Scene *scene, const char *text)
{
    return text ? store_string(scene->store, text) : NULL;
}

void scene_finish(Scene *scene)
{
    for (guint i = 0; i < scene->templates->len; i++) {
        Node *template = scene->templates->pdata[i];
        identify_nodes(scene, template, template->template);
    }
    identify_nodes(scene, scene->written, "");
    scene_start(scene);
}

static void enter_play(Node *node, void *context)
{
    Play *play = context;
    node->state.serial = ++play->last_serial;
    if (node->kind == NODE_SPRITE)
        node->sprite.start = play->age;
}

void scene_start(Scene *scene)
{
    Play *play = &scene->play;
    *play = (Play){.random = play->random,
                   .camera = scene->first_camera,
                   .zoom = 1,
                   .contacts = g_array_set_size(play->contacts, 0),
                   .waiting = g_array_set_size(play->waiting, 0)};
    g_clear_pointer(&scene->root, node_free);
    scene->root = node_copy(scene->written, true);
    node_visit(scene->root, enter_play, play);
}

const Node *scene_template(const Scene *scene, Name name)
{
    return g_hash_table_lookup(scene->templates_by_name, name);
}

void scene_add_template(Scene *scene, Node *template)
{
    g_ptr_array_add(scene->templates, template);
    g_hash_table_insert(scene->templates_by_name, (void *)template->template, template);
}

void scene_add_collider(Scene *scene, Name name)
{
    if (!g_ptr_array_find(scene->colliders, name, NULL))
        g_ptr_array_insert(scene->colliders, (int)scene->colliders->len - 1, (void *)name);
}

void scene_take_declarations(Scene *scene, size_t old_rules)
{
    Node *root = scene->root;
    const Node *written = scene->written;
    for (size_t i = node_variable_count(root); i < node_variable_count(written); i++)
        node_add_variable(root, *node_variable(written, i));
    root->rules = written->rules;
    g_assert(old_rules <= node_rule_count(root)); /* rules are only ever appended */
    root->state.rule_memory = g_renew(RuleMemory, root->state.rule_memory, node_rule_count(root));
    for (size_t i = old_rules; i < node_rule_count(root); i++)
        root->state.rule_memory[i] = (RuleMemory){0};
}

Node *scene_spawn(Scene *scene, const Node *template, Node *parent)
{
    g_assert(parent->state.origin); /* the written tree never changes */
    Node *node = node_copy(template, true);
    node->state.was_spawned = true;
    node_visit(node, enter_play, &scene->play);
    node_add_child(parent, node);
    return node;
}

void scene_visit_written(const Scene *scene, void (*visit)(Node *node, void *context),
                         void *context)
{
    node_visit(scene->written, visit, context);
    for (guint i = 0; i < scene->templates->len; i++)
        node_visit(scene->templates->pdata[i], visit, context);
    GHashTableIter each;
    g_hash_table_iter_init(&each, scene->added);
    for (void *node; g_hash_table_iter_next(&each, NULL, &node);)
        node_visit(node, visit, context);
}

GArray *scene_carry_variables(const Scene *scene, const Name *names)
{
    GArray *carried = variables_create();
    for (size_t i = 0; i < node_variable_count(scene->root); i++) {
        Variable variable = *node_variable(scene->root, i);
        bool is_named = names_contain(names, variable.name);
        variable.is_kept &= !is_named;
        if (is_named || variable.is_kept)
            variables_add(carried, variable);
    }
    return carried;
}

void scene_set_variables(Scene *scene, const GArray *variables)
{
    for (guint i = 0; variables && i < variables->len; i++) {
        const Variable *given = &g_array_index(variables, Variable, i);
        Variable *variable = node_find_variable(scene->root, given->name);
        if (variable && (variable->is_kept || !given->is_kept))
            variable_set(variable, given->value);
    }
}

Node *scene_find_in_play(const Scene *scene, const Node *written)
{
    if (written == scene->written)
        return scene->root;
    const Node *parent = written ? scene_find_in_play(scene, written->parent) : NULL;
    for (size_t i = 0; parent && i < node_child_count(parent); i++)
        if (node_child(parent, i)->state.origin == written)
            return node_child(parent, i);
    return NULL;
}

Box scene_picture_box(const Scene *scene)
{
    g_assert(scene_has_viewport(scene) || scene->level);
    return scene_has_viewport(scene) ? (Box){0, 0, scene->viewport.x, scene->viewport.y}
                                     : scene->level->map->bounds;
}

Size scene_picture_size(const Scene *scene)
{
    Rect whole = rect_around(scene_picture_box(scene));
    return (Size){MAX(1, whole.width), MAX(1, whole.height)};
}

Transform scene_camera_transform(const Scene *scene)
{
    const Play *play = &scene->play;
    return transform_onto(-snap(play->camera.x * play->zoom), -snap(play->camera.y * play->zoom),
                          play->zoom, play->zoom);
}

Vec scene_from_view(const Scene *scene, Vec point)
{
    Transform camera = scene_camera_transform(scene);
    return vec_scale(vec_subtract(point, camera.origin), 1 / scene->play.zoom);
}

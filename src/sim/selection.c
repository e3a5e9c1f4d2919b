/* What the names in a rule or a behaviour stand for. */

#include "sim/tick_budget.h"

static Node *find_id_below(const Node *node, Name id)
{
    for (size_t i = 0; i < node_child_count(node); i++) {
        Node *child = node_child(node, i);
        Node *found =
            child->id == id && !child->state.is_removed ? child : find_id_below(child, id);
        if (found)
            return found;
    }
    return NULL;
}

/* Whether the name is an id in a template that `inner` is part of. If so, `*found` is that copy's
 * node, or NULL once it is gone. */
static bool find_in_instance(const Scene *scene, Node *inner, Name name, Node **found)
{
    for (Node *instance = inner; instance; instance = instance->parent) {
        const Node *template = instance->template && instance->template != name
                                   ? scene_template(scene, instance->template)
                                   : NULL;
        if (template && (template->id == name || find_id_below(template, name))) {
            *found = template->id == name ? instance : find_id_below(instance, name);
            return true;
        }
    }
    return false;
}

/* The nodes that a name stands for, removed ones too. `one` is room for a list of one. */
static Node *const *nodes_named(const Context *context, Name name, Node **one, guint *count)
{
    *one = name == NAME_SELF ? context->self : name == NAME_OTHER ? context->other : NULL;
    bool is_one = *one || find_in_instance(context->sim->scene, context->owner, name, one);
    const GPtrArray *named = is_one ? NULL : name_index_find(context->sim->by_name, name);
    *count = named ? named->len : *one != NULL;
    return named ? (Node *const *)named->pdata : one;
}

static bool is_selectable(const Node *node, Name name)
{
    return !node->state.is_removed || name == NAME_SELF || name == NAME_OTHER;
}

GPtrArray *world_select(const Context *context, const Name *names)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (const Name *name = names; name && *name; name++) {
        Node *one = NULL;
        guint count = 0;
        Node *const *nodes = nodes_named(context, *name, &one, &count);
        if (!tick_budget_spend(context->sim, count))
            break;
        for (guint i = 0; i < count; i++) {
            bool is_repeated = count == 1 && g_ptr_array_find(chosen, nodes[i], NULL);
            for (const Name *earlier = names; earlier < name; earlier++)
                is_repeated |= node_answers_to(nodes[i], *earlier);
            if (is_selectable(nodes[i], *name) && !is_repeated)
                g_ptr_array_add(chosen, nodes[i]);
        }
    }
    return chosen;
}

GPtrArray *world_select_by_text(const Context *context, const char *text)
{
    GPtrArray *chosen = world_select(context, (Name[]){name_find(text), NULL});
    const GPtrArray *all = context->sim->nodes;
    if (chosen->len > 0 || !tick_budget_spend(context->sim, all->len))
        return chosen;
    for (guint i = 0; i < all->len && chosen->len == 0; i++)
        if (object_is_called(all->pdata[i], text) && !((Node *)all->pdata[i])->state.is_removed)
            g_ptr_array_add(chosen, all->pdata[i]);
    return chosen;
}

Node *world_first(const Context *context, Name name)
{
    Node *one = NULL;
    guint count = 0;
    Node *const *nodes = nodes_named(context, name, &one, &count);
    for (guint i = 0; i < count; i++)
        if (is_selectable(nodes[i], name))
            return nodes[i];
    return NULL;
}

Node *world_nearest(const Context *context, const Name *names, Vec point)
{
    g_autoptr(GPtrArray) nodes = world_select(context, names);
    tick_budget_spend(context->sim, (int64_t)STEPS_OF_A_BODY * nodes->len);
    Node *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < nodes->len; i++) {
        Vec apart = vec_subtract(node_shape(nodes->pdata[i]).centre, point);
        bool is_itself = nodes->pdata[i] == context->self && !names_contain(names, NAME_SELF);
        /* Asked for one of its own kind, a node finds itself only if there is no other. */
        double distance = is_itself ? G_MAXDOUBLE : vec_dot(apart, apart);
        if (distance < least) {
            least = distance;
            nearest = nodes->pdata[i];
        }
    }
    return nearest;
}

bool world_point(const Context *context, Name name, Vec near, Vec *point)
{
    if (name == NAME_POINTER) {
        *point = scene_from_view(context->sim->scene, context->sim->controls->pointer);
        return true;
    }
    const Node *node = world_nearest(context, (Name[]){name, NULL}, near);
    if (node)
        *point = node_shape(node).centre;
    return node != NULL;
}

Box world_area(const Context *context, Name inside)
{
    const Sim *sim = context->sim;
    if (!inside && sim->camera_owner)
        inside = node_find_behaviour(sim->camera_owner, BEHAVIOUR_CAMERA)->edges.inside;
    const Node *node = inside              ? world_first(context, inside)
                       : sim->camera_owner ? sim->first_map
                                           : NULL;
    return node ? node_scene_bounds(node) : scene_picture_box(sim->scene);
}

#include "sim/arrival.h"

#include "sim/behaviours.h"
#include "sim/exits.h"
#include "sim/rules.h"
#include "sim/travel.h"

struct Arrival {
    Place place;
    Name id, template, layer; /* of the node that travels; each may be NULL */
    GArray *variables;
    Vec heading;
    char *at; /* NULL if it names no object */
    bool has_x, has_y;
    Vec offset;
};

void arrival_free(Arrival *arrival)
{
    if (!arrival)
        return;
    g_clear_pointer(&arrival->variables, g_array_unref);
    g_free(arrival->at);
    g_free(arrival);
}

Arrival *arrival_create(const Context *context, const Action *go, Place door)
{
    g_autoptr(GPtrArray) named = world_select(context, go->nodes);
    const Node *node = named->len > 0 ? named->pdata[0]
                       : go->nodes    ? NULL
                                      : world_first_steered(context->sim);
    const char *at = evaluate_text(context, go->leave.at);
    Arrival arrival = {door, .at = at && *at ? g_strdup(at) : NULL, .has_x = go->leave.x != NULL,
                       .has_y = go->leave.y != NULL};
    arrival.offset.x = evaluate_or(context, go->leave.x, 0);
    arrival.offset.y = evaluate_or(context, go->leave.y, 0);
    if (node && node->parent) {
        arrival.id = name_intern(node->id);
        arrival.template = node->template;
        arrival.layer = node->parent->kind == NODE_LAYER ? node->parent->id : NULL;
        arrival.variables = go->leave.forgets ? NULL : variables_copy(node->variables);
        arrival.heading = node->state.heading;
    }
    return g_memdup2(&arrival, sizeof arrival);
}

static Node *find_traveller(const Context *context, const Arrival *arrival)
{
    g_autoptr(GPtrArray) kin =
        world_select(context, (Name[]){arrival->template ? arrival->template : arrival->id, NULL});
    Node *found = NULL;
    for (guint i = 0; i < kin->len; i++) {
        Node *node = kin->pdata[i];
        if (node->template == arrival->template &&
            (!found || (node->id == arrival->id && found->id != arrival->id)))
            found = node;
    }
    return found;
}

/* A map need not have an object for the hero. The start's rules may spawn it, or else this does. */
static Node *provide_traveller(const Context *context, const Arrival *arrival)
{
    Sim *sim = context->sim;
    Node *node = find_traveller(context, arrival);
    if (node)
        return node;
    rules_on_state(sim);
    node = find_traveller(context, arrival);
    if (node || !scene_template(sim->scene, arrival->template))
        return node ? node : world_first_steered(sim);
    Node *layer = arrival->layer ? world_first(context, arrival->layer) : NULL;
    return world_spawn(sim, arrival->template,
                       layer && layer->kind == NODE_LAYER ? layer : sim->scene->root,
                       arrival->place);
}

static void halt_for_lack_of_anchor(Sim *sim, const Arrival *arrival)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < sim->nodes->len; i++) {
        const Node *node = sim->nodes->pdata[i];
        if (node->kind == NODE_MARKER) /* the map could not be read, which is an error of its own */
            return;
        if (node->id)
            g_ptr_array_add(names, (void *)node->id);
    }
    travel_report_no_arrival(sim->faults, arrival->place, travel_name_of(sim->scene), arrival->at,
                             names);
}

/* Its body is centred on the anchor. One with feet stands on the anchor's bottom instead. */
static void move_to_anchor(Node *node, Box anchor)
{
    Shape own = node_shape(node);
    Vec way = vec_subtract(box_centre(anchor), own.centre);
    if (node_find_feet(node))
        way.y = anchor.bottom - shape_bounds(&own).bottom;
    world_shift(node, way);
}

static Node *find_anchor(const Context *context, const Node *traveller, const char *at)
{
    g_autoptr(GPtrArray) anchors = world_select_by_text(context, at);
    if (anchors->len > 1)
        g_ptr_array_remove(anchors, (void *)traveller);
    return anchors->len > 0 ? anchors->pdata[0] : NULL;
}

static void take_along(Node *node, const Arrival *arrival)
{
    for (size_t i = 0; i < node_variable_count(node); i++) {
        const Variable *carried = variables_find(arrival->variables, node_variable(node, i)->name);
        if (carried)
            variable_set(node_variable(node, i), carried->value);
    }
    if (!vec_is_zero(arrival->heading))
        node->state.heading = arrival->heading;
}

/* Returns false if the map has no such place. Without an `anchor`, `at` may name a cell. */
static bool put_in_place(Sim *sim, Node *node, const Node *anchor, const Arrival *arrival)
{
    Vec before = {node->now.x, node->now.y};
    if (anchor) {
        Shape shape = node_shape(anchor);
        move_to_anchor(node, shape_bounds(&shape));
    } else if (arrival->at) {
        Box cell;
        if (!sim->first_map || !cell_is_called(sim->first_map, arrival->at, &cell))
            return false;
        move_to_anchor(node, cell);
    }
    field_set(&node->now, field_named("x"),
              arrival->offset.x + (arrival->at || !arrival->has_x ? node->now.x : 0));
    field_set(&node->now, field_named("y"),
              arrival->offset.y + (arrival->at || !arrival->has_y ? node->now.y : 0));
    behaviours_restart_from_here(node, before);
    world_changed(sim, node, true);
    return true;
}

void arrival_apply(Sim *sim, const Arrival *arrival)
{
    Context context = context_of(sim, sim->scene->root);
    Node *node = provide_traveller(&context, arrival);
    if (!node)
        return;
    take_along(node, arrival);
    const Node *anchor = arrival->at ? find_anchor(&context, node, arrival->at) : NULL;
    bool names_a_place = arrival->at || arrival->has_x || arrival->has_y;
    if (names_a_place && !put_in_place(sim, node, anchor, arrival))
        halt_for_lack_of_anchor(sim, arrival);
    else
        exits_assume_touched(sim, node, anchor);
}

#include "sim/travel.h"

#include "base/path.h"
#include "base/text.h"
#include "sim/behaviours.h"
#include "sim/rules.h"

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

/* Interned, or NULL for an empty text. */
static const char *lasting(const char *text)
{
    return text && *text ? g_intern_string(text) : NULL;
}

static const char *path_in(const char *file, const char *text)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(text), "\\", '/');
    g_autofree char *path = path_beside(file, slashed);
    return g_intern_string(path);
}

/* The first map's object whose properties the formula reads, or NULL. */
static const Node *object_read_by(const Context *context, const Formula *formula)
{
    if (!formula)
        return NULL;
    const Node *node =
        formula->node && formula->node != NAME_POINTER ? world_first(context, formula->node) : NULL;
    node = node && node_is_object(node) && node->properties ? node : NULL;
    for (int i = 0; !node && i < MOST_OPERANDS; i++)
        node = object_read_by(context, formula->operands[i]);
    for (const TextPiece *piece = formula->pieces; !node && piece && piece->value; piece++)
        node = object_read_by(context, piece->value);
    return node;
}

/* Where a fault of the journey is reported. */
static Place place_of_door(const Context *context, const Action *go)
{
    const Formula *const texts[] = {go->leave.map, go->leave.level, go->leave.scene, go->leave.at};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (object_read_by(context, texts[i]))
            return object_read_by(context, texts[i])->place;
    return go->leave.place;
}

Destination travel_destination(const Context *context, const Action *go, TravelTexts texts)
{
    const Scene *scene = context->sim->scene;
    const char *file = go->leave.place.file;
    Destination to = {lasting(texts.scene) ? path_in(file, texts.scene) : NULL,
                      {.level = lasting(texts.level), .place = place_of_door(context, go)}};
    if (lasting(texts.map)) {
        to.map.path = path_in(file, texts.map);
        /* A path that begins with a value most likely came from the map, and is relative to that.
         */
        if (scene->map_path && go->leave.map->kind == FORMULA_JOIN &&
            !*go->leave.map->pieces->words) {
            to.map.second_path = to.map.path;
            to.map.path = path_in(scene->map_path, texts.map);
        }
    } else if (!to.scene) {
        to.map.path = scene->map_path;
        to.map.level = to.map.level ? to.map.level : scene->map_level;
    }
    return to;
}

static Arrival *arrival_create(const Context *context, const Action *go, Place door)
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

static Entrance entrance_of(const Context *context, const Action *go)
{
    const Scene *scene = context->sim->scene;
    const Node *walker = go->leave.x ? scene_find_in_play(scene, scene->walker) : NULL;
    return (Entrance){lasting(evaluate_text(context, go->leave.at)),
                      go->leave.x != NULL,
                      {evaluate_or(context, go->leave.x, 0), evaluate_or(context, go->leave.y, 0)},
                      walker ? walker->now.vy : 0,
                      scene->map_path,
                      scene->map_level};
}

void departure_begin(const Context *context, const Action *action, Place rule)
{
    Departure departure = {action, rule};
    if (action->kind == ACTION_GO) {
        TravelTexts texts = {evaluate_text(context, action->leave.scene)};
        texts.map = evaluate_text(context, action->leave.map);
        texts.level = evaluate_text(context, action->leave.level);
        departure.to = travel_destination(context, action, texts);
        if (context->sim->scene->level) /* the walker is put in place by the next load */
            departure.to.map.entrance = entrance_of(context, action);
        else if (!departure.to.scene || action->nodes || action->leave.at || action->leave.x ||
                 action->leave.y)
            departure.arrival = arrival_create(context, action, departure.to.map.place);
    }
    context->sim->departure = departure;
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

const char *travel_name_of(const Scene *scene)
{
    return scene->map_level  ? scene->map_level
           : scene->map_path ? scene->map_path
                             : scene->written->place.file;
}

void travel_report_no_arrival(Faults *faults, Place door, const char *level, const char *at,
                              GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = text_suggestion(at, (const char *const *)names->pdata);
    g_autofree char *quoted = text_quoted(at);
    faults_error(faults, FAULT_UNKNOWN_NAME, door, "%s has no object %s to arrive at%s", level,
                 quoted, hint);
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

static bool find_anchor(const Context *context, const Node *traveller, const char *at, Box *anchor)
{
    g_autoptr(GPtrArray) anchors = world_select_by_text(context, at);
    if (anchors->len > 1)
        g_ptr_array_remove(anchors, (void *)traveller);
    if (anchors->len == 0)
        return context->sim->first_map && cell_is_called(context->sim->first_map, at, anchor);
    Shape shape = node_shape(anchors->pdata[0]);
    *anchor = shape_bounds(&shape);
    return true;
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

void arrival_apply(Sim *sim, const Arrival *arrival)
{
    Context context = context_of(sim, sim->scene->root);
    Node *node = provide_traveller(&context, arrival);
    if (!node)
        return;
    take_along(node, arrival);
    if (!arrival->at && !arrival->has_x && !arrival->has_y)
        return;

    Vec before = {node->now.x, node->now.y};
    if (arrival->at) {
        Box anchor;
        if (!find_anchor(&context, node, arrival->at, &anchor)) {
            halt_for_lack_of_anchor(sim, arrival);
            return;
        }
        move_to_anchor(node, anchor);
    }
    field_set(&node->now, field_named("x"),
              arrival->offset.x + (arrival->at || !arrival->has_x ? node->now.x : 0));
    field_set(&node->now, field_named("y"),
              arrival->offset.y + (arrival->at || !arrival->has_y ? node->now.y : 0));
    behaviours_restart_from_here(node, before);
    world_changed(sim, node, true);
    touches_assume_all(sim, node); /* or the door that it arrives in would send it back */
}

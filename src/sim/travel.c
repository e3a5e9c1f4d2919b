#include "sim/travel.h"

#include "base/path.h"
#include "base/text.h"
#include "sim/arrival.h"
#include "sim/evaluate.h"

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

/* The first object of a map whose properties the formula reads, or NULL. */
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

/* Where to report a fault, such as a map that is missing. */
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
        /* A path that begins with a value probably came from the map, and is relative to it. */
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

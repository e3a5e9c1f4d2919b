#include <string.h>

#include "load/scene/reader.h"
#include "load/scene/scene_reader.h"

static const char *const REPEATS[] = {"once", "loop", "back-and-forth", NULL};

typedef struct {
    SceneReader *reader;
    const Element *element;
    Node *node;
} BehaviourSource;

static const Formula *formula(const BehaviourSource *source, const char *name)
{
    return read_formula(source->reader, source->element, name, source->node);
}

static const Formula *formula_or(const BehaviourSource *source, const char *name, double fallback)
{
    const Formula *given = formula(source, name);
    return given ? given : constant_formula(source->reader, fallback);
}

static double number(const BehaviourSource *source, const char *name, double fallback)
{
    return value_number(source->reader->faults, source->element, name, fallback);
}

static const Name *colliders(const BehaviourSource *source, const char *name)
{
    return read_obstacles(source->reader, source->element, name);
}

static const Name *only_solid(SceneReader *reader)
{
    refer(reader, (NameUse){REFER_TO_COLLIDER, NAME_SOLID});
    return one_name(reader, NAME_SOLID);
}

unsigned parse_sides(const char *list)
{
    static const char *const names[DIRECTION_COUNT] = {"left", "right", "top", "bottom"};
    unsigned sides = 0;
    for (Direction side = 0; list && side < DIRECTION_COUNT; side++)
        sides |= (unsigned)(strstr(list, names[side]) || strstr(list, "all")) << side;
    return sides;
}

Edges read_edges(SceneReader *reader, const Element *element, unsigned fallback)
{
    const char *list = element_value(element, "edges");
    return (Edges){list ? parse_sides(list) : fallback,
                   read_name(reader, element, "inside", REFER_TO_NODE)};
}

Tween read_tween(SceneReader *reader, const Element *element, const Node *owner)
{
    static const char *const eases[] = {"linear", "in", "out", "in-out", NULL};
    const char *field = element_value(element, "field");
    if ((element_attribute(element, "to") != NULL) == (element_attribute(element, "by") != NULL))
        faults_error(reader->faults, FAULT_MISSING_ATTRIBUTE, element->place,
                     "<tween> needs either \"to\" or \"by\"");
    return (Tween){field ? field_named(field) : NULL,
                   read_formula(reader, element, "from", owner),
                   read_formula(reader, element, "to", owner),
                   read_formula(reader, element, "by", owner),
                   read_time(reader, element, "time", owner),
                   (Ease)value_choice(reader->faults, element, "ease", eases),
                   (Repeat)value_choice(reader->faults, element, "repeat", REPEATS)};
}

static void read_move(const BehaviourSource *source, Behaviour *behaviour)
{
    read_fields(source->reader, source->element, &source->node->now);
    behaviour->move.ax = formula(source, "ax");
    behaviour->move.ay = formula(source, "ay");
}

static void read_keys(const BehaviourSource *source, Behaviour *behaviour, Direction end)
{
    for (Direction direction = 0; direction < end; direction++)
        behaviour->keys[direction] =
            read_binding(source->reader, source->element, DIRECTION_NAMES[direction],
                         DIRECTION_NAMES[direction]);
}

static void read_steer(const BehaviourSource *source, Behaviour *behaviour)
{
    read_keys(source, behaviour, DIRECTION_COUNT);
}

static bool has_one_way_shape(const Scene *scene)
{
    for (guint i = 0; i < scene->selectors->len; i++)
        if (((const Selector *)scene->selectors->pdata[i])->is_one_way)
            return true;
    return false;
}

static void read_platformer(const BehaviourSource *source, Behaviour *behaviour)
{
    const Name *one_way = behaviour->platformer.one_way = colliders(source, "one-way");
    const Name *ladders = behaviour->platformer.ladders = colliders(source, "ladders");
    read_keys(source, behaviour,
              one_way || ladders || has_one_way_shape(source->reader->scene) ? DIRECTION_COUNT
                                                                             : UP);
    behaviour->platformer.jump = read_binding(source->reader, source->element, "jump", "jump");
    behaviour->platformer.gravity = formula_or(source, "gravity", 1200);
    behaviour->platformer.jump_height = formula_or(source, "jump-height", 56);
}

static void read_pace(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->platformer.one_way = colliders(source, "one-way");
    behaviour->platformer.gravity = formula_or(source, "gravity", 1200);
    behaviour->platformer.starts_left =
        g_strcmp0(element_value(source->element, "direction"), "left") == 0;
    behaviour->platformer.turns_at_ledges =
        value_flag(source->reader->faults, source->element, "ledges", true);
}

static void read_chase(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->names = read_names(source->reader, source->element, "target", REFER_TO_POINT);
    behaviour->chase.range = formula(source, "range");
    behaviour->chase.around = colliders(source, "around");
}

static void read_patrol(const BehaviourSource *source, Behaviour *behaviour)
{
    const Attribute *path = element_attribute(source->element, "path");
    behaviour->patrol.points = path ? loader_points(source->reader->loader, path) : NULL;
    behaviour->patrol.repeat =
        element_attribute(source->element, "repeat")
            ? (Repeat)value_choice(source->reader->faults, source->element, "repeat", REPEATS)
            : REPEAT_BACK_AND_FORTH;
}

static void read_step(const BehaviourSource *source, Behaviour *behaviour)
{
    Faults *faults = source->reader->faults;
    const Element *element = source->element;
    read_keys(source, behaviour, DIRECTION_COUNT);
    behaviour->time = read_time(source->reader, element, "every", source->node);
    behaviour->names = colliders(source, "push");
    behaviour->step.size = number(source, "size", 0);
    behaviour->step.may_reverse = value_flag(faults, element, "reverse", true);
    behaviour->step.direction = element_attribute(element, "direction")
                                    ? value_choice(faults, element, "direction", DIRECTION_NAMES)
                                    : NO_DIRECTION;
}

static void read_tween_behaviour(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->tween = read_tween(source->reader, source->element, source->node);
}

static void read_block(const BehaviourSource *source, Behaviour *behaviour)
{
    const Name *names = colliders(source, "by");
    behaviour->names = names ? names : only_solid(source->reader);
}

static void read_bounce(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->names = colliders(source, "off");
    bool is_contained = !behaviour->names || element_attribute(source->element, "inside");
    behaviour->edges =
        read_edges(source->reader, source->element, is_contained ? ALL_DIRECTIONS : 0);
    behaviour->bounce.keep = formula(source, "keep");
}

static void read_area(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->edges = read_edges(source->reader, source->element, ALL_DIRECTIONS);
}

static void read_face(const BehaviourSource *source, Behaviour *behaviour)
{
    static const char *const ways[] = {"flipping", "turning", NULL};
    behaviour->face.turns = value_choice(source->reader->faults, source->element, "by", ways) == 1;
    behaviour->face.art = element_attribute(source->element, "art")
                              ? (Direction)value_choice(source->reader->faults, source->element,
                                                        "art", DIRECTION_NAMES)
                              : RIGHT;
}

static void read_trail(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->trail.template =
        read_word(source->reader, source->element, "template", REFER_TO_TEMPLATE);
    behaviour->trail.length = formula(source, "length");
    behaviour->trail.spacing = number(source, "spacing", 0);
}

static void read_lifetime(const BehaviourSource *source, Behaviour *behaviour)
{
    behaviour->time = read_time(source->reader, source->element, "time", source->node);
}

static void read_camera(const BehaviourSource *source, Behaviour *behaviour)
{
    read_area(source, behaviour);
    behaviour->time = read_time(source->reader, source->element, "lag", source->node);
    behaviour->camera.zoom = number(source, "zoom", 1);
}

static const struct {
    const char *name;
    void (*read)(const BehaviourSource *source, Behaviour *behaviour);
} READERS[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_MOVE] = {"move", read_move},
    [BEHAVIOUR_STEER] = {"steer", read_steer},
    [BEHAVIOUR_WALK] = {"walk", read_steer},
    [BEHAVIOUR_PLATFORMER] = {"platformer", read_platformer},
    [BEHAVIOUR_PACE] = {"pace", read_pace},
    [BEHAVIOUR_CHASE] = {"chase", read_chase},
    [BEHAVIOUR_PATROL] = {"patrol", read_patrol},
    [BEHAVIOUR_STEP] = {"step", read_step},
    [BEHAVIOUR_TWEEN] = {"tween", read_tween_behaviour},
    [BEHAVIOUR_BLOCK] = {"block", read_block},
    [BEHAVIOUR_BOUNCE] = {"bounce", read_bounce},
    [BEHAVIOUR_STAY] = {"stay", read_area},
    [BEHAVIOUR_WRAP] = {"wrap", read_area},
    [BEHAVIOUR_FACE] = {"face", read_face},
    [BEHAVIOUR_TRAIL] = {"trail", read_trail},
    [BEHAVIOUR_LIFETIME] = {"lifetime", read_lifetime},
    [BEHAVIOUR_CAMERA] = {"camera", read_camera},
    [BEHAVIOUR_PAUSE] = {"pause", NULL},
};

static void add_behaviour(SceneReader *reader, Node *node, const Behaviour *behaviour)
{
    if (!node->behaviours)
        node->behaviours = scene_array(reader->scene, sizeof(Behaviour));
    guint index = node->behaviours->len;
    while (index > 0 && node_behaviour(node, index - 1)->kind > behaviour->kind)
        index--;
    g_array_insert_vals(node->behaviours, index, behaviour, 1);
    node->behaviour_kinds |= 1U << behaviour->kind;
    node->does_more_than_drift |= !behaviour_only_drifts(behaviour);
}

bool scene_names_behaviour(const char *name)
{
    for (BehaviourKind kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++)
        if (strcmp(name, READERS[kind].name) == 0)
            return true;
    return false;
}

void read_behaviour(SceneReader *reader, const Element *element, Node *node)
{
    for (BehaviourKind kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        if (!element_is(element, READERS[kind].name))
            continue;
        if (kind != BEHAVIOUR_TWEEN && node_find_behaviour(node, kind)) {
            faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                         "this <%s> already has a <%s>", node_kind_name(node->kind), element->name);
            return;
        }
        if ((kind == BEHAVIOUR_PACE || kind == BEHAVIOUR_PLATFORMER) && node_find_feet(node)) {
            faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                         "a node takes <platformer> or <pace>, but not both");
            return;
        }
        Behaviour behaviour = {.kind = kind, .digest = element_digest(element)};
        BehaviourSource source = {reader, element, node};
        behaviour.condition = read_condition(reader, element, node);
        behaviour.speed = formula(&source, "speed");
        behaviour.acceleration = formula(&source, "acceleration");
        if (READERS[kind].read)
            READERS[kind].read(&source, &behaviour);
        add_behaviour(reader, node, &behaviour);
    }
}

/* Unless its own <block> says otherwise, whatever walks or steps is stopped by solid things, and a
 * chaser by what it goes round. */
void finish_behaviours(SceneReader *reader, Node *node)
{
    bool walks = node_find_behaviour(node, BEHAVIOUR_WALK) || node_find_feet(node) ||
                 node_find_behaviour(node, BEHAVIOUR_STEP);
    const Behaviour *chase = node_find_behaviour(node, BEHAVIOUR_CHASE);
    const Name *around = chase ? chase->chase.around : NULL;
    if ((walks || around) && !node_find_behaviour(node, BEHAVIOUR_BLOCK))
        add_behaviour(reader, node,
                      &(Behaviour){BEHAVIOUR_BLOCK, .names = around ? around : only_solid(reader)});
}

#include <string.h>

#include "load/scene/reader.h"
#include "load/scene/scene_reader.h"

static const char *const REPEATS[] = {"once", "loop", "back-and-forth", NULL};
static const char *const DIRECTIONS[] = {"left", "right", "up", "down", NULL};

typedef struct {
    SceneReader *reader;
    const Element *element;
    Node *node;
} Reading;

static const Formula *formula(const Reading *reading, const char *name)
{
    return read_formula(reading->reader, reading->element, name, reading->node);
}

static const Formula *formula_or(const Reading *reading, const char *name, double fallback)
{
    const Formula *given = formula(reading, name);
    return given ? given : constant_formula(reading->reader, fallback);
}

static double number(const Reading *reading, const char *name, double fallback)
{
    return value_number(reading->reader->faults, reading->element, name, fallback);
}

static const Name *colliders(const Reading *reading, const char *name)
{
    return read_obstacles(reading->reader, reading->element, name);
}

static const Name *only_solid(SceneReader *reader)
{
    refer(reader, (NameUse){REFER_TO_COLLIDER, NAME_SOLID});
    return one_name(reader, NAME_SOLID);
}

Edges read_edges(SceneReader *reader, const Element *element, unsigned fallback)
{
    static const char *const sides[DIRECTION_COUNT] = {"left", "right", "top", "bottom"};
    const char *list = element_value(element, "edges");
    Edges edges = {list ? 0 : fallback, read_name(reader, element, "inside", REFER_TO_NODE)};
    for (Direction side = 0; list && side < DIRECTION_COUNT; side++)
        edges.sides |= (unsigned)(strstr(list, sides[side]) || strstr(list, "all")) << side;
    return edges;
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

static void read_move(const Reading *reading, Behaviour *behaviour)
{
    read_fields(reading->reader, reading->element, &reading->node->now);
    behaviour->move.ax = formula(reading, "ax");
    behaviour->move.ay = formula(reading, "ay");
}

static void read_keys(const Reading *reading, Behaviour *behaviour, Direction end)
{
    for (Direction direction = 0; direction < end; direction++)
        behaviour->keys[direction] = read_binding(reading->reader, reading->element,
                                                  DIRECTIONS[direction], DIRECTIONS[direction]);
}

static void read_steer(const Reading *reading, Behaviour *behaviour)
{
    read_keys(reading, behaviour, DIRECTION_COUNT);
}

static void read_platformer(const Reading *reading, Behaviour *behaviour)
{
    const Name *one_way = behaviour->platformer.one_way = colliders(reading, "one-way");
    const Name *ladders = behaviour->platformer.ladders = colliders(reading, "ladders");
    read_keys(reading, behaviour, one_way || ladders ? DIRECTION_COUNT : UP);
    behaviour->platformer.jump = read_binding(reading->reader, reading->element, "jump", "jump");
    behaviour->platformer.gravity = formula_or(reading, "gravity", 1200);
    behaviour->platformer.jump_height = formula_or(reading, "jump-height", 56);
}

static void read_chase(const Reading *reading, Behaviour *behaviour)
{
    behaviour->names = read_names(reading->reader, reading->element, "target", REFER_TO_POINT);
    behaviour->chase.range = formula(reading, "range");
}

static void read_patrol(const Reading *reading, Behaviour *behaviour)
{
    const Attribute *path = element_attribute(reading->element, "path");
    behaviour->patrol.points = path ? loader_points(reading->reader->loader, path) : NULL;
    behaviour->patrol.repeat =
        element_attribute(reading->element, "repeat")
            ? (Repeat)value_choice(reading->reader->faults, reading->element, "repeat", REPEATS)
            : REPEAT_BACK_AND_FORTH;
}

static void read_step(const Reading *reading, Behaviour *behaviour)
{
    Faults *faults = reading->reader->faults;
    const Element *element = reading->element;
    read_keys(reading, behaviour, DIRECTION_COUNT);
    behaviour->time = read_time(reading->reader, element, "every", reading->node);
    behaviour->names = colliders(reading, "push");
    behaviour->step.size = number(reading, "size", 0);
    behaviour->step.may_reverse = value_flag(faults, element, "reverse", true);
    behaviour->step.direction = element_attribute(element, "direction")
                                    ? value_choice(faults, element, "direction", DIRECTIONS)
                                    : NO_DIRECTION;
}

static void read_tween_behaviour(const Reading *reading, Behaviour *behaviour)
{
    behaviour->tween = read_tween(reading->reader, reading->element, reading->node);
}

static void read_block(const Reading *reading, Behaviour *behaviour)
{
    const Name *names = colliders(reading, "by");
    behaviour->names = names ? names : only_solid(reading->reader);
}

static void read_bounce(const Reading *reading, Behaviour *behaviour)
{
    behaviour->names = colliders(reading, "off");
    bool is_contained = !behaviour->names || element_attribute(reading->element, "inside");
    behaviour->edges =
        read_edges(reading->reader, reading->element, is_contained ? ALL_DIRECTIONS : 0);
    behaviour->bounce.keep = formula(reading, "keep");
}

static void read_area(const Reading *reading, Behaviour *behaviour)
{
    behaviour->edges = read_edges(reading->reader, reading->element, ALL_DIRECTIONS);
}

static void read_face(const Reading *reading, Behaviour *behaviour)
{
    static const char *const ways[] = {"flipping", "turning", NULL};
    behaviour->face.turns =
        value_choice(reading->reader->faults, reading->element, "by", ways) == 1;
}

static void read_trail(const Reading *reading, Behaviour *behaviour)
{
    behaviour->trail.template =
        read_name(reading->reader, reading->element, "template", REFER_TO_TEMPLATE);
    behaviour->trail.length = formula(reading, "length");
    behaviour->trail.spacing = number(reading, "spacing", 0);
}

static void read_lifetime(const Reading *reading, Behaviour *behaviour)
{
    behaviour->time = read_time(reading->reader, reading->element, "time", reading->node);
}

static void read_camera(const Reading *reading, Behaviour *behaviour)
{
    read_area(reading, behaviour);
    behaviour->time = read_time(reading->reader, reading->element, "lag", reading->node);
    behaviour->camera.zoom = number(reading, "zoom", 1);
}

static const struct {
    const char *name;
    void (*read)(const Reading *reading, Behaviour *behaviour);
} READERS[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_MOVE] = {"move", read_move},
    [BEHAVIOUR_STEER] = {"steer", read_steer},
    [BEHAVIOUR_WALK] = {"walk", read_steer},
    [BEHAVIOUR_PLATFORMER] = {"platformer", read_platformer},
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
};

static void add_behaviour(SceneReader *reader, Node *node, const Behaviour *behaviour)
{
    if (!node->behaviours)
        node->behaviours = scene_array(reader->scene, sizeof(Behaviour));
    guint index = node->behaviours->len;
    while (index > 0 && node_behaviour(node, index - 1)->kind > behaviour->kind)
        index--;
    g_array_insert_vals(node->behaviours, index, behaviour, 1);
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
        Behaviour behaviour = {.kind = kind, .digest = element_digest(element)};
        Reading reading = {reader, element, node};
        behaviour.condition = formula(&reading, "if");
        behaviour.speed = formula(&reading, "speed");
        behaviour.acceleration = formula(&reading, "acceleration");
        READERS[kind].read(&reading, &behaviour);
        add_behaviour(reader, node, &behaviour);
    }
}

/* Whatever walks or steps is stopped by solid things, unless its own <block> says otherwise. */
void finish_behaviours(SceneReader *reader, Node *node)
{
    bool walks = node_find_behaviour(node, BEHAVIOUR_WALK) ||
                 node_find_behaviour(node, BEHAVIOUR_PLATFORMER) ||
                 node_find_behaviour(node, BEHAVIOUR_STEP);
    if (walks && !node_find_behaviour(node, BEHAVIOUR_BLOCK))
        add_behaviour(reader, node, &(Behaviour){BEHAVIOUR_BLOCK, .names = only_solid(reader)});
}

#include "load/scene/reader.h"

typedef struct {
    SceneReader *reader;
    const Element *element;
    const Node *owner;
    const Rule *rule;
} Reading;

static const Formula *formula(const Reading *reading, const char *name)
{
    return read_formula(reading->reader, reading->element, name, reading->owner);
}

static Name name_of(const Reading *reading, const char *attribute, NameUseKind kind)
{
    return read_name(reading->reader, reading->element, attribute, kind);
}

static void read_nodes(const Reading *reading, Action *action)
{

    const Name *nodes = read_names(reading->reader, reading->element, "node", REFER_TO_NODE);
    if (!nodes && reading->owner == reading->reader->scene->written && !reading->rule->subjects)
        faults_error(
            reading->reader->faults, FAULT_MISSING_ATTRIBUTE, reading->element->place,
            "<%s> needs the attribute \"node\" here, because this rule is about no one node",
            reading->element->name);
    action->nodes = nodes ? nodes : one_name(reading->reader, NAME_SELF);
}

static void add_assignment(const Reading *reading, const char *target, const Formula *value,
                           GArray *assignments)
{
    const Attribute *variable = element_attribute(reading->element, "var");
    Assignment assignment = {
        parse_formula(reading->reader, target, variable->place, reading->owner), value};
    if (!assignment.target)
        return;
    FormulaKind kind = assignment.target->kind;
    if ((kind != FORMULA_VARIABLE && kind != FORMULA_FIELD) ||
        assignment.target->node == NAME_POINTER)
        value_reject(reading->reader->faults, variable,
                     "something that can be changed, such as score or other.hp");
    else if (value)
        g_array_append_val(assignments, assignment);
}

static void read_variable_assignment(const Reading *reading, GArray *assignments)
{
    Faults *faults = reading->reader->faults;
    const char *variable = element_value(reading->element, "var");
    if (!variable && !element_attribute(reading->element, "value"))
        return;
    if (!value_required(faults, reading->element, "var") ||
        !value_required(faults, reading->element, "value"))
        return;
    const Formula *value = formula(reading, "value");
    const Name *nodes = read_names(reading->reader, reading->element, "node", REFER_TO_NOTHING);
    if (!nodes)
        add_assignment(reading, variable, value, assignments);
    for (; nodes && *nodes; nodes++) {
        g_autofree char *target = g_strconcat(*nodes, ".", variable, NULL);
        add_assignment(reading, target, value, assignments);
    }
}

static void read_assignments(const Reading *reading, Action *action)
{
    Scene *scene = reading->reader->scene;
    GArray *assignments = scene_array(scene, sizeof(Assignment));
    action->assignments = assignments;
    for (const Field *field = FIELDS; field->name; field++) {
        const char *text = element_value(reading->element, field->name);
        if (!text)
            continue;
        Assignment assignment = {
            scene_copy(scene, &(Formula){FORMULA_FIELD, .field = field}, sizeof(Formula)),
            field->type == FIELD_COLOUR ? NULL : formula(reading, field->name)};
        if (assignment.value || colour_parse_css(text, &assignment.colour))
            g_array_append_val(assignments, assignment);
    }
    if (assignments->len > 0)
        read_nodes(reading, action);
    read_variable_assignment(reading, assignments);
}

static void read_placement(const Reading *reading, Action *action)
{
    action->placement = (Placement){
        name_of(reading, "at", REFER_TO_POINT),
        formula(reading, "x"),
        formula(reading, "y"),
        name_of(reading, "within", REFER_TO_NODE),
        value_number(reading->reader->faults, reading->element, "cell", 0),
        read_names(reading->reader, reading->element, "avoid", REFER_TO_COLLIDER),
        read_names(reading->reader, reading->element, "over", REFER_TO_COLLIDER),
        name_of(reading, "toward", REFER_TO_POINT),
        formula(reading, "angle"),
        formula(reading, "speed"),
    };
    if (action->placement.at && action->placement.within)
        faults_error(reading->reader->faults, FAULT_STRUCTURE, reading->element->place,
                     "<%s> takes \"at\" or \"within\", but not both", reading->element->name);
}

static void read_spawn(const Reading *reading, Action *action)
{
    read_placement(reading, action);
    action->template = name_of(reading, "template", REFER_TO_TEMPLATE);
    action->parent = name_of(reading, "in", REFER_TO_NODE);
    action->count = formula(reading, "count");
}

static void read_place(const Reading *reading, Action *action)
{
    read_nodes(reading, action);
    read_placement(reading, action);
}

static void read_animate(const Reading *reading, Action *action)
{
    read_nodes(reading, action);
    action->animation = name_of(reading, "name", REFER_TO_ANIMATION);
}

static void read_tween_action(const Reading *reading, Action *action)
{
    read_nodes(reading, action);
    action->tween = read_tween(reading->reader, reading->element, reading->owner);
}

static Playback read_sound_file(SceneReader *reader, const Element *element)
{
    const Attribute *source = element_attribute(element, "src");
    return (Playback){source ? loader_sound(reader->loader, source) : NULL,
                      value_number(reader->faults, element, "volume", 1)};
}

Playback read_music(SceneReader *reader, const Element *element)
{
    Playback music = read_sound_file(reader, element);
    music.condition = read_formula(reader, element, "if", NULL);
    return music;
}

static void read_sound(const Reading *reading, Action *action)
{
    action->sound = read_sound_file(reading->reader, reading->element);
}

static void read_emit(const Reading *reading, Action *action)
{
    action->emit.name = name_of(reading, "name", REFER_TO_NOTHING);
    action->emit.value = formula(reading, "value");
}

static void read_wait(const Reading *reading, Action *action)
{
    action->time = read_time(reading->reader, reading->element, "time", reading->owner);
    action->renews = value_flag(reading->reader->faults, reading->element, "renew", false);
}

static void read_restart(const Reading *reading, Action *action)
{
    action->leave.carry = read_names(reading->reader, reading->element, "carry", REFER_TO_VARIABLE);
}

static void read_go(const Reading *reading, Action *action)
{
    read_restart(reading, action);
    const Attribute *target = element_attribute(reading->element, "to");
    const Element *root = target ? loader_document(reading->reader->loader, target, "scene") : NULL;
    action->leave.path = root ? root->place.file : NULL;
    if (!root)
        action->condition = constant_formula(reading->reader, 0);
}

static const struct {
    const char *name;
    void (*read)(const Reading *reading, Action *action);
} ACTIONS[ACTION_KIND_COUNT] = {
    [ACTION_SET] = {"set", read_assignments},      [ACTION_ADD] = {"add", read_assignments},
    [ACTION_SPAWN] = {"spawn", read_spawn},        [ACTION_REMOVE] = {"remove", read_nodes},
    [ACTION_PLACE] = {"place", read_place},        [ACTION_ANIMATE] = {"animate", read_animate},
    [ACTION_TWEEN] = {"tween", read_tween_action}, [ACTION_SOUND] = {"sound", read_sound},
    [ACTION_EMIT] = {"emit", read_emit},           [ACTION_WAIT] = {"wait", read_wait},
    [ACTION_RESTART] = {"restart", read_restart},  [ACTION_GO] = {"go", read_go},
};

/* A condition that cannot be read never holds, rather than always. */
static const Formula *read_condition(SceneReader *reader, const Element *element, const Node *owner)
{
    const Formula *condition = read_formula(reader, element, "if", owner);
    return condition || !element_attribute(element, "if") ? condition : constant_formula(reader, 0);
}

static void read_actions(SceneReader *reader, const Element *parent, const Node *owner, Rule *rule)
{
    rule->actions = scene_array(reader->scene, sizeof(Action));
    FOR_EACH_CHILD(element, parent) {
        for (ActionKind kind = 0; kind < ACTION_KIND_COUNT; kind++) {
            if (!element_is(element, ACTIONS[kind].name))
                continue;
            Action action = {kind, read_condition(reader, element, owner)};
            ACTIONS[kind].read(&(Reading){reader, element, owner, rule}, &action);
            g_array_append_val(rule->actions, action);
        }
    }
}

static void read_touch(SceneReader *reader, const Element *element, const Node *owner, Rule *rule)
{
    rule->subjects = read_names(reader, element, "touch", REFER_TO_COLLIDER);
    rule->with = read_obstacles(reader, element, "with");
    rule->edges =
        read_edges(reader, element, element_attribute(element, "inside") ? ALL_DIRECTIONS : 0);
    if (rule->with || rule->edges.sides)
        return;
    if (owner == reader->scene->written)
        faults_error(reader->faults, FAULT_MISSING_ATTRIBUTE, element->place,
                     "a touch needs \"with\" or \"edges\", unless it is inside a node");
    rule->with = rule->subjects;
    rule->subjects = one_name(reader, NAME_SELF);
}

static const char *const TRIGGERS[TRIGGER_COUNT] = {"start", "touch", "key",   "release",
                                                    "hold",  "click", "every", "after",
                                                    "when",  "while", "change"};

static bool read_trigger(SceneReader *reader, const Element *element, const Node *owner, Rule *rule)
{
    int count = 0;
    for (Trigger trigger = 0; trigger < TRIGGER_COUNT; trigger++) {
        if (element_attribute(element, TRIGGERS[trigger])) {
            rule->trigger = trigger;
            count++;
        }
    }
    if (count != 1) {
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "<on> needs exactly one of start, touch, key, release, hold, click, every, "
                     "after, when, while and change%s",
                     count > 1 ? "; a further condition goes in \"if\"" : "");
        return false;
    }
    const char *name = TRIGGERS[rule->trigger];
    if (rule->trigger == TRIGGER_TOUCH) {
        read_touch(reader, element, owner, rule);
    } else if (rule->trigger == TRIGGER_CLICK) {
        rule->subjects = read_names(reader, element, name, REFER_TO_NODE);
        rule->keys = read_binding(reader, element, "button", "Mouse Left");
    } else if (rule->trigger >= TRIGGER_EVERY) {
        rule->value = (rule->trigger >= TRIGGER_WHEN ? read_formula : read_time)(reader, element,
                                                                                 name, owner);
        return rule->value != NULL;
    } else if (rule->trigger != TRIGGER_START) {
        rule->keys = read_binding(reader, element, name, "");
    }
    return true;
}

static void reject_stray_attributes(SceneReader *reader, const Element *element)
{
    static const struct {
        const char *attribute, *trigger;
    } needs[] = {{"with", "touch"}, {"edges", "touch"}, {"inside", "touch"}, {"button", "click"}};
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (element_attribute(element, needs[i].attribute) &&
            !element_attribute(element, needs[i].trigger))
            faults_error(reader->faults, FAULT_STRUCTURE,
                         element_place_of(element, needs[i].attribute),
                         "\"%s\" goes only with \"%s\"", needs[i].attribute, needs[i].trigger);
}

/* It is a rule of its own, which watches the opposite. */
static void read_else(SceneReader *reader, const Element *element, Node *node, Rule *rule)
{
    if (rule->trigger != TRIGGER_WHEN) {
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "<else> goes only with \"when\"");
        return;
    }
    Rule *opposite = scene_copy(reader->scene, rule, sizeof *rule);
    opposite->place = element->place;
    opposite->twin = -1;
    rule->twin = 1;
    opposite->value = scene_copy(reader->scene, &(Formula){FORMULA_NOT, .operands = {rule->value}},
                                 sizeof(Formula));
    read_actions(reader, element, node, opposite);
    g_ptr_array_add(node->rules, opposite);
}

void read_rule(SceneReader *reader, const Element *element, Node *node)
{
    Rule *rule = scene_copy(reader->scene,
                            &(Rule){.place = element->place, .digest = element_digest(element)},
                            sizeof(Rule));
    bool has_trigger = read_trigger(reader, element, node, rule);
    if (has_trigger)
        reject_stray_attributes(reader, element);
    else
        rule->subjects = one_name(reader, NAME_SELF); /* so that its actions do not complain too */
    rule->condition = read_condition(reader, element, node);
    rule->cooldown = read_time(reader, element, "cooldown", node);
    read_actions(reader, element, node, rule);
    if (!has_trigger)
        return;
    if (!node->rules)
        node->rules =
            scene_own(reader->scene, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_add(node->rules, rule);
    FOR_EACH_CHILD(child, element)
        if (element_is(child, "else"))
            read_else(reader, child, node, rule);
}

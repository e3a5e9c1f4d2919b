#include "load/scene/reader.h"

typedef struct {
    SceneReader *reader;
    const Element *element;
    const Node *owner;
    const Rule *rule;
} ActionSource;

static const Formula *formula(const ActionSource *source, const char *name)
{
    return read_formula(source->reader, source->element, name, source->owner);
}

static Name name_of(const ActionSource *source, const char *attribute, NameUseKind kind)
{
    return read_name(source->reader, source->element, attribute, kind);
}

static void read_nodes(const ActionSource *source, Action *action)
{
    const Name *nodes = read_names(source->reader, source->element, "node", REFER_TO_NODE);
    if (!nodes && source->owner == source->reader->scene->written && !source->rule->subjects)
        faults_error(
            source->reader->faults, FAULT_MISSING_ATTRIBUTE, source->element->place,
            "<%s> needs the attribute \"node\" here, because this rule is about no one node",
            source->element->name);
    action->nodes = nodes ? nodes : one_name(source->reader, NAME_SELF);
}

static void add_assignment(const ActionSource *source, const char *target, const Formula *value,
                           GArray *assignments)
{
    const Attribute *variable = element_attribute(source->element, "var");
    Assignment assignment = {parse_formula(source->reader, target, variable->place, source->owner),
                             value};
    if (!assignment.target)
        return;
    FormulaKind kind = assignment.target->kind;
    if ((kind != FORMULA_VARIABLE && kind != FORMULA_FIELD) ||
        assignment.target->node == NAME_POINTER)
        value_reject(source->reader->faults, variable,
                     "something that can be changed, such as score or other.hp");
    else if (value)
        g_array_append_val(assignments, assignment);
}

static void read_variable_assignment(const ActionSource *source, GArray *assignments)
{
    Faults *faults = source->reader->faults;
    const char *variable = element_value(source->element, "var");
    if (!variable && !element_attribute(source->element, "value"))
        return;
    if (!value_required(faults, source->element, "var") ||
        !value_required(faults, source->element, "value"))
        return;
    const Formula *value = formula(source, "value");
    const Name *nodes = read_names(source->reader, source->element, "node", REFER_TO_NOTHING);
    if (!nodes)
        add_assignment(source, variable, value, assignments);
    for (; nodes && *nodes; nodes++) {
        g_autofree char *target = g_strconcat(*nodes, ".", variable, NULL);
        add_assignment(source, target, value, assignments);
    }
}

static void read_assignments(const ActionSource *source, Action *action)
{
    Scene *scene = source->reader->scene;
    GArray *assignments = scene_array(scene, sizeof(Assignment));
    action->assignments = assignments;
    for (const Field *field = FIELDS; field->name; field++) {
        const char *text = element_value(source->element, field->name);
        if (!text)
            continue;
        Assignment assignment = {
            scene_copy(scene, &(Formula){FORMULA_FIELD, .field = field}, sizeof(Formula)),
            field->type == FIELD_COLOUR ? NULL : formula(source, field->name)};
        if (assignment.value || colour_parse_css(text, &assignment.colour))
            g_array_append_val(assignments, assignment);
    }
    if (assignments->len > 0)
        read_nodes(source, action);
    read_variable_assignment(source, assignments);
}

static void read_placement(const ActionSource *source, Action *action)
{
    action->placement = (Placement){
        name_of(source, "at", REFER_TO_POINT),
        formula(source, "x"),
        formula(source, "y"),
        name_of(source, "within", REFER_TO_NODE),
        value_number(source->reader->faults, source->element, "cell", 0),
        read_names(source->reader, source->element, "avoid", REFER_TO_COLLIDER),
        read_names(source->reader, source->element, "over", REFER_TO_COLLIDER),
        name_of(source, "toward", REFER_TO_POINT),
        formula(source, "angle"),
        formula(source, "speed"),
    };
    if (action->placement.at && action->placement.within)
        faults_error(source->reader->faults, FAULT_STRUCTURE, source->element->place,
                     "<%s> takes \"at\" or \"within\", but not both", source->element->name);
}

static void read_spawn(const ActionSource *source, Action *action)
{
    read_placement(source, action);
    action->template = name_of(source, "template", REFER_TO_TEMPLATE);
    action->parent = name_of(source, "in", REFER_TO_NODE);
    action->count = formula(source, "count");
}

static void read_place(const ActionSource *source, Action *action)
{
    read_nodes(source, action);
    read_placement(source, action);
}

static void read_animate(const ActionSource *source, Action *action)
{
    read_nodes(source, action);
    action->animation = name_of(source, "name", REFER_TO_ANIMATION);
}

static void read_tween_action(const ActionSource *source, Action *action)
{
    read_nodes(source, action);
    action->tween = read_tween(source->reader, source->element, source->owner);
}

static Playback read_sound_file(SceneReader *reader, const Element *element)
{
    const Attribute *file = element_attribute(element, "src");
    return (Playback){file ? loader_sound(reader->loader, file) : NULL,
                      value_number(reader->faults, element, "volume", 1)};
}

Playback read_music(SceneReader *reader, const Element *element)
{
    Playback music = read_sound_file(reader, element);
    music.condition = read_formula(reader, element, "if", NULL);
    return music;
}

static void read_sound(const ActionSource *source, Action *action)
{
    action->sound = read_sound_file(source->reader, source->element);
}

static void read_emit(const ActionSource *source, Action *action)
{
    action->emit.name = name_of(source, "name", REFER_TO_NOTHING);
    action->emit.value = formula(source, "value");
}

static void read_wait(const ActionSource *source, Action *action)
{
    action->time = read_time(source->reader, source->element, "time", source->owner);
    action->renews = value_flag(source->reader->faults, source->element, "renew", false);
}

static void read_restart(const ActionSource *source, Action *action)
{
    action->leave.carry = read_names(source->reader, source->element, "carry", REFER_TO_VARIABLE);
}

static void read_go(const ActionSource *source, Action *action)
{
    read_restart(source, action);
    const Attribute *target = element_attribute(source->element, "to");
    const Element *root = target ? loader_document(source->reader->loader, target, "scene") : NULL;
    action->leave.path = root ? root->place.file : NULL;
    if (!root)
        action->condition = constant_formula(source->reader, 0);
}

static const struct {
    const char *name;
    void (*read)(const ActionSource *source, Action *action);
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
            ACTIONS[kind].read(&(ActionSource){reader, element, owner, rule}, &action);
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
    /* The enum ends with the two triggers that take a time, then the three that take a formula. */
    G_STATIC_ASSERT(TRIGGER_EVERY + 2 == TRIGGER_WHEN && TRIGGER_WHEN + 3 == TRIGGER_COUNT);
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

/* An <else> becomes a second rule, with the negated condition. */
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
        rule->subjects = one_name(reader, NAME_SELF); /* avoids further errors from its actions */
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

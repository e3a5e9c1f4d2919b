#include "load/scene/reader.h"

static void read_touch(SceneReader *reader, const Element *element, const Node *owner, Rule *rule)
{
    rule->subjects = read_names(reader, element, "touch", REFER_TO_COLLIDER);
    rule->with = read_obstacles(reader, element, "with");
    rule->edges =
        read_edges(reader, element, element_attribute(element, "inside") ? ALL_DIRECTIONS : 0);
    rule->sides = parse_sides(element_value(element, "side"));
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
    } needs[] = {{"with", "touch"},
                 {"edges", "touch"},
                 {"inside", "touch"},
                 {"side", "touch"},
                 {"button", "click"}};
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
    opposite->digest = ~rule->digest;
    opposite->trigger_digest = ~rule->trigger_digest;
    rule->twin = 1;
    opposite->value = scene_copy(reader->scene, &(Formula){FORMULA_NOT, .operands = {rule->value}},
                                 sizeof(Formula));
    read_actions(reader, element, node, opposite);
    g_ptr_array_add(node->rules, opposite);
}

void read_rule(SceneReader *reader, const Element *element, Node *node)
{
    Rule *rule = scene_copy(reader->scene,
                            &(Rule){.place = element->place,
                                    .digest = element_digest(element),
                                    .trigger_digest = element_own_digest(element)},
                            sizeof(Rule));
    bool has_trigger = read_trigger(reader, element, node, rule);
    if (has_trigger)
        reject_stray_attributes(reader, element);
    else
        rule->subjects = one_name(reader, NAME_SELF); /* avoids further errors from its actions */
    reader->self_names = rule->subjects;
    reader->other_names = rule->with;
    rule->condition = read_condition(reader, element, node);
    rule->cooldown = read_time(reader, element, "cooldown", node);
    read_actions(reader, element, node, rule);
    reader->self_names = reader->other_names = NULL;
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

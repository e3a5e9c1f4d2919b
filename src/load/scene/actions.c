#include <string.h>

#include "base/path.h"
#include "load/scene/reader.h"

typedef struct {
    SceneReader *reader;
    const Element *element;
    const Node *owner;
    Rule *rule;
    bool is_repeated; /* it is inside a <do each> */
} ActionSource;

static const Formula *formula(const ActionSource *source, const char *name)
{
    return read_formula(source->reader, source->element, name, source->owner);
}

static Name name_of(const ActionSource *source, const char *attribute, NameUseKind kind)
{
    return read_name(source->reader, source->element, attribute, kind);
}

static const Formula *text_of(const ActionSource *source, const char *attribute)
{
    return read_text_formula(source->reader, source->element, attribute, source->owner);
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

/* What "var" names, if there is no "node". NULL after an error. */
static const Formula *read_target(const ActionSource *source, const Attribute *variable)
{
    GArray *references = source->reader->references;
    const Formula *target =
        parse_formula(source->reader, variable->value, variable->place, source->owner);
    if (target && target->kind == FORMULA_MEMBER &&
        !query_can_be_set(target->query)) /* a property will not do */
        g_array_index(references, NameUse, references->len - 1).kind = REFER_TO_VARIABLE;
    if (!target || ((target->kind == FORMULA_VARIABLE || target->kind == FORMULA_MEMBER ||
                     target->kind == FORMULA_FIELD) &&
                    target->node != NAME_POINTER))
        return target;
    value_reject(source->reader->faults, variable,
                 "something that can be changed, such as score or other.hp");
    return NULL;
}

/* The same with a "node", whose variable or field it is. */
static const Formula *read_target_in_nodes(const ActionSource *source, const Attribute *variable,
                                           Action *action)
{
    const Field *field = field_named(variable->value);
    Formula target = {FORMULA_FIELD, .field = field};
    if (!field || field->type == FIELD_COLOUR)
        target = (Formula){FORMULA_MEMBER, .name = name_intern(variable->value),
                           .query = query_named(variable->value)};
    action->nodes = read_holders(source->reader, source->element,
                                 query_can_be_set(target.query) ? NULL : target.name);
    return scene_copy(source->reader->scene, &target, sizeof target);
}

static void read_variable_assignment(const ActionSource *source, Action *action,
                                     GArray *assignments)
{
    Faults *faults = source->reader->faults;
    const Element *element = source->element;
    bool has_text = element_attribute(element, "text") != NULL;
    if (!has_text && !element_attribute(element, "var") && !element_attribute(element, "value"))
        return;
    const Attribute *variable = value_required(faults, element, "var");
    if (!variable || (!has_text && !value_required(faults, element, "value")))
        return;
    if (has_text && element_attribute(element, "value"))
        faults_error(faults, FAULT_STRUCTURE, element->place,
                     "<set> takes \"value\" or \"text\", but not both");
    Assignment assignment = {.value =
                                 has_text ? text_of(source, "text") : formula(source, "value")};
    assignment.target = element_attribute(element, "node")
                            ? read_target_in_nodes(source, variable, action)
                            : read_target(source, variable);
    if (assignment.target && assignment.value)
        g_array_append_val(assignments, assignment);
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
    read_variable_assignment(source, action, assignments);
}

static void read_placement(const ActionSource *source, Action *action)
{
    bool has_formula = strchr(element_value_or(source->element, "at", ""), '{') != NULL;
    action->placement = (Placement){
        has_formula ? NULL : name_of(source, "at", REFER_TO_POINT),
        has_formula ? text_of(source, "at") : NULL,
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
    if (element_attribute(source->element, "at") && action->placement.within)
        faults_error(source->reader->faults, FAULT_STRUCTURE, source->element->place,
                     "<%s> takes \"at\" or \"within\", but not both", source->element->name);
}

static void read_spawn(const ActionSource *source, Action *action)
{
    read_placement(source, action);
    action->template = read_word(source->reader, source->element, "template", REFER_TO_TEMPLATE);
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
    action->animation = text_of(source, "name");
    if (action->animation && action->animation->kind == FORMULA_TEXT)
        read_word(source->reader, source->element, "name", REFER_TO_ANIMATION);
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
    action->emit.name = read_word(source->reader, source->element, "name", REFER_TO_NOTHING);
    action->emit.value = formula(source, "value");
}

static void read_wait(const ActionSource *source, Action *action)
{
    if (source->is_repeated) {
        faults_error(source->reader->faults, FAULT_STRUCTURE, source->element->place,
                     "a <wait> cannot be inside a <do> that has \"each\"; put it after that, or in "
                     "a rule of those nodes");
        action->condition = constant_formula(source->reader, 0);
    }
    action->time = read_time(source->reader, source->element, "time", source->owner);
    action->renews = value_flag(source->reader->faults, source->element, "renew", false);
}

static void read_restart(const ActionSource *source, Action *action)
{
    action->leave.place = source->element->place;
    action->leave.carry = read_words(source->reader, source->element, "carry", REFER_TO_VARIABLE);
    action->leave.forgets = value_flag(source->reader->faults, source->element, "forget", false);
}

/* A scene that is named without a formula is read now, so that a wrong name shows at once. */
static const Formula *read_scene_path(const ActionSource *source, Action *action)
{
    const Formula *written = text_of(source, "to");
    if (!written || written->kind != FORMULA_TEXT)
        return written;
    Attribute target = *element_attribute(source->element, "to");
    target.value = written->constant.text;
    const Element *root = loader_document(source->reader->loader, &target, "scene");
    if (!root) {
        action->condition = constant_formula(source->reader, 0);
        return written;
    }
    g_autofree char *found = path_from(target.place.file, root->place.file);
    Formula path = {
        FORMULA_TEXT,
        {0, path_is_absolute(target.value) ? root->place.file : g_intern_string(found)}};
    return scene_copy(source->reader->scene, &path, sizeof path);
}

static void read_go(const ActionSource *source, Action *action)
{
    read_restart(source, action);
    action->leave.scene = read_scene_path(source, action);
    action->leave.map = text_of(source, "map");
    action->leave.level = text_of(source, "level");
    action->leave.at = text_of(source, "at");
    action->leave.x = formula(source, "x");
    action->leave.y = formula(source, "y");
    action->nodes = read_names(source->reader, source->element, "node", REFER_TO_NODE);
    if (action->leave.scene || action->leave.map || action->leave.level)
        return;
    faults_error(source->reader->faults, FAULT_MISSING_ATTRIBUTE, source->element->place,
                 "<go> needs the attribute \"to\", \"map\" or \"level\"");
    action->condition = constant_formula(source->reader, 0);
}

static const struct {
    const char *name;
    void (*read)(const ActionSource *source, Action *action);
} ACTIONS[ACTION_KIND_COUNT] = {
    [ACTION_SET] = {"set", read_assignments},
    [ACTION_ADD] = {"add", read_assignments},
    [ACTION_SPAWN] = {"spawn", read_spawn},
    [ACTION_REMOVE] = {"remove", read_nodes},
    [ACTION_PLACE] = {"place", read_place},
    [ACTION_ANIMATE] = {"animate", read_animate},
    [ACTION_TWEEN] = {"tween", read_tween_action},
    [ACTION_SOUND] = {"sound", read_sound},
    [ACTION_EMIT] = {"emit", read_emit},
    [ACTION_WAIT] = {"wait", read_wait},
    [ACTION_RESTART] = {"restart", read_restart},
    [ACTION_GO] = {"go", read_go},
    [ACTION_DO] = {"do"},
};

static void append_actions(const ActionSource *parent);

static void end_block(GArray *actions, guint start)
{
    g_array_index(actions, Action, start).block_length = actions->len - start - 1;
}

/* A rule's list is flat. A <do> is followed by its actions, then an ACTION_ELSE, then the actions
 * of its <else>. Each of the two markers knows how many actions to skip. */
static void append_block(const ActionSource *source)
{
    SceneReader *reader = source->reader;
    GArray *actions = source->rule->actions;
    guint start = actions->len;
    const Name *outer_others = reader->other_names;
    Action action = {ACTION_DO,
                     .nodes = read_names(reader, source->element, "each", REFER_TO_NODE)};
    reader->other_names = action.nodes ? action.nodes : outer_others;
    action.condition = read_condition(reader, source->element, source->owner);
    if (!action.nodes && !action.condition)
        faults_error(source->reader->faults, FAULT_MISSING_ATTRIBUTE, source->element->place,
                     "<do> needs the attribute \"if\" or \"each\"");
    action.has_else = element_child(source->element, "else") != NULL;
    g_array_append_val(actions, action);
    ActionSource inside = *source;
    inside.is_repeated |= action.nodes != NULL;
    append_actions(&inside);
    reader->other_names = outer_others;
    guint middle = actions->len;
    if (action.has_else)
        g_array_append_vals(actions, &(Action){ACTION_ELSE}, 1);
    end_block(actions, start);
    FOR_EACH_CHILD(otherwise, source->element) {
        if (!element_is(otherwise, "else"))
            continue;
        append_actions(&(ActionSource){source->reader, otherwise, source->owner, source->rule,
                                       source->is_repeated});
        end_block(actions, middle);
    }
}

static void append_actions(const ActionSource *parent)
{
    FOR_EACH_CHILD(element, parent->element) {
        for (ActionKind kind = 0; kind < ACTION_ELSE; kind++) {
            if (!element_is(element, ACTIONS[kind].name))
                continue;
            ActionSource source = {parent->reader, element, parent->owner, parent->rule,
                                   parent->is_repeated};
            if (kind == ACTION_DO) {
                append_block(&source);
                continue;
            }
            Action action = {kind, read_condition(source.reader, element, source.owner)};
            ACTIONS[kind].read(&source, &action);
            g_array_append_val(source.rule->actions, action);
        }
    }
}

void read_actions(SceneReader *reader, const Element *parent, const Node *owner, Rule *rule)
{
    rule->actions = scene_array(reader->scene, sizeof(Action));
    append_actions(&(ActionSource){reader, parent, owner, rule});
}

/* The commands that are scene XML in JSON: an element to add, or an action to run once. */
#include <string.h>

#include "drive/parts.h"
#include "load/scene/scene_reader.h"

static Node *find_parent(Call *call)
{
    if (!message_value(call->message, "in"))
        return call->scene->root;
    g_autoptr(GPtrArray) nodes = call_select(call, "in");
    Node *parent = nodes && nodes->len > 0 ? nodes->pdata[0] : NULL;
    if (nodes && !parent)
        message_fail(call->message, "the node that \"in\" names is gone");
    if (!parent || parent->kind == NODE_GROUP || parent->kind == NODE_LAYER)
        return parent;
    message_fail(call->message, "\"in\" should be a group or an object layer, not a %s",
                 node_kind_name(parent->kind));
    return NULL;
}

static void reply_with_serials(Call *call, const GPtrArray *nodes)
{
    json_open_array(call->reply, "serials");
    for (guint i = 0; i < nodes->len; i++)
        json_number(call->reply, NULL, (double)((const Node *)nodes->pdata[i])->state.serial);
    json_close_array(call->reply);
}

static const Addition *call_add(Call *call, const Draft *draft, Node *parent)
{
    guint names = call->scene->colliders->len + call->scene->selectors->len;
    const Addition *addition = addition_read(call->driver->additions, call->message, draft, parent);
    bool has_new_name = call->scene->colliders->len + call->scene->selectors->len != names;
    sim_note_scene_change(call->sim, has_new_name || (addition && addition->is_lasting));
    if (has_new_name) /* which this very command may have to avoid */
        sim_tidy(call->sim);
    return addition;
}

void op_add(Call *call)
{
    static const char *const declarations[] = {"var", "on",    "template", "action", "music",
                                               "tag", "shape", "sort",     NULL};
    Message *message = call->message;
    const char *kind = message_text(message, "kind");
    if (kind && message_value(message, "in") && g_strv_contains(declarations, kind))
        message_fail(message, "a %s is added to the scene, so it takes no \"in\"", kind);
    else if (kind && scene_names_behaviour(kind))
        message_fail(message,
                     "a %s cannot be added by itself; put it in the \"children\" of a new node",
                     kind);
    Node *parent = find_parent(call);
    g_autoptr(Draft) draft = addition_draft(NULL);
    draft_element(draft, message, message->command, (const char *[]){"op", "request", "in", NULL});
    const Addition *addition = call_add(call, draft, parent);
    if (!addition)
        return;

    g_autoptr(GPtrArray) added = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; !error && i < node_child_count(addition->holder); i++) {
        Node *node = sim_add(call->sim, node_child(addition->holder, i), parent, &error);
        if (node)
            g_ptr_array_add(added, node);
    }
    for (guint i = 0; error && i < added->len; i++)
        sim_remove(call->sim, added->pdata[i]);
    if (error)
        message_fail(message, "adding this %s", error->message);
    else
        reply_with_serials(call, added);
}

/* An action refers to nodes only by name. So a node that is given by its serial number gets one of
 * these names for the moment. */
static const struct {
    const char *key, *lent_name;
} LENT_NAMES[] = {
    {"at", "cited-at"}, {"within", "cited-within"}, {"toward", "cited-toward"}, {"in", "cited-in"}};

static bool is_by_serial(const Call *call, size_t index)
{
    return YAJL_IS_NUMBER(message_value(call->message, LENT_NAMES[index].key));
}

/* Fails on a name that no node has had. Call it before the reader runs, since reading a name makes
 * it known. */
static void check_placement(Call *call)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LENT_NAMES); i++) {
        G_GNUC_UNUSED g_autoptr(GPtrArray) nodes = message_value(call->message, LENT_NAMES[i].key)
                                                       ? call_select(call, LENT_NAMES[i].key)
                                                       : NULL;
    }
}

/* Returns what it spawned, as a new array. */
static GPtrArray *perform(Call *call, const Rule *rule, Node *self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LENT_NAMES); i++) {
        g_autoptr(GPtrArray) nodes =
            is_by_serial(call, i) ? call_select(call, LENT_NAMES[i].key) : NULL;
        if (nodes)
            sim_lend_name(call->sim, name_intern(LENT_NAMES[i].lent_name),
                          nodes->len > 0 ? nodes->pdata[0] : NULL);
    }
    return sim_perform(call->sim, rule, self);
}

/* The command as the one action of a rule. `others` are the keys that are not the action's own. */
static const Rule *read_action(Call *call, const char *const *others)
{
    Message *message = call->message;
    if (message_value(message, "kind"))
        message_fail_unknown(message, "key", "kind", others);
    g_autoptr(Draft) draft = addition_draft("group");
    draft_open(draft, "on");
    draft_attribute(draft, "start", "true");
    draft_open(draft, message_text(message, "op"));
    g_autoptr(GPtrArray) skipped = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(LENT_NAMES); i++) {
        if (is_by_serial(call, i)) {
            draft_attribute(draft, LENT_NAMES[i].key, LENT_NAMES[i].lent_name);
            g_ptr_array_add(skipped, (void *)LENT_NAMES[i].key);
        }
    }
    double seconds = 0;
    if (json_to_number(message_value(message, "time"), &seconds)) {
        draft_time(draft, "time", seconds * 1000);
        g_ptr_array_add(skipped, "time");
    }
    for (; *others; others++)
        g_ptr_array_add(skipped, (void *)*others);
    g_ptr_array_add(skipped, NULL);
    draft_members(draft, message, message->command, (const char *const *)skipped->pdata);
    const Addition *addition = call_add(call, draft, call->scene->root);
    return addition ? node_rule(node_child(addition->holder, 0), 0) : NULL;
}

static void check_spawn(Call *call, const Rule *rule, size_t count)
{
    const Node *template =
        scene_template(call->scene, g_array_index(rule->actions, Action, 0).template);
    call_variables(call, template, false);
    if (faults_count(sim_faults(call->sim)) > 0)
        message_fail(call->message, "play has stopped; restart it first");
    else if (!sim_has_room(call->sim, template, count))
        message_fail(call->message, "spawning this passes the limit of %d spawned nodes",
                     LIMIT_NODES_IN_PLAY);
}

void op_spawn(Call *call)
{
    Message *message = call->message;
    const char *id = message_text(message, "id");
    if (id && (!*id || name_is_reserved(name_find(id))))
        message_fail(message, "\"id\" should be another name; rules use this one");
    int64_t count = message_integer(message, "count", 1, 0, LIMIT_COORDINATE);
    find_parent(call);
    check_placement(call);
    const Rule *rule = read_action(call, (const char *[]){"op", "request", "id", "vars", NULL});
    if (rule)
        check_spawn(call, rule, (size_t)count);
    if (message_has_failed(message))
        return;
    g_autoptr(GPtrArray) spawned = perform(call, rule, call->scene->root);
    additions_drop_last(call->driver->additions); /* the copies come from the template */
    for (guint i = 0; i < spawned->len; i++) {
        if (id)
            sim_rename(call->sim, spawned->pdata[i], name_intern(id));
        call_variables(call, spawned->pdata[i], true);
    }
    reply_with_serials(call, spawned);
}

void op_sound(Call *call)
{
    const Rule *rule = read_action(call, (const char *[]){"op", "request", NULL});
    if (rule)
        g_ptr_array_unref(perform(call, rule, call->scene->root));
}

static void act_on(Call *call, const GPtrArray *nodes)
{
    const Rule *rule = read_action(call, (const char *[]){"op", "request", "node", NULL});
    for (guint i = 0; nodes && rule && i < nodes->len; i++)
        g_ptr_array_unref(perform(call, rule, nodes->pdata[i]));
}

void op_tween(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select(call, "node");
    act_on(call, nodes);
}

void op_place(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select(call, "node");
    check_placement(call);
    act_on(call, nodes);
}

void op_animate(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select(call, "node");
    const char *name = message_text(call->message, "name");
    for (guint i = 0; nodes && name && i < nodes->len; i++)
        if (!node_find_animation(nodes->pdata[i], name_find(name)))
            message_fail_unknown(call->message, "animation", name, (const char *[]){NULL});
    act_on(call, nodes);
}

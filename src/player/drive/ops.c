/* The list of commands. A new one is a row here, its function, and its place in
 * schemas/protocol.schema.json and diorama-protocol(7). */
#include <string.h>

#include "player/drive/parts.h"

enum { IS_QUESTION = 1, NEEDS_NO_SCENE = 2 };

static const struct {
    const char *name;
    void (*run)(Call *call);
    const char *needs;
    const char *allows; /* NULL if it checks its keys itself */
    unsigned flags;
} OPS[] = {
    {"load", op_load, "", "file level scene", NEEDS_NO_SCENE},
    {"restart", op_restart, "", ""},
    {"quit", op_quit, "", "", NEEDS_NO_SCENE},
    {"step", op_step, "", "ticks keys", NEEDS_NO_SCENE},
    {"input", op_input, "action", "action key button x y dx dy", NEEDS_NO_SCENE},
    {"window", op_window, "", "title width height background icon fps"},
    {"add", op_add, "kind"},
    {"spawn", op_spawn, "template"},
    {"sound", op_sound, "src"},
    {"place", op_place, "node"},
    {"animate", op_animate, "node name"},
    {"tween", op_tween, "node"},
    {"set", op_set, ""},
    {"remove", op_remove, "node", "node"},
    {"move", op_move, "node to", "node to"},
    {"camera", op_camera, "", "x y zoom"},
    {"set_tiles", op_set_tiles, "layer column row tiles", "layer column row tiles tileset flip"},
    {"state", op_state, "", "", IS_QUESTION},
    {"node", op_node, "node", "node", IS_QUESTION},
    {"tile", op_tile, "x y", "x y", IS_QUESTION},
    {"tiles", op_tiles, "layer", "layer column row columns rows", IS_QUESTION},
    {"objects", op_objects, "", "in", IS_QUESTION},
    {"screenshot", op_screenshot, "file", "file"},
};

bool call_op(Call *call)
{
    Message *message = call->message;
    const char *name = message_text(message, "op");
    const char *names[G_N_ELEMENTS(OPS) + 1] = {0};
    for (size_t i = 0; name && i < G_N_ELEMENTS(OPS); i++) {
        names[i] = OPS[i].name;
        if (strcmp(name, OPS[i].name) != 0)
            continue;
        if (!call->sim && !(OPS[i].flags & NEEDS_NO_SCENE))
            message_fail(message, "there is no scene, because the level cannot be loaded");
        else if ((!OPS[i].allows || message_allows(message, OPS[i].allows)) &&
                 message_needs(message, OPS[i].needs))
            OPS[i].run(call);
        return OPS[i].flags & IS_QUESTION;
    }
    return !message_has_failed(message) &&
           message_fail_unknown(message, "op", name ? name : "", names);
}

static void list_names(Node *node, void *names)
{
    if (node->id || node->template)
        g_ptr_array_add(names, (void *)(node->id ? node->id : node->template));
    for (const Name *tag = node->tags; tag && *tag; tag++)
        g_ptr_array_add(names, (void *)*tag);
}

/* A rule may have removed a node just before its driver names it, so only a name that nothing has
 * ever borne is an error. */
static bool select_by(Call *call, const char *key, yajl_val value, GPtrArray *chosen)
{
    double serial = 0;
    if (YAJL_IS_STRING(value) && name_find(value->u.string)) {
        g_ptr_array_extend_and_steal(chosen, sim_select(call->sim, name_find(value->u.string)));
        return true;
    }
    if (YAJL_IS_STRING(value)) {
        enum { MOST_NAMES_TO_SEARCH = 2000 };
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        node_visit(call->scene->root, list_names, names);
        g_ptr_array_set_size(names, (int)MIN(names->len, MOST_NAMES_TO_SEARCH) + 1);
        names->pdata[names->len - 1] = NULL;
        return message_fail_unknown(call->message, "node", value->u.string,
                                    (const char *const *)names->pdata);
    }
    if (!json_to_number(value, &serial) || serial < 1 || serial != floor(serial) || serial > 0x1p53)
        return message_fail(call->message,
                            "\"%s\" should be a name, a node's serial number or a list of those",
                            key);
    Node *node = sim_find(call->sim, (uint64_t)serial);
    if (node)
        g_ptr_array_add(chosen, node);
    return true;
}

static GPtrArray *select_nodes(Call *call, const char *key, bool keeps_gaps)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    yajl_val value = message_value(call->message, key);
    bool is_list = YAJL_IS_ARRAY(value);
    for (size_t i = 0; i < (is_list ? value->u.array.len : 1); i++) {
        guint before = chosen->len;
        if (!select_by(call, key, is_list ? value->u.array.values[i] : value, chosen))
            return NULL;
        if (keeps_gaps && is_list && chosen->len == before)
            g_ptr_array_add(chosen, NULL);
        if (chosen->len > LIMIT_MESSAGE_VALUES) {
            message_fail(call->message, "\"%s\" names more than the limit of %d nodes", key,
                         LIMIT_MESSAGE_VALUES);
            return NULL;
        }
    }
    return g_steal_pointer(&chosen);
}

GPtrArray *call_select(Call *call, const char *key)
{
    return select_nodes(call, key, false);
}

GPtrArray *call_select_with_gaps(Call *call, const char *key)
{
    return select_nodes(call, key, true);
}

const Addition *call_add(Call *call, const Draft *draft, Node *parent)
{
    const LiveLevel *level = call->driver->run->level;
    guint colliders = call->scene->colliders->len;
    const Addition *addition = addition_read(live_level_load(level), live_level_assets(level),
                                             call->message, draft, parent);
    bool has_new_collider = call->scene->colliders->len != colliders;
    sim_note_scene_change(call->sim, has_new_collider || (addition && addition->is_lasting));
    if (has_new_collider) /* which this very command may have to avoid */
        sim_tidy(call->sim);
    return addition;
}

const Node *driver_pattern(Driver *driver, Message *message, const Draft *draft)
{
    const LiveLevel *level = driver->run->level;
    return addition_pattern(live_level_load(level), live_level_assets(level), message, draft);
}

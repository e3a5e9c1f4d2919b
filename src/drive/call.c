/* What several commands need: the nodes that they name, and the art that they show. */
#include "drive/parts.h"

static void list_names(Node *node, void *names)
{
    if (node->id || node->template)
        g_ptr_array_add(names, (void *)(node->id ? node->id : node->template));
    for (const Name *tag = node->tags; tag && *tag; tag++)
        g_ptr_array_add(names, (void *)*tag);
}

/* A rule may have removed a node just before its driver names it, so only a name that nothing has
 * ever had is an error. */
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

const Node *driver_look(Driver *driver, Message *message, const StateItem *item)
{
    g_autoptr(Draft) draft = addition_draft("sprite");
    draft_time(draft, "frame-time", item->frame_delay);
    if (!isnan(item->width)) { /* any size will do, so long as a save of the art leaves it */
        draft_number(draft, "width", 1);
        draft_number(draft, "height", 1);
    }
    g_auto(GStrv) files = g_strsplit(item->images, "\n", -1);
    for (char **file = files; *file && **file; file++) {
        draft_open(draft, "frame");
        draft_attribute(draft, "src", *file);
        draft_close(draft);
    }
    return *item->images ? addition_pattern(driver->additions, message, draft) : NULL;
}

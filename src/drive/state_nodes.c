/* A whole state as nodes of the scene. Its background, sprites and texts each have a group, whose
 * children are matched to the new state's by their ids and changed in place. */
#include <string.h>

#include "drive/parts.h"

/* One node that the state asks for. */
typedef struct {
    const StateItem *item;
    const Node *pattern;
} WantedNode;

static Node *group_for(Driver *driver, double z, bool is_fixed)
{
    g_autoptr(Draft) draft = addition_draft("group");
    draft_number(draft, "z", z);
    draft_attribute(draft, "fixed", is_fixed ? "true" : "false");
    const Node *pattern = addition_pattern(driver->additions, driver->state.message, draft);
    Node *root = session_scene(driver->options.session)->root;
    for (size_t i = node_child_count(root); i-- > 0;)
        if (node_child(root, i)->state.origin == pattern && !node_child(root, i)->state.is_removed)
            return node_child(root, i);
    g_autoptr(GError) error = NULL;
    Node *group = sim_add(session_sim(driver->options.session), pattern, root, &error);
    if (!group)
        message_fail(driver->state.message, "the state %s", error->message);
    return group;
}

static const char *id_of(const char *id)
{
    return id ? id : "";
}

static bool can_reuse(const Node *node, const WantedNode *want)
{
    return !node->state.is_removed && node->kind == want->pattern->kind &&
           (node->kind == NODE_SPRITE || node->state.origin == want->pattern) &&
           strcmp(id_of(node->id), id_of(want->item->id)) == 0;
}

static bool has_same_nodes(const Node *group, const GArray *wanted)
{
    bool is_same = node_child_count(group) == wanted->len;
    for (guint i = 0; is_same && i < wanted->len; i++)
        is_same = can_reuse(node_child(group, i), &g_array_index(wanted, WantedNode, i));
    return is_same;
}

/* For each wanted node, the one that can be reused, or NULL. The rest are removed. Equal ids pair
 * off in order.
 */
static GPtrArray *match_nodes(Sim *sim, const Node *group, const GArray *wanted)
{
    g_autoptr(GHashTable) by_id =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    for (size_t i = 0; i < node_child_count(group); i++) {
        const char *id = id_of(node_child(group, i)->id);
        if (!g_hash_table_contains(by_id, id))
            g_hash_table_insert(by_id, (void *)id, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(by_id, id), node_child(group, i));
    }
    GPtrArray *nodes = g_ptr_array_sized_new(wanted->len);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < wanted->len; i++) {
        const WantedNode *want = &g_array_index(wanted, WantedNode, i);
        GQueue *namesakes = g_hash_table_lookup(by_id, id_of(want->item->id));
        Node *node = namesakes ? g_queue_pop_head(namesakes) : NULL;
        g_ptr_array_add(nodes, node && can_reuse(node, want) ? node : NULL);
        g_hash_table_add(kept, nodes->pdata[i]);
    }
    for (size_t i = 0; i < node_child_count(group); i++)
        if (!g_hash_table_contains(kept, node_child(group, i)))
            sim_remove(sim, node_child(group, i));
    return nodes;
}

/* Gives the group the wanted children, in order. Past the limit, the last are left out. */
static void rebuild_group(Driver *driver, Node *group, GArray *wanted)
{
    Sim *sim = session_sim(driver->options.session);
    g_autoptr(GPtrArray) nodes = match_nodes(sim, group, wanted);
    sim_tidy(sim);
    guint count = 0;
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < wanted->len; i++) {
        WantedNode want = g_array_index(wanted, WantedNode, i);
        Node *node = nodes->pdata[i];
        if (!node && !error && (node = sim_add(sim, want.pattern, group, &error))) {
            sim_rename(sim, node, name_hold(want.item->id));
            g_ptr_array_add(driver->state.ids, (void *)node->id);
        }
        nodes->pdata[count] = node;
        g_array_index(wanted, WantedNode, count) = want;
        count += node != NULL;
    }
    if (error)
        message_fail(driver->state.message, "the state %s", error->message);
    g_array_set_size(wanted, count);
    for (guint i = 0; i < count; i++)
        group->children->pdata[i] = nodes->pdata[i];
    sim_note_scene_change(sim, true);
}

static void apply_item(Sim *sim, Node *node, const WantedNode *want)
{
    const StateItem *item = want->item;
    Fields *now = &node->now;
    Vec was_at = {now->x, now->y};
    Vec size = {now->width, now->height};
    *now = DEFAULT_FIELDS;
    now->width = size.x;
    now->height = size.y;
    now->x = item->x;
    now->y = item->y;
    if (node->kind == NODE_TEXT) {
        node_set_text(node, item->content);
        now->fill = (Colour){(uint8_t)item->red, (uint8_t)item->green, (uint8_t)item->blue,
                             (uint8_t)item->alpha};
    } else {
        node->state.origin = want->pattern; /* which a reload goes by */
        node->identity = want->pattern->identity;
        node_set_look(node, want->pattern);
        now->width = isnan(item->width) ? want->pattern->now.width : item->width;
        now->height = isnan(item->height) ? want->pattern->now.height : item->height;
    }
    sim_note_change(sim, node, was_at);
}

/* Takes the array. */
static void show_nodes(Driver *driver, double z, bool is_fixed, GArray *wanted)
{
    Node *group = group_for(driver, z, is_fixed);
    if (group && !has_same_nodes(group, wanted))
        rebuild_group(driver, group, wanted);
    for (guint i = 0; group && i < wanted->len; i++)
        apply_item(session_sim(driver->options.session), node_child(group, i),
                   &g_array_index(wanted, WantedNode, i));
    g_array_unref(wanted);
}

static GArray *wanted_sprites(Driver *driver, const StateItem *items, guint count)
{
    GArray *wanted = g_array_sized_new(FALSE, FALSE, sizeof(WantedNode), count);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL); /* equal lists share one string */
    for (guint i = 0; i < count; i++) {
        const StateItem *item = &items[i];
        const WantedNode *like = g_hash_table_lookup(latest, item->images);
        bool is_known = like && like->item->frame_delay == item->frame_delay &&
                        isnan(like->item->width) == isnan(item->width);
        WantedNode want = {item, is_known ? like->pattern
                                          : driver_look(driver, driver->state.message, item)};
        if (want.pattern)
            g_array_append_val(wanted, want);
        if (want.pattern && !is_known)
            g_hash_table_insert(latest, (void *)item->images,
                                &g_array_index(wanted, WantedNode, wanted->len - 1));
    }
    return wanted;
}

static GArray *wanted_texts(Driver *driver, const WholeState *state)
{
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(WantedNode));
    for (guint i = 0; i < state->texts->len; i++) {
        const StateItem *item = &g_array_index(state->texts, StateItem, i);
        const char *font = item->font && *item->font ? item->font : state->window.font;
        g_autoptr(Draft) draft = addition_draft("text");
        draft_number(draft, "size", round(item->size * 4) / 4); /* each size is a font to load */
        if (font && *font)
            draft_attribute(draft, "font", font);
        WantedNode want = {item, addition_pattern(driver->additions, driver->state.message, draft)};
        if (want.pattern)
            g_array_append_val(wanted, want);
    }
    return wanted;
}

static void hold_id(Node *node, void *ids)
{
    if (node->id)
        g_ptr_array_add(ids, (void *)name_hold(node->id));
}

/* Ids may come and go without end, so only those that a node has stay held. */
static void release_ids(Driver *driver)
{
    GPtrArray *before = driver->state.ids;
    driver->state.ids = g_ptr_array_new_with_free_func((GDestroyNotify)name_release);
    node_visit(session_scene(driver->options.session)->root, hold_id, driver->state.ids);
    driver->state.ids_in_use = driver->state.ids->len;
    g_ptr_array_unref(before);
}

bool driver_show_window(Driver *driver)
{
    if (!session_sim(driver->options.session))
        return false;
    driver_apply_window(driver, driver->state.message);
    if (!driver->state.message)
        return false;
    const char *background = driver->state.message->state->window.background;
    g_autofree char *images =
        g_strconcat(background && *background ? background : NULL, "\n", NULL);
    Size size = scene_picture_size(session_scene(driver->options.session));
    StateItem backdrop = {.width = size.width, .height = size.height, .images = images};
    show_nodes(driver, -LIMIT_COORDINATE, true, wanted_sprites(driver, &backdrop, images != NULL));
    return true;
}

void driver_show_state(Driver *driver)
{
    if (!driver_show_window(driver))
        return;
    const WholeState *state = driver->state.message->state;
    show_nodes(
        driver, LIMIT_COORDINATE, false,
        wanted_sprites(driver, (const StateItem *)state->sprites->data, state->sprites->len));
    show_nodes(driver, LIMIT_COORDINATE, true, wanted_texts(driver, state));
    if (driver->state.ids->len > 2 * driver->state.ids_in_use + 256)
        release_ids(driver);
}

/* A whole state as nodes of the scene. Its background, sprites and texts each have a group, whose
 * children are matched to the new state's by their ids and changed in place. */
#include <string.h>

#include "player/drive/parts.h"

/* One node that the state asks for. */
typedef struct {
    const StateItem *item;
    const Node *pattern;
} Role;

static Draft *draft_of(const char *kind)
{
    Draft *draft = addition_draft();
    draft_open(draft, kind);
    return draft;
}

const Node *driver_look(Driver *driver, Message *message, const StateItem *item)
{
    g_autoptr(Draft) draft = draft_of("sprite");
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
    return *item->images ? driver_pattern(driver, message, draft) : NULL;
}

static Node *group_for(Driver *driver, double z, bool is_fixed)
{
    g_autoptr(Draft) draft = draft_of("group");
    draft_number(draft, "z", z);
    draft_attribute(draft, "fixed", is_fixed ? "true" : "false");
    const Node *pattern = driver_pattern(driver, driver->state, draft);
    Node *root = live_level_scene(driver->run->level)->root;
    for (size_t i = node_child_count(root); i-- > 0;)
        if (node_child(root, i)->origin == pattern && !node_child(root, i)->is_removed)
            return node_child(root, i);
    g_autoptr(GError) error = NULL;
    Node *group = sim_add(driver->run->sim, pattern, root, &error);
    if (!group)
        message_fail(driver->state, "the state %s", error->message);
    return group;
}

static const char *id_of(const char *id)
{
    return id ? id : "";
}

static bool can_play(const Node *node, const Role *role)
{
    return !node->is_removed && node->kind == role->pattern->kind &&
           (node->kind == NODE_SPRITE || node->origin == role->pattern) &&
           strcmp(id_of(node->id), id_of(role->item->id)) == 0;
}

static bool is_cast_already(const Node *group, const GArray *roles)
{
    bool is_same = node_child_count(group) == roles->len;
    for (guint i = 0; is_same && i < roles->len; i++)
        is_same = can_play(node_child(group, i), &g_array_index(roles, Role, i));
    return is_same;
}

/* For each role the node that had it, or NULL. The rest are removed. Equal ids pair off in order.
 */
static GPtrArray *recall_nodes(Sim *sim, const Node *group, const GArray *roles)
{
    g_autoptr(GHashTable) by_id =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    for (size_t i = 0; i < node_child_count(group); i++) {
        const char *id = id_of(node_child(group, i)->id);
        if (!g_hash_table_contains(by_id, id))
            g_hash_table_insert(by_id, (void *)id, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(by_id, id), node_child(group, i));
    }
    GPtrArray *nodes = g_ptr_array_sized_new(roles->len);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roles->len; i++) {
        const Role *role = &g_array_index(roles, Role, i);
        GQueue *namesakes = g_hash_table_lookup(by_id, id_of(role->item->id));
        Node *node = namesakes ? g_queue_pop_head(namesakes) : NULL;
        g_ptr_array_add(nodes, node && can_play(node, role) ? node : NULL);
        g_hash_table_add(kept, nodes->pdata[i]);
    }
    for (size_t i = 0; i < node_child_count(group); i++)
        if (!g_hash_table_contains(kept, node_child(group, i)))
            sim_remove(sim, node_child(group, i));
    return nodes;
}

/* Gives the group one child for each role, in order. Past the limit, the last roles are cut. */
static void recast(Driver *driver, Node *group, GArray *roles)
{
    Sim *sim = driver->run->sim;
    g_autoptr(GPtrArray) nodes = recall_nodes(sim, group, roles);
    sim_tidy(sim);
    guint count = 0;
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < roles->len; i++) {
        Role role = g_array_index(roles, Role, i);
        Node *node = nodes->pdata[i];
        if (!node && !error && (node = sim_add(sim, role.pattern, group, &error))) {
            sim_rename(sim, node, name_hold(role.item->id));
            g_ptr_array_add(driver->ids, (void *)node->id);
        }
        nodes->pdata[count] = node;
        g_array_index(roles, Role, count) = role;
        count += node != NULL;
    }
    if (error)
        message_fail(driver->state, "the state %s", error->message);
    g_array_set_size(roles, count);
    for (guint i = 0; i < count; i++)
        group->children->pdata[i] = nodes->pdata[i];
    sim_note_scene_change(sim, true);
}

static void dress(Sim *sim, Node *node, const Role *role)
{
    const StateItem *item = role->item;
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
        node->origin = role->pattern; /* which a reload goes by */
        node->identity = role->pattern->identity;
        node_set_look(node, role->pattern);
        now->width = isnan(item->width) ? role->pattern->now.width : item->width;
        now->height = isnan(item->height) ? role->pattern->now.height : item->height;
    }
    sim_note_change(sim, node, was_at);
}

/* Takes the roles. */
static void show_roles(Driver *driver, double z, bool is_fixed, GArray *roles)
{
    Node *group = group_for(driver, z, is_fixed);
    if (group && !is_cast_already(group, roles))
        recast(driver, group, roles);
    for (guint i = 0; group && i < roles->len; i++)
        dress(driver->run->sim, node_child(group, i), &g_array_index(roles, Role, i));
    g_array_unref(roles);
}

static GArray *roles_of_sprites(Driver *driver, const StateItem *items, guint count)
{
    GArray *roles = g_array_sized_new(FALSE, FALSE, sizeof(Role), count);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL); /* equal lists share one string */
    for (guint i = 0; i < count; i++) {
        const StateItem *item = &items[i];
        const Role *like = g_hash_table_lookup(latest, item->images);
        bool is_known = like && like->item->frame_delay == item->frame_delay &&
                        isnan(like->item->width) == isnan(item->width);
        Role role = {item, is_known ? like->pattern : driver_look(driver, driver->state, item)};
        if (role.pattern)
            g_array_append_val(roles, role);
        if (role.pattern && !is_known)
            g_hash_table_insert(latest, (void *)item->images,
                                &g_array_index(roles, Role, roles->len - 1));
    }
    return roles;
}

static GArray *roles_of_texts(Driver *driver, const WholeState *state)
{
    GArray *roles = g_array_new(FALSE, FALSE, sizeof(Role));
    for (guint i = 0; i < state->texts->len; i++) {
        const StateItem *item = &g_array_index(state->texts, StateItem, i);
        const char *font = item->font && *item->font ? item->font : state->window.font;
        g_autoptr(Draft) draft = draft_of("text");
        draft_number(draft, "size", round(item->size * 4) / 4); /* each size is a font to load */
        if (font && *font)
            draft_attribute(draft, "font", font);
        Role role = {item, driver_pattern(driver, driver->state, draft)};
        if (role.pattern)
            g_array_append_val(roles, role);
    }
    return roles;
}

static void hold_id(Node *node, void *ids)
{
    if (node->id)
        g_ptr_array_add(ids, (void *)name_hold(node->id));
}

/* Ids may come and go without end, so only those that a node bears stay held. */
static void release_ids(Driver *driver)
{
    GPtrArray *before = driver->ids;
    driver->ids = g_ptr_array_new_with_free_func((GDestroyNotify)name_release);
    node_visit(live_level_scene(driver->run->level)->root, hold_id, driver->ids);
    driver->ids_in_use = driver->ids->len;
    g_ptr_array_unref(before);
}

bool driver_show_window(Driver *driver)
{
    if (!driver->run->sim)
        return false;
    driver_grant_wishes(driver, driver->state);
    if (!driver->state)
        return false;
    const char *background = driver->state->state->window.background;
    g_autofree char *images =
        g_strconcat(background && *background ? background : NULL, "\n", NULL);
    Size size = scene_size(live_level_scene(driver->run->level));
    StateItem backdrop = {.width = size.width, .height = size.height, .images = images};
    show_roles(driver, -LIMIT_COORDINATE, true,
               roles_of_sprites(driver, &backdrop, images != NULL));
    return true;
}

void driver_show_state(Driver *driver)
{
    if (!driver_show_window(driver))
        return;
    const WholeState *state = driver->state->state;
    show_roles(
        driver, LIMIT_COORDINATE, false,
        roles_of_sprites(driver, (const StateItem *)state->sprites->data, state->sprites->len));
    show_roles(driver, LIMIT_COORDINATE, true, roles_of_texts(driver, state));
    if (driver->ids->len > 2 * driver->ids_in_use + 256)
        release_ids(driver);
}

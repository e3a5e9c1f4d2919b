#include "wire/state_dump.h"

#include "wire/json_writer.h"

typedef struct {
    JsonWriter *json;
    GHashTable *occurrences;
} Dump;

/* The node's fields, with its box and visibility as the scene sees them. */
static Fields as_seen(const Node *node)
{
    Fields seen = node->now;
    Box box = node_scene_bounds(node);
    seen.x = box.left;
    seen.y = box.top;
    /* Not right - left, whose rounding would make a size wobble as the node moves. */
    Transform shape = node_scene_transform(node);
    shape.origin = (Vec){0, 0};
    Box extent = transform_box(&shape, node_own_bounds(node));
    seen.width = extent.right - extent.left;
    seen.height = extent.bottom - extent.top;
    seen.visible = node_is_shown(node);
    return seen;
}

static void dump_field(JsonWriter *json, const Field *field, const void *value)
{
    switch (field->type) {
    case FIELD_NUMBER:
        json_number(json, field->name, *(const double *)value);
        break;
    case FIELD_FLAG:
        json_flag(json, field->name, *(const bool *)value);
        break;
    case FIELD_COLOUR: {
        const Colour *c = value;
        g_autofree char *text =
            g_strdup_printf("#%02x%02x%02x%02x", c->red, c->green, c->blue, c->alpha);
        json_string(json, field->name, text);
        break;
    }
    }
}

static void dump_node(Node *node, void *context)
{
    Dump *dump = context;
    if (!node->id)
        return;
    unsigned occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(dump->occurrences, node->id)) + 1;
    g_hash_table_insert(dump->occurrences, (void *)node->id, GUINT_TO_POINTER(occurrence));
    g_autofree char *name =
        occurrence == 1 ? g_strdup(node->id) : g_strdup_printf("%s#%u", node->id, occurrence);

    json_open_object(dump->json, name);
    json_string(dump->json, "kind", node_kind_name(node->kind));
    Fields seen = as_seen(node);
    for (const Field *field = FIELDS; field->name; field++)
        dump_field(dump->json, field, field_of(&seen, field));
    if (node->kind == NODE_TEXT)
        json_string(dump->json, "text", text_block_content(node->text));
    json_close_object(dump->json);
}

char *state_dump(const Scene *scene, Tick tick)
{
    g_autoptr(GHashTable) occurrences = g_hash_table_new(g_str_hash, g_str_equal);
    Dump dump = {json_begin(true), occurrences};
    json_number(dump.json, "tick", (double)tick);
    json_open_object(dump.json, "vars");
    json_close_object(dump.json);
    json_open_object(dump.json, "nodes");
    node_visit(scene->root, dump_node, &dump);
    json_close_object(dump.json);
    return json_end(dump.json);
}

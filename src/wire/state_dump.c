#include "wire/state_dump.h"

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

void dump_value(JsonWriter *json, const char *key, Value value)
{
    if (value.text)
        json_string(json, key, value.text);
    else
        json_number(json, key, value.number);
}

static void dump_variables(JsonWriter *json, const Node *node)
{
    json_open_object(json, "vars");
    for (size_t i = 0; i < node_variable_count(node); i++)
        dump_value(json, node_variable(node, i)->name, node_variable(node, i)->value);
    json_close_object(json);
}

/* The node's name, with #2, #3 and so on for repeats. A name in an editor may itself contain a #,
 * so each candidate is checked. */
static char *unique_name(const Dump *dump, const Node *node)
{
    g_autofree char *stem =
        g_strconcat(node->qualifier ? node->qualifier : "", node->qualifier ? ":" : "",
                    node->id ? node->id : node->template, NULL);
    unsigned occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(dump->occurrences, stem));
    char *name = g_strdup(stem);
    while (g_hash_table_contains(dump->occurrences, name)) {
        g_free(name);
        name = g_strdup_printf("%s#%u", stem, ++occurrence);
    }
    g_hash_table_insert(dump->occurrences, g_strdup(name), GUINT_TO_POINTER(1));
    g_hash_table_insert(dump->occurrences, g_steal_pointer(&stem),
                        GUINT_TO_POINTER(MAX(1, occurrence)));
    return name;
}

static void dump_content(JsonWriter *json, const Node *node)
{
    json_string(json, "kind", node_kind_name(node->kind));
    Fields seen = as_seen(node);
    for (const Field *field = FIELDS; field->name; field++)
        dump_field(json, field, field_of(&seen, field));
    if (node->template)
        json_string(json, "template", node->template);
    if (node->kind == NODE_TEXT)
        json_string(json, "text", text_block_content(node->text.block));
    if (node->kind == NODE_SPRITE && node->sprite.name)
        json_string(json, "animation", node->sprite.name);
    if (node->kind == NODE_AUTOMATON) {
        json_number(json, "generation", (double)node->cells->generation);
        json_number(json, "population", (double)cells_population(node->cells));
    }
    if (node->variables)
        dump_variables(json, node);
}

void dump_node(JsonWriter *json, const Node *node)
{
    json_string(json, "id", node->id ? node->id : "");
    json_number(json, "serial", (double)node->state.serial);
    dump_content(json, node);
    json_open_object(json, "own");
    json_number(json, "x", node->now.x);
    json_number(json, "y", node->now.y);
    json_number(json, "width", node->now.width);
    json_number(json, "height", node->now.height);
    json_close_object(json);
}

static void dump_if_named(Node *node, void *context)
{
    Dump *dump = context;
    if (!node->id && !node->template)
        return;
    g_autofree char *name = unique_name(dump, node);

    json_open_object(dump->json, name);
    dump_content(dump->json, node);
    json_close_object(dump->json);
}

void dump_play(JsonWriter *json, const Scene *scene)
{
    g_autoptr(GHashTable) occurrences =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Dump dump = {json, occurrences};
    dump_variables(json, scene->root);
    Vec shift = scene_camera_transform(scene).origin;
    json_open_object(json, "camera");
    json_number(json, "x", -shift.x / scene->play.zoom);
    json_number(json, "y", -shift.y / scene->play.zoom);
    json_number(json, "zoom", scene->play.zoom);
    json_close_object(json);
    if (scene->walk_mode != WALK_OFF) {
        json_open_object(json, "walk");
        json_string(json, "mode", WALK_MODES[scene->walk_mode]);
        json_string(json, "walls", scene->walls);
        json_string(json, "start", scene->start);
        json_close_object(json);
    }
    json_open_object(json, "nodes");
    node_visit(scene->root, dump_if_named, &dump);
    json_close_object(json);
}

char *state_dump(const Scene *scene, Tick tick, const char *level)
{
    JsonWriter *json = json_begin(true);
    json_number(json, "tick", (double)tick);
    dump_play(json, scene);
    json_string(json, "level", level);
    return json_end(json);
}

#include "viewer/inspector/describe.h"

#include "scene/shown_names.h"
#include "viewer/inspector/context.h"

static void add_fact(GArray *facts, const char *name, const char *value, bool is_property)
{
    if (!value)
        return;
    CardRow fact = {label_text(name), label_text(value), is_property,
                    g_strconcat(name, ": ", value, NULL)};
    g_array_append_val(facts, fact);
}

G_GNUC_PRINTF(3, 4) static void add(GArray *facts, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_fact(facts, name, value, false);
}

/* As in "Scenery / Trees": the named layers and groups round it, within its map. */
static void add_path(GArray *facts, const Node *node)
{
    const Node *map = thing_map(node);
    g_autoptr(GString) path = g_string_new(NULL);
    for (; node && node != map; node = node->parent)
        if (node->id && node->parent)
            g_string_prepend(g_string_prepend(path, path->len ? " / " : ""), node->id);
    add_fact(facts, map ? "layer" : "inside", path->len ? path->str : NULL, false);
    add_fact(facts, "map", map && map->parent ? map->id : NULL, false);
}

static void add_tile(GArray *facts, const Pick *pick)
{
    const Tileset *tileset = pick->hit.tile->tileset;
    const char *words[] = {"across", "down", tileset->turns_by_sixty ? "60°" : "diagonally",
                           "120°"};
    g_autoptr(GString) flips = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(words) - !tileset->turns_by_sixty; i++)
        if (pick->hit.flips & (CELL_FLIP_X >> i))
            g_string_append_printf(flips, "%s%s", flips->len ? ", " : "", words[i]);
    add_fact(facts, "tileset", tileset->name, false);
    add_fact(facts, "flipped", flips->len ? flips->str : NULL, false);
}

static void add_cell(GArray *facts, const Pick *pick)
{
    Box box =
        projection_cell_box(&pick->node->tile_layer.map->projection, pick->hit.x, pick->hit.y);
    add_fact(facts, "class", pick->hit.tile->class_name, false);
    add_path(facts, pick->node);
    add_tile(facts, pick);
    add(facts, "cell", "%d, %d", pick->hit.x, pick->hit.y);
    add(facts, "position", "%.10g, %.10g", to_hundredths(box.left), to_hundredths(box.top));
}

static Vec position_of(const Node *node)
{
    const Fields *now = &node->now;
    const Node *map = thing_map(node);
    Vec at = {now->x, now->y};
    if (!map || !node_is_object(node))
        return at;
    if (node->kind == NODE_TILE_OBJECT || node->kind == NODE_SHAPE)
        at = vec_add(at, (Vec){now->pivot_x * now->width, now->pivot_y * now->height});
    Transform projection = projection_of_objects(&map->map->projection);
    Transform inverse = TRANSFORM_IDENTITY;
    transform_invert(&projection, &inverse);
    return transform_point(&inverse, at);
}

/* NULL if it has none. The caller frees it. */
static char *shown_tags(const Node *node)
{
    GString *tags = g_string_new(NULL);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        if (name_is_shown(*tag))
            g_string_append_printf(tags, "%s%s", tags->len > 0 ? " " : "", *tag);
    return g_string_free(tags, tags->len == 0);
}

static void add_node(GArray *facts, const Pick *pick, const Node *node)
{
    /* An LDtk entity's number is made from its iid, which is among its properties. */
    if (node->editor_id && !property_find(node->properties, "iid"))
        add(facts, "id", "%u", node->editor_id);
    add_fact(facts, "class", node->class_name, false);
    add_fact(facts, "template", name_is_shown(node->template) ? node->template : NULL, false);
    add_path(facts, node->kind == NODE_IMAGE_LAYER ? node : node->parent);
    if (pick->hit.tile) {
        add(facts, "tile", "%u", pick->hit.tile->id);
        add_tile(facts, pick);
    }
    if (node->kind == NODE_SPRITE)
        add_fact(facts, "animation", node->sprite.name, false);
    Vec at = position_of(node);
    add(facts, "position", "%.10g, %.10g", to_hundredths(at.x), to_hundredths(at.y));
    if (node->now.width != 0 || node->now.height != 0)
        add(facts, "size", "%.10g × %.10g", to_hundredths(node->now.width),
            to_hundredths(node->now.height));
    if (node->now.rotation != 0)
        add(facts, "rotation", "%.10g°", to_hundredths(node->now.rotation));
    g_autofree char *tags = node->class_name ? NULL : shown_tags(node);
    add_fact(facts, "tags", tags, false);
}

static void add_properties(GArray *facts, const GArray *properties, const char *prefix)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        g_autofree char *name = g_strconcat(prefix, property->name, NULL);
        g_autofree char *value = g_strconcat(g_strcmp0(property->type, "object") == 0 ? "→ " : "",
                                             property->value, NULL);
        add_fact(facts, name, value, true);
    }
}

static const char *kind_of(const Node *node)
{
    static const char *const shapes[] = {
        [OUTLINE_RECTANGLE] = "rectangle", [OUTLINE_ELLIPSE] = "ellipse",
        [OUTLINE_CAPSULE] = "capsule",     [OUTLINE_CROSS] = "cross",
        [OUTLINE_POINT] = "point",         [OUTLINE_POLYGON] = "polygon",
        [OUTLINE_POLYLINE] = "polyline",
    };
    if (node->kind == NODE_SHAPE) /* only LDtk's entities have an iid */
        return node->shape.is_art && property_find(node->properties, "iid")
                   ? "entity"
                   : shapes[node->shape.kind];
    return node_kind_name(node->kind);
}

static char *title_of(const Pick *pick, const Node *node)
{
    if (pick->node->kind == NODE_TILE_LAYER)
        return g_strdup_printf("%s %u",
                               pick->node->tile_layer.holds_values ? "IntGrid value" : "Tile",
                               pick->hit.tile->id);
    g_autofree char *title =
        g_strconcat(kind_of(pick->node), node->id ? " “" : NULL, node->id, "”", NULL);
    for (size_t i = 0; kind_of(pick->node)[i]; i++)
        if (title[i] == '-')
            title[i] = ' ';
    title[0] = g_ascii_toupper(title[0]);
    return label_text(title);
}

static void clear_fact(void *data)
{
    CardRow *fact = data;
    g_free(fact->name);
    g_free(fact->value);
    g_free(fact->whole);
}

Description *describe_pick(const Pick *pick)
{
    const Node *node = thing_of(pick->node);
    bool is_cell = pick->node->kind == NODE_TILE_LAYER;
    GArray *facts = g_array_new(FALSE, FALSE, sizeof(CardRow));
    g_array_set_clear_func(facts, clear_fact);
    if (is_cell)
        add_cell(facts, pick);
    else
        add_node(facts, pick, node);
    g_autofree char *file = node->place.file ? g_path_get_basename(node->place.file) : NULL;
    if (file && node->place.line > 0)
        add(facts, "file", "%s:%d", file, node->place.line);

    add_properties(facts, is_cell ? pick->hit.tile->properties : NULL, "");
    add_properties(facts, node->properties, is_cell ? "layer: " : "");
    for (size_t i = 0; i < node_variable_count(node); i++) {
        Value held = node_variable(node, i)->value;
        g_autofree char *value =
            held.text ? g_strdup(held.text) : g_strdup_printf("%.10g", held.number);
        add_fact(facts, node_variable(node, i)->name, value, true);
    }
    return g_memdup2(&(Description){title_of(pick, node), facts}, sizeof(Description));
}

char *description_as_text(const Description *description)
{
    g_autoptr(GString) text = g_string_new(description->title);
    for (guint i = 0; i < description->facts->len; i++)
        g_string_append_printf(text, "\n%s", g_array_index(description->facts, CardRow, i).whole);
    return g_utf8_make_valid(text->str, -1);
}

void description_free(Description *description)
{
    g_free(description->title);
    g_array_unref(description->facts);
    g_free(description);
}

#include "asset/colour_names.h"
#include "load/tiled/reader.h"

static Colour read_tint(TiledReader *reader, const Element *layer)
{
    const Attribute *tint = element_attribute(layer, "tintcolor");
    if (!tint || !*tint->value || tint->value[0] == '#')
        return tiled_colour(reader, layer, "tintcolor", COLOUR_WHITE);
    Colour named;
    if (colour_from_name(tint->value, &named))
        return named;
    g_autofree char *written = attribute_in_words(tint);
    faults_warning(reader->faults, FAULT_IGNORED_VALUE, tint->place,
                   "%s has no #, so Tiled ignores it", written);
    return COLOUR_WHITE;
}

static Node *add_layer(TiledReader *reader, const Element *layer, Node *parent, NodeKind kind)
{
    static const char *const modes[BLEND_COUNT + 1] = {
        "normal",     "add",        "multiply",    "screen",     "overlay",
        "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
        "soft-light", "difference", "exclusion"};
    Node *node = loader_add_node(reader->loader, parent, kind, layer);
    if (!node)
        return NULL;
    Faults *faults = reader->faults;
    Fields *fields = &node->now;
    fields->x = value_number(faults, layer, "offsetx", 0);
    fields->y = value_number(faults, layer, "offsety", 0);
    fields->opacity = value_fraction(faults, layer, "opacity", 1);
    fields->visible = value_flag(faults, layer, "visible", true);
    node->parallax = (Vec){value_number(faults, layer, "parallaxx", 1),
                           value_number(faults, layer, "parallaxy", 1)};
    fields->fill = read_tint(reader, layer);
    node->has_tiled_tint = colour_to_pixel(fields->fill) != PIXEL_WHITE;
    tiled_describe(reader, node, layer, (Inheritance){0});
    node->blend = (Blend)value_choice(faults, layer, "mode", modes);
    return node;
}

static void read_tile_layer(TiledReader *reader, const Element *layer, Node *node)
{
    node->tile_layer.map = reader->map;
    node->tile_layer.grid =
        scene_own(reader->loader->scene, tile_grid_create(), (GDestroyNotify)tile_grid_free);
    tiled_read_cells(reader, layer, node->tile_layer.grid);
}

static void read_image_layer(TiledReader *reader, const Element *layer, Node *node)
{
    /* Before Tiled 0.15, x and y were the offset. */
    if (!element_attribute(layer, "offsetx") && !element_attribute(layer, "offsety")) {
        node->now.x = value_number(reader->faults, layer, "x", 0);
        node->now.y = value_number(reader->faults, layer, "y", 0);
    }
    node->image_layer.repeats_x = value_flag(reader->faults, layer, "repeatx", false);
    node->image_layer.repeats_y = value_flag(reader->faults, layer, "repeaty", false);

    const Element *element = tiled_image_of(layer);
    if (!element)
        return;
    const Image *image = tiled_read_image(reader, element);
    Size size = tiled_image_size(reader, element, image);
    if (image)
        node->image_layer.art = image_art(image, image_rect(image));
    node->now.width = size.width;
    node->now.height = size.height;
}

void tiled_read_layers(TiledReader *reader, const Element *parent, Node *node)
{
    static const struct {
        const char *name;
        NodeKind kind;
        void (*read)(TiledReader *reader, const Element *layer, Node *node);
    } kinds[] = {
        {"layer", NODE_TILE_LAYER, read_tile_layer},
        {"imagelayer", NODE_IMAGE_LAYER, read_image_layer},
        {"objectgroup", NODE_LAYER, tiled_read_objects},
        {"group", NODE_LAYER, tiled_read_layers},
    };
    FOR_EACH_CHILD(layer, parent) {
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            if (!element_is(layer, kinds[i].name))
                continue;
            Subject outer =
                faults_set_subject(reader->faults, (Subject){SUBJECT_NODE, layer->place});
            Node *child = add_layer(reader, layer, node, kinds[i].kind);
            if (child)
                kinds[i].read(reader, layer, child);
            faults_set_subject(reader->faults, outer);
        }
    }
}

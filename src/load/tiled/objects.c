#include "base/limits.h"
#include "load/tiled/reader.h"
#include "load/values.h"

/* An object, and the one in its template from which it takes whatever it does not say itself. */
typedef struct {
    const Element *own, *inherited;
    TileIds *inherited_ids;
    bool has_lost_template;
} Object;

static const Element *sayer(const Object *object, const char *attribute)
{
    return object->inherited && !element_attribute(object->own, attribute) ? object->inherited
                                                                           : object->own;
}

static double number_of(TiledReader *reader, const Object *object, const char *name,
                        double fallback)
{
    return value_number(reader->faults, sayer(object, name), name, fallback);
}

static const Element *child_of(const Object *object, const char *name)
{
    const Element *own = element_child(object->own, name);
    return own || !object->inherited ? own : element_child(object->inherited, name);
}

static Object with_template(TiledReader *reader, const Element *element)
{
    Object object = {.own = element};
    const Attribute *source = element_attribute(element, "template");
    const Element *root = source ? loader_document(reader->loader, source, "template") : NULL;
    if (root) {
        if (!g_hash_table_contains(reader->templates, root))
            g_hash_table_insert(reader->templates, (void *)root, tiled_read_tilesets(reader, root));
        object.inherited_ids = g_hash_table_lookup(reader->templates, root);
        object.inherited = element_child(root, "object");
        if (!object.inherited)
            faults_error(reader->faults, root->place, "the template has no <object>");
    }
    object.has_lost_template = source && !object.inherited;
    return object;
}

static Cell read_cell(TiledReader *reader, const Object *object)
{
    const Element *element = sayer(object, "gid");
    TileIds *ids = element == object->own ? reader->ids : object->inherited_ids;
    Cell cell = (Cell)value_integer(reader->faults, element, "gid", 0, 0, G_MAXUINT32);
    tile_ids_resolve(ids, &cell, 1);
    tile_ids_report(ids, reader->faults, element_place_of(element, "gid"), "the object");
    return cell;
}

static void make_tile_object(Node *node, const Tile *tile, Cell cell)
{
    node->tile_object.tile = tile;
    node->tile_object.flips = cell & CELL_FLAGS;
    Fields *fields = &node->written;
    fields->width = fields->width != 0 ? fields->width : tile->size.width;
    fields->height = fields->height != 0 ? fields->height : tile->size.height;
    fields->pivot_x = tile->tileset->anchor.x;
    fields->pivot_y = tile->tileset->anchor.y;
    fields->x -= fields->pivot_x * fields->width;
    fields->y -= fields->pivot_y * fields->height;
}

static void make_text_object(TiledReader *reader, Node *node, const Element *text)
{
    static const char *const across[] = {"left", "center", "right", "justify", NULL};
    static const char *const down[] = {"top", "center", "bottom", NULL};
    Faults *faults = reader->faults;
    const Attribute *family = element_attribute(text, "fontfamily");
    TextStyle style = {
        .font = family ? loader_font_family(reader->loader, family) : NULL,
        .size = (double)value_integer(faults, text, "pixelsize", 16, 1, LIMIT_TEXT_SIZE),
        .bold = value_flag(faults, text, "bold", false),
        .italic = value_flag(faults, text, "italic", false),
        .underline = value_flag(faults, text, "underline", false),
        .strikeout = value_flag(faults, text, "strikeout", false),
        .box = {node->written.width, node->written.height},
        .across = (Align)value_choice(faults, text, "halign", across),
        .down = (Align)value_choice(faults, text, "valign", down),
        .wraps = value_flag(faults, text, "wrap", false),
        .clips = true,
    };
    node->text = loader_text(reader->loader, text->place, text->text, &style);
    node->written.fill = tiled_colour(reader, text, "color", COLOUR_BLACK);
}

static Fields read_fields(TiledReader *reader, const Object *object)
{
    Fields fields = DEFAULT_FIELDS;
    fields.x = value_number(reader->faults, object->own, "x", 0);
    fields.y = value_number(reader->faults, object->own, "y", 0);
    fields.width = number_of(reader, object, "width", 0);
    fields.height = number_of(reader, object, "height", 0);
    fields.rotation = number_of(reader, object, "rotation", 0);
    fields.opacity = lesser(greater(number_of(reader, object, "opacity", 1), 0), 1);
    fields.visible = value_flag(reader->faults, sayer(object, "visible"), "visible", true);
    fields.pivot_x = fields.pivot_y = 0;
    return fields;
}

static void read_object(TiledReader *reader, const Element *element, Node *layer, bool sorts_by_y)
{
    Object object = with_template(reader, element);
    Fields fields = read_fields(reader, &object);
    fields.z = sorts_by_y ? fields.y : 0;
    Cell cell = read_cell(reader, &object);
    const Element *text = child_of(&object, "text");
    if (!cell && !text && !object.has_lost_template)
        return; /* a shape, which only the editor shows */

    NodeKind kind = cell ? NODE_TILE_OBJECT : text ? NODE_TEXT : NODE_MARKER;
    Node *node = loader_add_node(reader->loader, layer, kind, element);
    if (!node)
        return;
    node->written = fields;
    if (cell) {
        make_tile_object(node, map_tile(reader->map, cell), cell);
        node->blend = layer->blend;
    } else if (text) {
        make_text_object(reader, node, text);
    } else {
        node->written.width = reader->map->projection.cell.width;
        node->written.height = reader->map->projection.cell.height;
    }
}

void tiled_read_objects(TiledReader *reader, const Element *layer, Node *node)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    bool sorts_by_y = value_choice(reader->faults, layer, "draworder", orders) == 0;
    FOR_EACH_CHILD(element, layer)
        if (element_is(element, "object"))
            read_object(reader, element, node, sorts_by_y);
}

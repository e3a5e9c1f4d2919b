#include "base/limits.h"
#include "base/text.h"
#include "load/tiled/reader.h"

/* An object, and the one in its template from which it takes whatever it does not say itself. */
typedef struct {
    const Element *own, *inherited;
    const Element *template; /* the root that holds `inherited` */
    bool has_lost_template;
} Object;

static const Element *element_with(const Object *object, const char *attribute)
{
    return object->inherited && !element_attribute(object->own, attribute) ? object->inherited
                                                                           : object->own;
}

/* An object that has any shape of its own takes none from its template. */
static const Element *shape_of(const Object *object, const char *name)
{
    FOR_EACH_CHILD(child, object->own)
        if (!element_is(child, "properties"))
            return element_child(object->own, name);
    return object->inherited ? element_child(object->inherited, name) : NULL;
}

/* Exporters write zeros for what an object leaves to its template. */
static bool is_nonzero(const Element *element, const char *name)
{
    const char *text = element_value(element, name);
    double number = 0;
    return text && (!text_to_number(text, &number) || number != 0);
}

const Element *tiled_size_giver(const Element *own, const Element *inherited)
{
    return !inherited || (is_nonzero(own, "width") && is_nonzero(own, "height")) ? own : inherited;
}

static Object with_template(TiledReader *reader, const Element *element)
{
    Object object = {.own = element};
    const Attribute *source = element_attribute(element, "template");
    object.template = source ? loader_document(reader->loader, source, "template") : NULL;
    object.inherited = object.template ? element_child(object.template, "object") : NULL;
    if (object.template && !object.inherited)
        faults_error(reader->faults, FAULT_STRUCTURE, object.template->place,
                     "the template has no object");
    object.has_lost_template = source && !object.inherited;
    return object;
}

static TileIds *ids_of_template(TiledReader *reader, const Element *root)
{
    if (!g_hash_table_contains(reader->templates, root))
        g_hash_table_insert(reader->templates, (void *)root, tiled_read_tilesets(reader, root));
    return g_hash_table_lookup(reader->templates, root);
}

static Cell read_cell(TiledReader *reader, const Object *object)
{
    TileIds *inherited_ids = object->template ? ids_of_template(reader, object->template) : NULL;
    Cell own = tiled_read_gid(reader->faults, object->own);
    bool inherits = !own && object->inherited;
    const Element *element = inherits ? object->inherited : object->own;
    TileIds *ids = inherits ? inherited_ids : reader->ids;
    Cell cell = inherits ? tiled_read_gid(reader->faults, element) : own;
    tile_ids_resolve(ids, &cell, 1);
    tile_ids_report(ids, reader->faults, element_place_of(element, "gid"), "the object");
    return cell;
}

static void make_tile_object(Node *node, const Tile *tile, Cell cell)
{
    node->tile_object.tile = tile;
    node->tile_object.flips = cell & CELL_FLAGS;
    Fields *fields = &node->now;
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
        .has_no_kerning = !value_flag(faults, text, "kerning", true),
        .box = {node->now.width, node->now.height},
        .across = (Align)value_choice(faults, text, "halign", across),
        .down = (Align)value_choice(faults, text, "valign", down),
        .wraps = value_flag(faults, text, "wrap", false),
        .clips = true,
    };
    node->text.block = loader_text(reader->loader, text->place, text->text, &style);
    node->now.fill = tiled_colour(reader, text, "color", COLOUR_BLACK);
}

static Fields read_fields(Faults *faults, const Object *object)
{
    Fields fields = DEFAULT_FIELDS;
    fields.x = value_number(faults, object->own, "x", 0);
    fields.y = value_number(faults, object->own, "y", 0);
    const Element *sized = tiled_size_giver(object->own, object->inherited);
    fields.width = value_number(faults, sized, "width", 0);
    fields.height = value_number(faults, sized, "height", 0);
    fields.rotation = value_number(faults, element_with(object, "rotation"), "rotation", 0);
    fields.opacity = value_fraction(faults, element_with(object, "opacity"), "opacity", 1);
    fields.visible = value_flag(faults, element_with(object, "visible"), "visible", true);
    fields.pivot_x = fields.pivot_y = 0;
    return fields;
}

static void make_shape(TiledReader *reader, Node *node, const Object *object)
{
    static const char *const elements[] = {
        [OUTLINE_ELLIPSE] = "ellipse", [OUTLINE_CAPSULE] = "capsule",   [OUTLINE_POINT] = "point",
        [OUTLINE_POLYGON] = "polygon", [OUTLINE_POLYLINE] = "polyline",
    };
    for (OutlineKind kind = OUTLINE_ELLIPSE; kind < G_N_ELEMENTS(elements); kind++) {
        const Element *element = elements[kind] ? shape_of(object, elements[kind]) : NULL;
        if (!element)
            continue;
        node->shape.kind = kind;
        const Attribute *points =
            kind >= OUTLINE_POLYGON ? value_required(reader->faults, element, "points") : NULL;
        if (points)
            node->points = loader_points(reader->loader, points);
        if (kind >= OUTLINE_POINT)
            node->now.width = node->now.height = 0;
    }
}

static void colour_shape(TiledReader *reader, Node *node, Colour of_layer)
{
    enum { FILL_ALPHA = 50 };
    const Element *class = tiled_find_class(reader, node->class_name);
    node->shape.line = of_layer;
    if (class && element_value(class, "color"))
        colour_parse_tiled(element_value(class, "color"), &node->shape.line);
    node->shape.fill = node->shape.line;
    node->shape.fill.alpha =
        class && g_strcmp0(element_value(class, "drawFill"), "false") == 0 ? 0 : FILL_ALPHA;
}

static void read_object(TiledReader *reader, const Element *element, Node *layer, Colour colour)
{
    Object object = with_template(reader, element);
    Cell cell = read_cell(reader, &object);
    const Tile *tile = cell ? map_tile(reader->map, cell) : NULL;
    const Element *text = shape_of(&object, "text");
    NodeKind kind = tile                       ? NODE_TILE_OBJECT
                    : text                     ? NODE_TEXT
                    : object.has_lost_template ? NODE_MARKER
                                               : NODE_SHAPE;
    Node *node = loader_add_node(reader->loader, layer, kind, element);
    if (!node)
        return;
    node->now = read_fields(reader->faults, &object);
    Transform projection = projection_of_objects(&reader->map->projection);
    Vec at = transform_point(&projection, (Vec){node->now.x, node->now.y});
    if (layer->layer.sorts_by_y)
        node->now.z = reader->loader->sorts_as_rasterizer ? node->now.y : at.y;
    node->now.x = at.x;
    node->now.y = at.y;
    tiled_describe(reader, node, element, (Inheritance){object.inherited, tile});
    if (tile) {
        make_tile_object(node, tile, cell);
        node->blend = layer->blend;
    } else if (text) {
        make_text_object(reader, node, text);
    } else if (kind == NODE_SHAPE) {
        make_shape(reader, node, &object);
        node->shape.projection = &reader->map->projection;
        colour_shape(reader, node, colour);
    } else {
        node->now.width = reader->map->projection.cell.width;
        node->now.height = reader->map->projection.cell.height;
    }
}

const GArray *tiled_read_contours(TiledReader *reader, const Element *group, const Projection *grid,
                                  Size tile_size)
{
    Scene *scene = reader->loader->scene;
    Transform projection = projection_of_objects(grid);
    projection.origin.y +=
        grid->orientation == ORIENTATION_ISOMETRIC ? tile_size.height - grid->cell.height : 0;
    GArray *contours = NULL;
    FOR_EACH_CHILD(element, group) {
        if (!element_is(element, "object"))
            continue;
        Object object = with_template(reader, element);
        Node shape = {NODE_SHAPE, .now = read_fields(reader->faults, &object),
                      .shape.projection = grid};
        make_shape(reader, &shape, &object);
        if (!shape.points && shape.now.width == 0 && shape.now.height == 0)
            continue;
        Vec at = transform_point(&projection, (Vec){shape.now.x, shape.now.y});
        shape.now.x = at.x;
        shape.now.y = at.y;
        Transform place = node_transform(&shape);
        Contour contour = contour_of_node(&shape, &place);
        scene_own(scene, contour.corners, (GDestroyNotify)g_array_unref);
        contours = contours ? contours : scene_array(scene, sizeof(Contour));
        g_array_append_val(contours, contour);
    }
    return contours;
}

void tiled_read_objects(TiledReader *reader, const Element *layer, Node *node)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    Colour colour = tiled_colour(reader, layer, "color", (Colour){160, 160, 164, 255});
    node->layer.holds_objects = true;
    node->layer.sorts_by_y = value_choice(reader->faults, layer, "draworder", orders) == 0;
    FOR_EACH_CHILD(element, layer) {
        if (!element_is(element, "object"))
            continue;
        Subject outer = faults_set_subject(reader->faults, (Subject){SUBJECT_NODE, element->place});
        read_object(reader, element, node, colour);
        faults_set_subject(reader->faults, outer);
    }
}

/* An entity is a shape, which is also what collides. The pieces of its tile are its children. */
#include "load/ldtk/reader.h"
#include "load/ldtk/spans.h"
#include "scene/contour.h"

typedef enum {
    FIT_INSIDE,
    STRETCH,
    COVER,
    REPEAT,
    FULL_SIZE_CROPPED,
    FULL_SIZE_UNCROPPED,
    NINE_SLICE,
} TileMode;

typedef struct {
    const Element *instance, *definition;
    Node *node;
} Entity;

/* How the tile meets the entity's box along one axis. */
typedef struct {
    Extent source;
    double room, pivot;
    double borders[2]; /* of a nine-slice, at the start and the end */
} Axis;

static GArray *lay_out(Axis axis, TileMode mode, double scale)
{
    GArray *spans = spans_create();
    Extent source = axis.source;
    if (mode == STRETCH) {
        spans_add_stretched(spans, source, (Extent){0, axis.room});
    } else if (mode == REPEAT) {
        spans_add_repeated(spans, source, (Extent){0, axis.room});
    } else if (mode == NINE_SLICE) {
        double near = lesser(greater(axis.borders[0], 0), source.length);
        double far = lesser(greater(axis.borders[1], 0), source.length - near);
        spans_add_stretched(spans, (Extent){source.start, near}, (Extent){0, near});
        spans_add_repeated(spans, (Extent){source.start + near, source.length - near - far},
                           (Extent){near, axis.room - near - far});
        spans_add_stretched(spans, (Extent){source.start + source.length - far, far},
                            (Extent){axis.room - far, far});
    } else {
        double kept =
            mode == FULL_SIZE_UNCROPPED ? source.length : lesser(source.length, axis.room / scale);
        spans_add_stretched(spans,
                            (Extent){source.start + axis.pivot * (source.length - kept), kept},
                            (Extent){axis.pivot * (axis.room - kept * scale), kept * scale});
    }
    return spans;
}

static double scale_for(TileMode mode, const Axis *x, const Axis *y)
{
    Vec to_fill = {x->room / x->source.length, y->room / y->source.length};
    if (mode == FIT_INSIDE)
        return lesser(to_fill.x, to_fill.y);
    return mode == COVER ? greater(to_fill.x, to_fill.y) : 1;
}

/* Empty after an error. */
static Rect read_region(LdtkReader *reader, const Element *tile, const Image *sheet)
{
    double numbers[4] = {0};
    if (!element_attribute(tile, "srcRect")) { /* which is how it was spelled before 1.0 */
        for (size_t i = 0; i < 4; i++)
            numbers[i] =
                value_number(reader->faults, tile, (const char *[]){"x", "y", "w", "h"}[i], 0);
    } else if (!ldtk_numbers(reader, tile, "srcRect", numbers, 4)) {
        return (Rect){0};
    }
    Rect region = {floor_to_int(numbers[0]), floor_to_int(numbers[1]), floor_to_int(numbers[2]),
                   floor_to_int(numbers[3])};
    Rect inside = rect_intersect(region, image_rect(sheet));
    if (rect_is_empty(inside))
        faults_error(reader->faults, FAULT_MISSING_TILE, tile->place,
                     "the tile of %dx%d at %d,%d is not in the tileset's image, which is %dx%d",
                     region.width, region.height, region.x, region.y, sheet->canvas.width,
                     sheet->canvas.height);
    return inside;
}

static void add_pieces(LdtkReader *reader, const Entity *entity, const Image *sheet, Rect region,
                       double opacity)
{
    static const char *const modes[] = {
        "FitInside",       "Stretch",           "Cover",     "Repeat",
        "FullSizeCropped", "FullSizeUncropped", "NineSlice", NULL};
    TileMode mode =
        sheet ? (TileMode)value_choice(reader->faults, entity->definition, "tileRenderMode", modes)
              : STRETCH;
    double borders[4] = {0}; /* clockwise from the top */
    if (mode == NINE_SLICE &&
        !ldtk_numbers(reader, entity->definition, "nineSliceBorders", borders, 4))
        mode = STRETCH;
    const Fields *now = &entity->node->now;
    Axis x = {{region.x, region.width}, now->width, now->pivot_x, {borders[3], borders[1]}};
    Axis y = {{region.y, region.height}, now->height, now->pivot_y, {borders[0], borders[2]}};
    g_autoptr(GArray) across = lay_out(x, mode, scale_for(mode, &x, &y));
    g_autoptr(GArray) down = lay_out(y, mode, scale_for(mode, &x, &y));

    for (size_t i = 0; i < (size_t)across->len * down->len; i++) {
        Node *piece =
            loader_add_node(reader->loader, entity->node, NODE_TILE_OBJECT, entity->instance);
        if (!piece)
            return;
        Art art = spans_place(across, down, i, sheet, piece);
        piece->now.opacity = opacity;
        piece->tile_object.tile =
            tileset_define(reader->entity_art, g_hash_table_size(reader->entity_art->tiles), art,
                           (Size){MAX(art.region.width, 1), MAX(art.region.height, 1)});
    }
}

static void add_tile(LdtkReader *reader, const Entity *entity, const Element *tile,
                     const Element *tileset, double opacity)
{
    const Image *sheet = ldtk_sheet(reader, tileset);
    Rect region = sheet ? read_region(reader, tile, sheet) : (Rect){0};
    if (rect_is_empty(region))
        add_pieces(reader, entity, NULL, (Rect){0, 0, 1, 1}, 1);
    else
        add_pieces(reader, entity, sheet, region, opacity);
}

typedef struct {
    double tile, fill, line;
} Opacities;

static Opacities read_opacities(LdtkReader *reader, const Element *definition, bool is_hollow,
                                bool is_tile)
{
    Opacities opacities = {value_fraction(reader->faults, definition, "tileOpacity", 1),
                           value_fraction(reader->faults, definition, "fillOpacity", 1),
                           value_fraction(reader->faults, definition, "lineOpacity", 1)};
    /* Before 1.0 a tile had no opacity of its own. These are what the editor makes of that. */
    bool is_old = !element_attribute(definition, "tileOpacity");
    if (is_old && is_hollow)
        opacities.tile = 0.25;
    else if (is_old && is_tile)
        opacities = (Opacities){opacities.fill, 0.08, 0};
    opacities.fill = is_hollow ? 0 : opacities.fill;
    return opacities;
}

static Colour shade(Colour colour, double towards_white, double opacity)
{
    return (Colour){(uint8_t)lround(colour.red + (255 - colour.red) * towards_white),
                    (uint8_t)lround(colour.green + (255 - colour.green) * towards_white),
                    (uint8_t)lround(colour.blue + (255 - colour.blue) * towards_white),
                    (uint8_t)lround(255 * opacity)};
}

static void read_appearance(LdtkReader *reader, const Entity *entity)
{
    enum { RECTANGLE, ELLIPSE, CROSS, TILE };
    static const char *const modes[] = {"Rectangle", "Ellipse", "Cross", "Tile", NULL};
    static const OutlineKind outlines[] = {OUTLINE_RECTANGLE, OUTLINE_ELLIPSE, OUTLINE_CROSS,
                                           OUTLINE_RECTANGLE};
    int mode = value_choice(reader->faults, entity->definition, "renderMode", modes);
    bool is_hollow = value_flag(reader->faults, entity->definition, "hollow", false);
    Opacities opacities = read_opacities(reader, entity->definition, is_hollow, mode == TILE);

    const Element *tile = element_child(entity->instance, "__tile");
    const Element *tileset = tile ? ldtk_tileset_of_tile(reader, tile) : NULL;
    if (tileset && ldtk_has_sheet(tileset)) {
        add_tile(reader, entity, tile, tileset, opacities.tile);
        mode = RECTANGLE;
    } else if (tileset || mode == TILE) {
        /* We lack the editor's icons, so the shape is drawn as opaque as its icon would be. */
        opacities.fill = is_hollow ? 0 : greater(opacities.fill, opacities.tile);
        opacities.line = 1;
    }

    Colour colour = ldtk_colour(reader, entity->definition, "color", COLOUR_BLACK);
    colour = ldtk_colour(reader, entity->instance, "__smartColor", colour);
    Node *node = entity->node;
    node->shape.is_art = true;
    node->shape.kind = outlines[mode];
    node->shape.fill = shade(colour, 0, opacities.fill);
    node->shape.line = shade(colour, mode == CROSS ? 0 : 0.3, opacities.line);
}

static void describe(LdtkReader *reader, const Entity *entity)
{
    Node *node = entity->node;
    node->id = node->class_name = name_intern(element_value(entity->instance, "__identifier"));
    node->properties = ldtk_read_fields(reader, entity->instance);
    /* This lets a reload match the entity even if others are added before it. */
    const char *iid = element_value(entity->instance, "iid");
    node->editor_id = iid ? g_str_hash(iid) & G_MAXINT : 0;

    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    FOR_EACH_ITEM(tag, entity->definition, "tags") {
        Name name = name_intern(element_value(tag, "value"));
        if (name)
            g_ptr_array_add(tags, (void *)name);
    }
    g_ptr_array_add(tags, NULL);
    node->tags = loader_join_names(reader->loader, (Name[]){node->class_name, NULL},
                                   (const Name *)tags->pdata);
}

static void add_cell(LdtkReader *reader, const Element *point, GArray *cells)
{
    if (!point || !element_attribute(point, "cx"))
        return;
    Vec cell = {value_number(reader->faults, point, "cx", 0),
                value_number(reader->faults, point, "cy", 0)};
    g_array_append_val(cells, cell);
}

/* The points of its first field that has any, in pixels from the entity's own cell; or NULL. */
static const GArray *read_path(LdtkReader *reader, const Element *instance, const Element *layer)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Vec));
    FOR_EACH_ITEM(field, instance, "fieldInstances") {
        add_cell(reader, element_child(field, "__value"), cells);
        FOR_EACH_ITEM(item, field, "__value")
            add_cell(reader, item, cells);
        if (cells->len > 0)
            break;
    }
    double home[2];
    if (cells->len == 0 || !element_attribute(instance, "__grid") ||
        !ldtk_numbers(reader, instance, "__grid", home, 2))
        return NULL;
    double side = value_number(reader->faults, layer, "__gridSize", 0);
    Transform to_pixels = transform_onto(-home[0] * side, -home[1] * side, side, side);
    corners_transform((Vec *)cells->data, cells->len, &to_pixels);
    return scene_own(reader->loader->scene, g_steal_pointer(&cells), (GDestroyNotify)g_array_unref);
}

static void read_entity(LdtkReader *reader, const Element *instance, const LdtkLayer *layer)
{
    Entity entity = {instance, ldtk_definition(reader, LDTK_ENTITY, instance, "defUid")};
    double at[2];
    double pivot[2];
    int width = ldtk_size(reader, instance, "width");
    int height = ldtk_size(reader, instance, "height");
    if (!entity.definition || !width || !height || !ldtk_numbers(reader, instance, "px", at, 2) ||
        !ldtk_numbers(reader, instance, "__pivot", pivot, 2))
        return;
    entity.node = loader_add_node(reader->loader, layer->node, NODE_SHAPE, instance);
    if (!entity.node)
        return;
    Fields *now = &entity.node->now;
    now->width = width;
    now->height = height;
    now->pivot_x = pivot[0];
    now->pivot_y = pivot[1];
    now->x = at[0] - pivot[0] * width;
    now->y = at[1] - pivot[1] * height;
    entity.node->path = read_path(reader, instance, layer->instance);
    describe(reader, &entity);
    read_appearance(reader, &entity);
}

void ldtk_read_entities(LdtkReader *reader, const LdtkLayer *layer)
{
    layer->node->layer.holds_objects = true;
    FOR_EACH_ITEM(instance, layer->instance, "entityInstances")
        read_entity(reader, instance, layer);
}

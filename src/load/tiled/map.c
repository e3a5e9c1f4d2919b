#include "asset/colour_names.h"
#include "load/tiled/reader.h"

/* Tiled keeps an infinite map in blocks of this many cells, and exports whole blocks. */
enum { BLOCK_SIDE = 16 };

TiledReader tiled_reader_open(Loader *loader)
{
    return (TiledReader){
        .loader = loader,
        .faults = loader->faults,
        .map = scene_own(loader->scene, map_create(), (GDestroyNotify)map_free),
        .templates = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tile_ids_free),
        .tilesets = g_hash_table_new(NULL, NULL),
    };
}

void tiled_reader_close(TiledReader *reader)
{
    g_clear_pointer(&reader->ids, tile_ids_free);
    g_hash_table_unref(reader->templates);
    g_hash_table_unref(reader->tilesets);
}

Colour tiled_colour(TiledReader *reader, const Element *element, const char *name, Colour fallback)
{
    const Attribute *attribute = element_attribute(element, name);
    if (attribute && *attribute->value && !colour_parse_tiled(attribute->value, &fallback) &&
        !colour_from_name(attribute->value, &fallback))
        value_reject(reader->faults, attribute, "a colour: #rrggbb or #aarrggbb");
    return fallback;
}

/* -1 if it is absent or wrong. */
static int read_size(TiledReader *reader, const Element *root, const char *name, int least)
{
    value_required(reader->faults, root, name);
    return (int)value_integer(reader->faults, root, name, -1, least, TILED_LARGEST_SIZE);
}

static void read_layout(TiledReader *reader, const Element *root, Projection *projection)
{
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indexes[] = {"odd", "even", NULL};
    const int most = TILED_LARGEST_SIZE;
    Faults *faults = reader->faults;
    projection->rows = reader->size.height;
    if (projection->orientation == ORIENTATION_OBLIQUE)
        projection->skew = (Vec){(double)value_integer(faults, root, "skewx", 0, -most, most),
                                 (double)value_integer(faults, root, "skewy", 0, -most, most)};
    if (projection->orientation != ORIENTATION_STAGGERED &&
        projection->orientation != ORIENTATION_HEXAGONAL)
        return;
    projection->staggers_columns = value_choice(faults, root, "staggeraxis", axes) == 1;
    projection->staggers_even = value_choice(faults, root, "staggerindex", indexes) == 1;
    if (projection->orientation == ORIENTATION_HEXAGONAL)
        projection->hex_side = (int)value_integer(faults, root, "hexsidelength", 0, -most, most);
}

static bool read_grid(TiledReader *reader, const Element *root)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered",
                                               "hexagonal",  "oblique",   NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    Projection *projection = &reader->map->projection;
    size_t errors = faults_count_of(reader->faults, SEVERITY_ERROR);
    projection->orientation =
        (Orientation)value_choice(reader->faults, root, "orientation", orientations);
    bool has_orientation = faults_count_of(reader->faults, SEVERITY_ERROR) == errors;
    int order = value_choice(reader->faults, root, "renderorder", orders);
    projection->draws_leftwards = order % 2 == 1;
    projection->draws_upwards = order >= 2;
    projection->cell.width = read_size(reader, root, "tilewidth", 1);
    projection->cell.height = read_size(reader, root, "tileheight", 1);

    reader->is_infinite = value_flag(reader->faults, root, "infinite", false);
    reader->size.width = read_size(reader, root, "width", 0);
    reader->size.height = read_size(reader, root, "height", 0);
    read_layout(reader, root, projection);
    return has_orientation && projection->cell.width > 0 && projection->cell.height > 0 &&
           reader->size.width >= 0 && reader->size.height >= 0;
}

static void add_blocks_in_use(Node *node, void *context)
{
    Rect used = node->kind == NODE_TILE_LAYER ? tile_grid_extent(node->tile_layer.grid) : (Rect){0};
    if (rect_is_empty(used))
        return;
    Transform shrink = transform_onto(0, 0, 1.0 / BLOCK_SIDE, 1.0 / BLOCK_SIDE);
    Rect blocks = rect_around(transform_box(&shrink, box_of_rect(used)));
    Rect *cells = context;
    *cells = rect_union(*cells, (Rect){blocks.x * BLOCK_SIDE, blocks.y * BLOCK_SIDE,
                                       blocks.width * BLOCK_SIDE, blocks.height * BLOCK_SIDE});
}

/* Image layers stretch the canvas along each axis on which they do not repeat, and tile layers'
 * offsets ask for margins round all that. Hidden layers count; objects never do. */
static void fit_layers(const Node *parent, Vec offset, Box *canvas, Box *margins)
{
    for (size_t i = 0; i < node_child_count(parent); i++) {
        const Node *layer = node_child(parent, i);
        Vec at = {offset.x + layer->now.x, offset.y + layer->now.y};
        if (layer->kind == NODE_TILE_LAYER) {
            *margins = box_union(*margins, (Box){floor(at.x), floor(at.y), ceil(at.x), ceil(at.y)});
        } else if (layer->kind == NODE_IMAGE_LAYER) {
            Box both =
                box_union(*canvas, (Box){floor(at.x), floor(at.y), ceil(at.x + layer->now.width),
                                         ceil(at.y + layer->now.height)});
            const Box *across = layer->image_layer.repeats_x ? canvas : &both;
            const Box *down = layer->image_layer.repeats_y ? canvas : &both;
            *canvas = (Box){across->left, down->top, across->right, down->bottom};
        } else {
            fit_layers(layer, at, canvas, margins);
        }
    }
}

static void measure(const TiledReader *reader, Node *node)
{
    Map *map = reader->map;
    if (reader->is_infinite)
        node_visit(node, add_blocks_in_use, &map->cells);
    else
        map->cells = (Rect){0, 0, reader->size.width, reader->size.height};
    if (rect_is_empty(map->cells))
        map->cells = (Rect){0, 0, 1, 1};

    Box canvas = projection_bounds(&map->projection, map->cells);
    Box margins = {0};
    fit_layers(node, (Vec){0}, &canvas, &margins);
    map->bounds = (Box){canvas.left + margins.left, canvas.top + margins.top,
                        canvas.right + margins.right, canvas.bottom + margins.bottom};
}

/* A map without a valid grid is not shown, but one run of `check` should find all its faults. */
static void read_for_faults(TiledReader *reader, const Element *root)
{
    reader->map->projection = (Projection){{MARKER_SIDE, MARKER_SIDE}};
    reader->size = (Size){MAX(0, reader->size.width), MAX(0, reader->size.height)};
    reader->ids = tiled_read_tilesets(reader, root);
    Node *unshown = node_create(NODE_GROUP, root->place);
    tiled_read_layers(reader, root, unshown);
    node_free(unshown);
}

bool tiled_read_map(Loader *loader, const Element *root, Node *node)
{
    g_auto(TiledReader) reader = tiled_reader_open(loader);
    if (!read_grid(&reader, root)) {
        if (loader->load->documents)
            read_for_faults(&reader, root);
        return false;
    }
    reader.map->background = tiled_colour(&reader, root, "backgroundcolor", COLOUR_CLEAR);
    reader.map->parallax_origin = (Vec){value_number(reader.faults, root, "parallaxoriginx", 0),
                                        value_number(reader.faults, root, "parallaxoriginy", 0)};
    reader.project = tiled_find_project(loader, root->place.file);
    reader.ids = tiled_read_tilesets(&reader, root);
    node->properties = tiled_read_properties(&reader, root, (Inheritance){0});
    tiled_read_layers(&reader, root, node);
    measure(&reader, node);
    node_become_map(node, reader.map);
    return true;
}

void tiled_check_part(Loader *loader, const Element *root)
{
    g_auto(TiledReader) reader = tiled_reader_open(loader);
    reader.map->projection.cell = (Size){MARKER_SIDE, MARKER_SIDE};
    reader.project = tiled_find_project(loader, root->place.file);
    if (element_is(root, "tileset")) {
        tiled_read_tileset(&reader, root);
    } else {
        reader.ids = tiled_read_tilesets(&reader, root);
        tiled_read_objects(&reader, root, loader->scene->written);
    }
}

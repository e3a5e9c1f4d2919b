#include <inttypes.h>

#include "asset/image_decode.h"
#include "base/limits.h"
#include "base/text.h"
#include "load/memo.h"
#include "load/tiled/reader.h"

static const int64_t LARGEST_ID = ~CELL_FLAGS;

static int read_length(TiledReader *reader, const Element *element, const char *name, int fallback)
{
    return (int)value_integer(reader->faults, element, name, fallback, 0, TILED_LARGEST_SIZE);
}

static double read_offset(TiledReader *reader, const Element *element, const char *name)
{
    return (double)value_integer(reader->faults, element, name, 0, -LIMIT_IMAGE_SIDE,
                                 LIMIT_IMAGE_SIDE);
}

static bool names_a_file(const Element *image)
{
    const char *source = element_value(image, "source");
    return source && *source;
}

const Element *tiled_image_of(const Element *owner)
{
    const Element *image = element_child(owner, "image");
    return image && (names_a_file(image) || element_child(image, "data")) ? image : NULL;
}

const Image *tiled_read_image(TiledReader *reader, const Element *element)
{
    Colour key = tiled_colour(reader, element, "trans", COLOUR_CLEAR);
    if (names_a_file(element))
        return loader_tiled_image(reader->loader, element_attribute(element, "source"), key);

    const Element *data = element_child(element, "data");
    const char *format = element_value(element, "format");
    g_autofree char *name = g_strconcat("embedded.", format, NULL);
    size_t size = 0;
    uint8_t *bytes = g_base64_decode(data->text, &size);
    g_autoptr(GBytes) content = g_bytes_new_take(bytes, size);
    g_autoptr(GError) error = NULL;
    bool fits = load_budget_take_pixels(asset_cache_budget(reader->loader->assets),
                                        load_budget_pixels_of(content, name, IMAGE_PLAIN), &error);
    Image *image = fits ? image_decode(content, name, (ImageOptions){key}, &error) : NULL;
    if (image)
        return scene_own(reader->loader->scene, image, (GDestroyNotify)image_unref);
    faults_error(reader->faults, fault_kind_of_error(error), data->place,
                 "cannot read the embedded image: %s", error->message);
    return NULL;
}

Size tiled_image_size(TiledReader *reader, const Element *element, const Image *image)
{
    if (image)
        return (Size){image->canvas.width, image->canvas.height};
    Size size = {read_length(reader, element, "width", 0),
                 read_length(reader, element, "height", 0)};
    return size.width > 0 && size.height > 0 ? size : (Size){MARKER_SIDE, MARKER_SIDE};
}

static void read_own_image(TiledReader *reader, Tileset *tileset, uint32_t id, const Element *tile,
                           const Element *element)
{
    const Image *image = tiled_read_image(reader, element);
    Size whole = tiled_image_size(reader, element, image);
    Rect part = {read_length(reader, tile, "x", 0), read_length(reader, tile, "y", 0),
                 read_length(reader, tile, "width", 0), read_length(reader, tile, "height", 0)};
    if (rect_is_empty(part))
        part = (Rect){0, 0, whole.width, whole.height};
    Art art = image ? image_art(image, part) : (Art){0};
    if (image && !rect_is_empty(art.region))
        part = art.region;
    tileset_define(tileset, id, art, (Size){part.width, part.height})->place = tile->place;
}

/* Tiled shows the sheet's own tile instead or, past the sheet's end, a white one. */
static void ignore_own_image(TiledReader *reader, Tileset *tileset, uint32_t id,
                             const Element *image)
{
    faults_warning(
        reader->faults, FAULT_IGNORED_VALUE, image->place,
        "tile %u has an image of its own, which Tiled ignores in a tileset that is one sheet", id);
    if (!tileset_find(tileset, id))
        tileset_define(tileset, id, image_white(), tileset->tile_size);
}

static void read_animation(TiledReader *reader, Tileset *tileset, Tile *tile,
                           const Element *element)
{
    Animation *animation = animation_create();
    FOR_EACH_CHILD(frame, element) {
        if (!element_is(frame, "frame") || !animation->loops)
            continue;
        int64_t id = value_integer(reader->faults, frame, "tileid", 0, 0, LARGEST_ID);
        int64_t time = value_integer(reader->faults, frame, "duration", 0, 0, G_MAXINT);
        const Tile *shown = tileset_find(tileset, (uint32_t)id);
        if (!shown)
            faults_error(
                reader->faults, FAULT_MISSING_TILE, element_place_of(frame, "tileid"),
                "the animation of tile %u uses tile %d, which tileset \"%s\" does not have",
                tile->id, (int)id, tileset->name);
        animation_add(animation, shown ? shown->art : (Art){0}, (double)time);
        animation->loops = time > 0; /* Tiled stops at a frame without a duration */
    }
    animation_free(tile->animation);
    tile->animation = animation;
    if (animation->frames->len == 0)
        g_clear_pointer(&tile->animation, animation_free);
}

static bool read_numbered(const Tile *tile, const char *stem, int index, double *number)
{
    g_autofree char *name = g_strdup_printf("%s%d", stem, index);
    const Property *property = property_find(tile->properties, name);
    return property && text_to_number(property->value, number) && *number >= 0 &&
           *number <= LIMIT_COORDINATE;
}

/* Tiled also plays The Mana World's way to animate: properties, with delays in centiseconds. */
static void read_animation_properties(Tileset *tileset, Tile *tile)
{
    double id = 0;
    double delay = 0;
    for (int i = 0; read_numbered(tile, "animation-frame", i, &id) &&
                    read_numbered(tile, "animation-delay", i, &delay) && delay > 0;
         i++) {
        const Tile *shown = tileset_find(tileset, (uint32_t)id);
        tile->animation = tile->animation ? tile->animation : animation_create();
        animation_add(tile->animation, shown ? shown->art : (Art){0}, delay * 10);
    }
}

static uint32_t read_tile_id(TiledReader *reader, const Element *tile)
{
    value_required(reader->faults, tile, "id");
    return (uint32_t)value_integer(reader->faults, tile, "id", 0, 0, LARGEST_ID);
}

static void describe_tile(TiledReader *reader, Tileset *tileset, Tile *tile, const Element *element,
                          const Projection *grid)
{
    tile->place = tile->place.file ? tile->place : element->place;
    Subject outer = faults_set_subject(reader->faults, (Subject){SUBJECT_TILE, tile->place});
    const Element *frames = element_child(element, "animation");
    if (frames)
        read_animation(reader, tileset, tile, frames);
    const Element *shapes = element_child(element, "objectgroup");
    faults_set_subject(reader->faults, (Subject){SUBJECT_COLLISION});
    if (shapes)
        tile->contours = tiled_read_contours(reader, shapes, grid, tile->size);
    faults_set_subject(reader->faults, outer);
    if (!tile->class_name)
        tile->class_name = tiled_class(element, (Inheritance){0});
    tile->properties = tiled_read_properties(reader, element, (Inheritance){.tile = tile});
    if (tile->properties && !tile->animation)
        read_animation_properties(tileset, tile);
    tile->is_solid = tile->contours || tiled_marks_solid(tile->properties);
}

/* The one cell on which a tile's collision shapes are drawn. */
static Projection read_shape_grid(TiledReader *reader, const Element *grid)
{
    if (!grid || g_strcmp0(element_value(grid, "orientation"), "isometric") != 0)
        return (Projection){{1, 1}};
    Size cell = {read_length(reader, grid, "width", 1), read_length(reader, grid, "height", 1)};
    return (Projection){
        {MAX(1, cell.width), MAX(1, cell.height)}, ORIENTATION_ISOMETRIC, .rows = 1};
}

/* Images come first, because an animation may use a later tile. */
static void read_tiles(TiledReader *reader, Tileset *tileset, const Element *root)
{
    Projection grid = read_shape_grid(reader, element_child(root, "grid"));
    bool is_sheet = tiled_image_of(root) != NULL;
    FOR_EACH_CHILD(tile, root) {
        const Element *image = element_is(tile, "tile") ? tiled_image_of(tile) : NULL;
        if (!image)
            continue;
        uint32_t id = read_tile_id(reader, tile);
        Subject outer = faults_set_subject(reader->faults, (Subject){SUBJECT_TILE, tile->place});
        if (is_sheet)
            ignore_own_image(reader, tileset, id, image);
        else
            read_own_image(reader, tileset, id, tile, image);
        faults_set_subject(reader->faults, outer);
    }
    FOR_EACH_CHILD(tile, root) {
        Tile *known =
            element_is(tile, "tile") ? tileset_find(tileset, read_tile_id(reader, tile)) : NULL;
        if (known)
            describe_tile(reader, tileset, known, tile, &grid);
    }
}

static void read_placement(TiledReader *reader, Tileset *tileset, const Element *root)
{
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    static const char *const anchors[] = {"unspecified", "topleft",     "top",   "topright",
                                          "left",        "center",      "right", "bottomleft",
                                          "bottom",      "bottomright", NULL};
    tileset->fills_cell = value_choice(reader->faults, root, "tilerendersize", sizes) == 1;
    tileset->keeps_aspect = value_choice(reader->faults, root, "fillmode", fills) == 1;
    int anchor = value_choice(reader->faults, root, "objectalignment", anchors) - 1;
    if (anchor >= 0)
        tileset->anchor = (Vec){anchor % 3 / 2.0, floor(anchor / 3.0) / 2};
    const Element *offset = element_child(root, "tileoffset");
    if (offset)
        tileset->offset = (Vec){read_offset(reader, offset, "x"), read_offset(reader, offset, "y")};
}

static void read_sheet(TiledReader *reader, Tileset *tileset, const Element *root,
                       const Element *image)
{
    Faults *faults = reader->faults;
    value_required(faults, root, "tilewidth");
    value_required(faults, root, "tileheight");
    Size size = {(int)value_integer(faults, root, "tilewidth", 0, 1, TILED_LARGEST_SIZE),
                 (int)value_integer(faults, root, "tileheight", 0, 1, TILED_LARGEST_SIZE)};
    tileset->margin = read_length(reader, root, "margin", 0);
    tileset->spacing = read_length(reader, root, "spacing", 0);
    const Image *sheet = tiled_read_image(reader, image);
    if (size.width > 0 && size.height > 0) {
        tileset->tile_size = size;
        tileset->sheet = sheet;
    }
    tileset->is_missing = !tileset->sheet;
    if (names_a_file(image))
        image_size_check(reader->loader, tileset, image, (ImageAttributes){"source", "width"});
}

static Tileset *add_tileset(TiledReader *reader, const char *name, Place place)
{
    Tileset *tileset = tileset_create();
    tileset->place = place;
    tileset->name = g_strdup(name);
    const Projection *projection = &reader->map->projection;
    tileset->tile_size = projection->cell;
    tileset->turns_by_sixty = projection->orientation == ORIENTATION_HEXAGONAL;
    if (projection->orientation == ORIENTATION_ISOMETRIC)
        tileset->anchor = (Vec){0.5, 1};
    g_ptr_array_add(reader->map->tilesets, tileset);
    return tileset;
}

static Tileset *read_definition(TiledReader *reader, const Element *root)
{
    Tileset *tileset = add_tileset(reader, element_value_or(root, "name", ""), root->place);
    read_placement(reader, tileset, root);
    const Element *image = tiled_image_of(root);
    if (image)
        read_sheet(reader, tileset, root, image);
    read_tiles(reader, tileset, root);
    return tileset;
}

typedef struct {
    const TiledReader *user;
    const Element *root;
} TilesetFile;

/* Of the map that names it, a tileset depends only on what shared_tileset has in its key. */
static void *read_file(Loader *loader, const void *context)
{
    const TilesetFile *file = context;
    g_auto(TiledReader) reader = tiled_reader_open(loader);
    const Projection *projection = &file->user->map->projection;
    reader.map->projection = (Projection){projection->cell, projection->orientation};
    reader.project = file->user->project;
    if (reader.project)
        loader_depend_on(loader, reader.project);
    Subject outer =
        faults_set_subject(reader.faults, (Subject){SUBJECT_TILESET, file->root->place});
    loader_reopen(loader, file->root);
    Tileset *tileset = read_definition(&reader, file->root);
    faults_set_subject(reader.faults, outer);
    return tileset;
}

static Tileset *shared_tileset(TiledReader *reader, const Element *root)
{
    const Projection *projection = &reader->map->projection;
    g_autofree char *key = /* the paths are interned */
        g_strdup_printf("tileset %p %p %p %dx%d %d", (const void *)root->place.file,
                        reader->project ? (const void *)reader->project->place.file : NULL,
                        (const void *)reader->loader->extensions, projection->cell.width,
                        projection->cell.height, (int)projection->orientation);
    Tileset *tileset =
        memo_read_shared(reader->loader, key, read_file, &(TilesetFile){reader, root});
    g_ptr_array_add(reader->map->tilesets, tileset_ref(tileset));
    return tileset;
}

static bool is_always_current(G_GNUC_UNUSED void *assets, G_GNUC_UNUSED void *tileset)
{
    return true;
}

/* Maps often embed the same sheet. One that says nothing of its tiles and has no errors does not
 * depend on where it is written, so it gives way to any equal one, whose tiles are made already. */
static Tileset *embedded_tileset(TiledReader *reader, const Element *element)
{
    size_t errors = faults_count_of(reader->faults, SEVERITY_ERROR);
    Tileset *own = read_definition(reader, element);
    if (!own->sheet || element_child(element, "tile") ||
        faults_count_of(reader->faults, SEVERITY_ERROR) > errors)
        return own;
    g_autofree char *key = g_strdup_printf(
        "sheet %" PRIu64 " %dx%d %d %d %d,%d %d%d%d %d,%d %s", own->sheet->serial,
        own->tile_size.width, own->tile_size.height, own->margin, own->spacing, (int)own->offset.x,
        (int)own->offset.y, own->fills_cell, own->turns_by_sixty, own->keeps_aspect,
        (int)(2 * own->anchor.x), (int)(2 * own->anchor.y), own->name);
    Tileset *equal = kept_table_find(asset_cache_kept(reader->loader->assets), key,
                                     is_always_current, reader->loader->assets);
    if (!equal) {
        own->place = (Place){0};
        kept_table_add(asset_cache_kept(reader->loader->assets), key, tileset_ref(own),
                       (GDestroyNotify)tileset_unref);
        return own;
    }
    GPtrArray *tilesets = reader->map->tilesets;
    g_assert(tilesets->pdata[tilesets->len - 1] == own);
    g_ptr_array_remove_index(tilesets, tilesets->len - 1);
    g_ptr_array_add(tilesets, tileset_ref(equal));
    return equal;
}

Tileset *tiled_read_tileset(TiledReader *reader, const Element *element)
{
    const Attribute *source = element_attribute(element, "source");
    const Element *root =
        source ? loader_peek_document(reader->loader, source, "tileset") : element;
    if (!root) {
        Tileset *missing = add_tileset(reader, source->value, element->place);
        missing->is_missing = true;
        return missing;
    }
    Tileset *tileset = g_hash_table_lookup(reader->tilesets, root);
    if (tileset)
        return tileset;
    tileset = source ? shared_tileset(reader, root) : embedded_tileset(reader, root);
    g_hash_table_insert(reader->tilesets, (void *)root, tileset);
    g_array_append_vals(reader->map->listings, &(TilesetListing){element->place, tileset}, 1);
    return tileset;
}

TileIds *tiled_read_tilesets(TiledReader *reader, const Element *parent)
{
    TileIds *ids = tile_ids_create(reader->map);
    FOR_EACH_CHILD(element, parent) {
        if (!element_is(element, "tileset"))
            continue;
        value_required(reader->faults, element, "firstgid");
        int64_t first_id = value_integer(reader->faults, element, "firstgid", 1, 1, LARGEST_ID);
        Subject outer =
            faults_set_subject(reader->faults, (Subject){SUBJECT_TILESET, element->place});
        tile_ids_add(ids, (uint32_t)first_id, tiled_read_tileset(reader, element));
        faults_set_subject(reader->faults, outer);
    }
    return ids;
}

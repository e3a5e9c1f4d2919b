/* The sizes of Tiled's tiles and maps. A wrong size is for `check` to report, and counts as 0. */
#include "base/text.h"
#include "compare/describe/describer.h"
#include "load/tiled/reader.h"

struct TileSizes {
    Size common;
    GHashTable *own; /* from an id to a Size, in a collection of images */
};

static int length_in(const Element *element, const char *name)
{
    const char *text = element_value(element, name);
    double length = 0;
    return text && text_to_number(text, &length) ? MAX(0, floor_to_int(length)) : 0;
}

/* The size of a tile in a collection of images; zero if it is unknown. */
static Size size_of_own_image(AssetCache *assets, const Element *tile, const Element *image)
{
    Size size = {length_in(tile, "width"), length_in(tile, "height")};
    if (!size.width || !size.height)
        size = (Size){length_in(image, "width"), length_in(image, "height")};
    const Attribute *source = element_attribute(image, "source");
    if ((size.width && size.height) || !source)
        return size;
    g_autofree char *path = describe_target(source);
    const Image *art = asset_cache_image(assets, path, IMAGE_PLAIN, NULL);
    return art ? (Size){art->canvas.width, art->canvas.height} : size;
}

TileSizes *tile_sizes_measure(AssetCache *assets, const Element *tileset)
{
    TileSizes *sizes = g_new(TileSizes, 1);
    *sizes = (TileSizes){{length_in(tileset, "tilewidth"), length_in(tileset, "tileheight")},
                         g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    if (tiled_image_of(tileset)) /* whose tiles all have that size */
        return sizes;
    FOR_EACH_CHILD(tile, tileset) {
        const Element *image = element_is(tile, "tile") ? tiled_image_of(tile) : NULL;
        if (!image)
            continue;
        Size size = size_of_own_image(assets, tile, image);
        g_hash_table_insert(sizes->own, GUINT_TO_POINTER(length_in(tile, "id")),
                            g_memdup2(&size, sizeof size));
    }
    return sizes;
}

void tile_sizes_free(TileSizes *sizes)
{
    g_hash_table_unref(sizes->own);
    g_free(sizes);
}

Size tile_sizes_get(const TileSizes *sizes, uint32_t id)
{
    const Size *own = g_hash_table_lookup(sizes->own, GUINT_TO_POINTER(id));
    return own ? *own : sizes->common;
}

static bool has_value(const Item *item, const char *name, const char *value)
{
    const Fact *fact = item_find_fact(item, name);
    return fact && g_str_equal(fact->value, value);
}

void describe_tiled_area(Item *item, const Element *map)
{
    Area area = {{length_in(map, "width"), length_in(map, "height")},
                 .is_in_cells = true,
                 .is_infinite = has_value(item, "infinite", "true"),
                 .step = {length_in(map, "tilewidth"), length_in(map, "tileheight")}};
    bool is_hexagonal = has_value(item, "orientation", "hexagonal");
    if (has_value(item, "orientation", "isometric")) {
        area.step.x = area.step.y;
    } else if (is_hexagonal || has_value(item, "orientation", "staggered")) {
        double *step = has_value(item, "staggeraxis", "x") ? &area.step.x : &area.step.y;
        *step = (*step + (is_hexagonal ? length_in(map, "hexsidelength") : 0)) / 2;
    }
    item->area = g_memdup2(&area, sizeof area);
    describe_axis(item, "width", AXIS_SIZE, 0);
    describe_axis(item, "height", AXIS_SIZE, 0);
}

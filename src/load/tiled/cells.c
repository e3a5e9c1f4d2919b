#include "base/text.h"
#include "load/tiled/encodings.h"
#include "load/tiled/reader.h"

typedef struct {
    TiledReader *reader;
    const char *name; /* as in: layer "ground" */
    Encoding encoding;
    TileGrid *grid;
} LayerData;

static bool read_encoding(Faults *faults, const Element *data, Encoding *encoding)
{
    static const char *const texts[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"zlib", "gzip", "zstd", NULL};
    const char *text = element_value_or(data, "encoding", "");
    const char *compression = element_value_or(data, "compression", "");
    if (!*text) {
        *encoding = ENCODING_ELEMENTS;
        return true;
    }
    if (value_choice(faults, data, "encoding", texts) == 0) {
        *encoding = ENCODING_CSV;
        return g_strv_contains(texts, text);
    }
    if (!*compression) {
        *encoding = ENCODING_BASE64;
        return true;
    }
    G_STATIC_ASSERT(ENCODING_GZIP == ENCODING_ZLIB + 1 && ENCODING_ZSTD == ENCODING_ZLIB + 2);
    *encoding = (Encoding)(ENCODING_ZLIB + value_choice(faults, data, "compression", compressions));
    return g_strv_contains(compressions, compression);
}

uint32_t tiled_read_gid(Faults *faults, const Element *element)
{
    const Attribute *gid = element_attribute(element, "gid");
    uint32_t id = 0;
    if (gid && !encoding_parse_id(gid->value, &id))
        value_reject(faults, gid, "a tile id: a whole number from 0 to %u", G_MAXUINT32);
    return id;
}

static size_t read_tile_elements(Faults *faults, const Element *data, uint32_t *ids, size_t room)
{
    size_t count = 0;
    FOR_EACH_CHILD(tile, data) {
        if (!element_is(tile, "tile"))
            continue;
        if (count < room)
            ids[count] = tiled_read_gid(faults, tile);
        count++;
    }
    return count;
}

/* `holder` is <data>, or one of its <chunk> elements. */
static void read_block(const LayerData *layer, const Element *holder, Rect area)
{
    Faults *faults = layer->reader->faults;
    if (rect_is_empty(area) || !loader_count_cells(layer->reader->loader, holder->place,
                                                   layer->name, (Size){area.width, area.height}))
        return;
    if (!holder->first_child && !element_has_text(holder)) /* which is an empty layer to Tiled */
        return;
    size_t wanted = (size_t)area.width * (size_t)area.height;
    g_autofree uint32_t *ids = g_new0(uint32_t, wanted);
    size_t found = 0;
    g_autoptr(GError) error = NULL;
    if (layer->encoding == ENCODING_ELEMENTS)
        found = read_tile_elements(faults, holder, ids, wanted);
    else
        encoding_decode(layer->encoding, holder->text, holder->text_length, ids, wanted, &found,
                        &error);

    if (error)
        faults_error(faults, FAULT_LAYER_DATA, holder->place, "%s: %s", layer->name,
                     error->message);
    else if (found != wanted)
        faults_error(faults, FAULT_LAYER_DATA, holder->place,
                     "%s has %zu cells, but %dx%d takes %zu", layer->name, found, area.width,
                     area.height, wanted);

    tile_ids_resolve(layer->reader->ids, ids, MIN(found, wanted));
    for (int y = 0; y < area.height && (size_t)y * (size_t)area.width < found; y++)
        tile_grid_set_row(layer->grid, area.x, area.y + y, ids + (ptrdiff_t)y * area.width,
                          area.width);
}

/* Empty if its size is wrong. */
static Rect read_area(Faults *faults, const Element *element, Size fallback)
{
    const int most = TILED_LARGEST_SIZE;
    return (Rect){
        (int)value_integer(faults, element, "x", 0, -most, most),
        (int)value_integer(faults, element, "y", 0, -most, most),
        element_value(element, "width") ? (int)value_integer(faults, element, "width", 0, 0, most)
                                        : fallback.width,
        element_value(element, "height") ? (int)value_integer(faults, element, "height", 0, 0, most)
                                         : fallback.height,
    };
}

void tiled_read_cells(TiledReader *reader, const Element *layer, TileGrid *grid)
{
    g_autofree char *quoted = text_quoted(element_value_or(layer, "name", ""));
    g_autofree char *owner = g_strconcat("layer ", quoted, NULL);
    LayerData layer_data = {reader, owner, .grid = grid};
    Rect area = read_area(reader->faults, layer, reader->size);
    const Element *data = element_child(layer, "data");
    if (!data || !read_encoding(reader->faults, data, &layer_data.encoding))
        return;

    bool has_chunks = element_child(data, "chunk") != NULL;
    bool is_blank = !data->first_child && !element_has_text(data);
    if (!has_chunks && !(reader->is_infinite && is_blank)) /* an infinite map's size is unused */
        read_block(&layer_data, data, area);
    FOR_EACH_CHILD(chunk, data) {
        if (element_is(chunk, "chunk") && value_required(reader->faults, chunk, "width") &&
            value_required(reader->faults, chunk, "height"))
            read_block(&layer_data, chunk, read_area(reader->faults, chunk, (Size){0}));
    }
    tile_ids_report(reader->ids, reader->faults, data->place, owner);
}

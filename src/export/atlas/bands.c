#include "export/atlas/bands.h"

enum { BAND_PIXELS = 1 << 20 };

static void open_band(Bands *bands, Size size, PngFormat format)
{
    g_autofree char *name = atlas_tile_path(bands->level, 1, 0, bands->rows_done / bands->height);
    bands->path = g_build_filename(bands->folder, name, NULL);
    bands->output = output_open(bands->path, OUTPUT_PNG, &bands->error);
    int strips = (size.height + bands->strip_rows - 1) / bands->strip_rows;
    if (bands->output)
        bands->png = (format == PNG_RGB ? png_writer_create_opaque
                                        : png_writer_create)(bands->output, size, strips);
}

static void release_band(Bands *bands)
{
    g_clear_pointer(&bands->png, png_writer_free);
    g_clear_pointer(&bands->output, output_free);
    g_clear_pointer(&bands->path, g_free);
}

void bands_add(void *context, const PngStrip *strip)
{
    Bands *bands = context;
    Size whole = bands->level->size;
    if (bands->height == 0) { /* every strip but the last has as many rows as the first */
        bands->strip_rows = strip->rows;
        bands->height = MAX(1, BAND_PIXELS / whole.width / strip->rows) * strip->rows;
    }
    int row = bands->rows_done % bands->height;
    if (row == 0 && !bands->error)
        open_band(bands, (Size){whole.width, MIN(bands->height, whole.height - bands->rows_done)},
                  strip->format);
    if (bands->error)
        return;
    g_assert(row % bands->strip_rows == 0);
    g_bytes_ref(strip->chunk);
    png_writer_add_encoded(bands->png, row / bands->strip_rows, *strip);
    bands->rows_done += strip->rows;
    if (bands->rows_done % bands->height != 0 && bands->rows_done < whole.height)
        return;
    if (output_close(bands->output, &bands->error))
        bands->writer->put_in_place(bands->writer->context, &bands->output, bands->path,
                                    &bands->error);
    release_band(bands);
}

GError *bands_finish(Bands *bands)
{
    release_band(bands);
    return g_steal_pointer(&bands->error);
}

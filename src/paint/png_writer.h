/* Pixels into a PNG, in strips of rows, so that no whole picture is ever in memory. Strips are
 * compressed apart from each other, on any thread and in any order, and the file's bytes depend
 * only on the pixels and on where the strips were cut. */
#pragma once

#include "base/output.h"
#include "paint/png_rows.h"

/* One thread's memory for compressing. */
typedef struct PngEncoder PngEncoder;

PngEncoder *png_encoder_create(void);
void png_encoder_free(PngEncoder *encoder);

/* Where to paint the next strip. */
Canvas png_encoder_canvas(PngEncoder *encoder, Size size);

typedef struct PngWriter PngWriter;

/* Borrows the output, which also keeps any failure to write. */
PngWriter *png_writer_create(Output *output, Size size, int strip_count);

/* For a picture that is known to be opaque. The file has no alpha, which makes it smaller. */
PngWriter *png_writer_create_opaque(Output *output, Size size, int strip_count);

void png_writer_free(PngWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PngWriter, png_writer_free)

/* Compresses the encoder's canvas as that strip. The file is whole once every strip has been added.
 * False once a write has failed. */
bool png_writer_add(PngWriter *writer, int strip, PngEncoder *encoder);

/* A compressed strip, which can go as it is into any PNG of the same width and format. */
typedef struct {
    GBytes *chunk;
    PngFormat format;
    int rows;
    uint32_t checksum;
    uint64_t raw_size;
} PngStrip;

/* As png_writer_add. It takes a reference to the chunk from the caller. */
bool png_writer_add_encoded(PngWriter *writer, int strip, PngStrip encoded);

/* Unless it is NULL, `see` is called for each strip in turn, from the top, on any thread. */
typedef struct {
    void (*see)(void *context, const PngStrip *strip);
    void *context;
} PngObserver;

void png_writer_observe(PngWriter *writer, PngObserver observer);

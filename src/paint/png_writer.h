/* Pixels into a PNG, a strip of rows at a time, so that no whole picture is ever in memory. */
#pragma once

#include "base/output.h"
#include "base/quad.h"

typedef struct PngWriter PngWriter;

/* Borrows the output, which also keeps any failure to write. */
PngWriter *png_writer_create(Output *output, Size size, bool is_opaque);
void png_writer_free(PngWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PngWriter, png_writer_free)

/* Adds the next rows. The picture's last row ends the file. False once a write has failed. */
bool png_writer_add(PngWriter *writer, Canvas rows);

/* When zoomed far out, a layer has too many quads to draw in each frame. It is then "baked":
 * painted once into square blocks of screen pixels, which stay valid until the zoom changes. A
 * layer has blocks only where it reaches, and each keeps only the pixels that were painted. */
#pragma once

#include "frame/stage.h"

typedef struct {
    uint64_t serial; /* identifies the content that `draw` draws */
    Rect variant;    /* tells apart layers that share a serial */
    Box reach;       /* in the pen's plane: it draws nothing outside this */
    bool is_endless; /* so it has no reach */
    bool is_frozen;  /* so small that its animations are not worth following */
    void (*draw)(Stage *stage, const Pen *pen, const void *layer);
    const void *layer;
} BlockSource;

/* On a stage that has no baker, it just calls `draw`. */
void blocks_draw(Stage *stage, const Pen *pen, const BlockSource *source);

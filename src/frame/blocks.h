/* Far out, a layer is too many quads to draw each frame. It is then painted once into square blocks
 * of the screen's own pixels, which stay right for as long as the zoom does. */
#pragma once

#include "frame/stage.h"

typedef struct {
    uint64_t serial; /* stands for all that `draw` draws */
    Rect variant;    /* tells apart layers that share a serial */
    bool is_frozen;  /* so small that its animations are not worth following */
    void (*draw)(Stage *stage, const Pen *pen, const void *layer);
    const void *layer;
} BlockSource;

/* Draws directly on a stage that has no baker. */
void blocks_draw(Stage *stage, const Pen *pen, const BlockSource *source);

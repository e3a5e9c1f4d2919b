/* Draws the viewer's own text and lines, into the same frame of quads as the scene.
 * All is sized and placed in points, whatever the zoom, and none of it reaches a screenshot. Laying
 * out text is slow, so a label is kept until a frame goes by without using it. */
#pragma once

#include "frame/stage.h"

enum { HUD_PADDING = 10 };

#define HUD_PANEL ((Colour){20, 20, 28, 246})
#define HUD_BRIGHT ((Colour){250, 250, 250, 255})
#define HUD_DIM ((Colour){150, 154, 172, 255})
#define HUD_ACCENT ((Colour){250, 210, 60, 255})
#define HUD_SELECTED ((Colour){70, 90, 150, 150})
#define HUD_HOVERED ((Colour){255, 255, 255, 22})

typedef enum { LABEL_PLAIN, LABEL_FLUSH_RIGHT, LABEL_BOLD, LABEL_SMALL } LabelStyle;

typedef struct {
    Stage *stage;
    double scale; /* pixels to a point */
    Vec room;     /* the size of the scene's part of the window */
    GHashTable *labels, *older_labels;
    bool has_walker;
    Box walker; /* with a margin; panels keep off it */
} Hud;

Hud *hud_create(void);
void hud_free(Hud *hud);

/* Call once a frame, after the stage has begun it. */
void hud_begin(Hud *hud, Stage *stage, double density);

/* It wraps if it is wider than `room`, and lasts for the frame. `words` is UTF-8. */
const TextBlock *hud_label(Hud *hud, const char *words, LabelStyle style, double room);

/* The same on one line, cut short to fit. */
const TextBlock *hud_short_label(Hud *hud, const char *words, LabelStyle style, double room);

/* The same, but cut in the middle, for names that may differ only at the end. */
const TextBlock *hud_abridged_label(Hud *hud, const char *words, LabelStyle style, double room);

void hud_write(const Hud *hud, const TextBlock *block, Vec at, Colour colour);
void hud_fill(const Hud *hud, Box box, Colour colour);
void hud_line(const Hud *hud, Vec from, Vec to, double width, Colour colour);

/* A line through the points with a dark edge, so that it shows on any art. */
void hud_path(const Hud *hud, const Vec *points, size_t count, bool is_closed, Colour colour);

/* A tag is a label on a small panel of its own. This is its box, centred on a point. */
Box hud_tag_box(const TextBlock *block, Vec centre);
void hud_tag(const Hud *hud, const TextBlock *block, Box box, Colour colour);

/* Moves a box into `room`. If it is too large, its top left corner is what shows. */
Box hud_keep_within(Box box, Box room);

/* The box itself or, if it would cover the walker, the same at another side of `room`. */
Box hud_avoid_walker(const Hud *hud, Box box, Box room);

static inline Box hud_box_grown(Box box, double by)
{
    return (Box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline bool hud_box_holds(Box box, Vec point)
{
    return point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
}

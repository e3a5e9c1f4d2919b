/* Drawn over the scene: the banner of errors, the status lines, the list of keys and the grid. */
#pragma once

#include "frame/view.h"
#include "viewer/hud.h"
#include "viewer/shortcuts.h"

typedef struct {
    const Faults *faults; /* its errors make the banner */
    bool is_stale;        /* the scene is from before those errors */
    const char *status;   /* a line in the bottom corner, or NULL */
    const char *notice;   /* another, above it */
    bool has_scene;
} OverlayContent;

/* Returns the part of the window that lies between the banner and the lines, in points. */
Box overlay_draw_messages(Hud *hud, const OverlayContent *content);

/* The scene may be NULL. */
void overlay_draw_keys(Hud *hud, const Scene *scene, KeyLayout layout);

/* In grid.c. Returns false if some cells were too small to outline. */
bool grid_draw(Stage *stage, const Scene *scene, const View *view);

/* The viewer's own words: the banner of errors, the lines in the corner and the list of keys. */
#pragma once

#include "frame/view.h"
#include "player/hud.h"

typedef struct {
    const Faults *faults; /* its errors make the banner */
    bool is_stale;        /* the scene is from before those errors */
    const char *status;   /* a line in the bottom corner, or NULL */
    const char *notice;   /* another, above it */
    const Scene *scene;   /* whose keys the list leaves out */

    /* Draws the player's own marks on the scene, under all of the above. May be NULL. */
    void (*mark)(void *context, Stage *stage, const View *view);
    void *mark_context;
} OverlayContent;

/* Returns the part of the window that lies between the banner and the lines, in points. */
Box overlay_draw_messages(Hud *hud, const OverlayContent *content);

/* The scene may be NULL. */
void overlay_draw_keys(Hud *hud, const Scene *scene);

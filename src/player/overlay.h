/* The viewer's own words, drawn over the scene through the same frame of quads. They are sized in
 * points, whatever the zoom, and never reach a screenshot. */
#pragma once

#include "frame/view.h"

typedef struct Overlay Overlay;

typedef struct {
    const Faults *faults; /* its errors make the banner */
    bool is_stale;        /* the scene is from before those errors */
    const char *status;   /* a line in the bottom corner, or NULL */
    const char *notice;   /* another, above it */
    bool lists_keys;
    const Scene *scene; /* whose keys the list leaves out */
    double density;

    /* Draws the player's own marks on the scene, under all of the above. May be NULL. */
    void (*mark)(void *context, Stage *stage, const View *view);
    void *mark_context;
} OverlayContent;

Overlay *overlay_create(void);
void overlay_free(Overlay *overlay);

void overlay_draw(Overlay *overlay, Stage *stage, const OverlayContent *content);

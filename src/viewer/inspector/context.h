/* What the parts of the inspector share: the scene as one frame shows it, and help with drawing on
 * it. */
#pragma once

#include "viewer/hud.h"
#include "viewer/inspector/pick.h"
#include "viewer/inspector/thing.h"

typedef struct {
    Hud *hud;
    const Scene *scene;
    const View *view;
    bool is_detached; /* see camera.h */
} InspectorContext;

/* From a transform onto the view's pixels to one onto points. */
Transform context_in_points(const InspectorContext *context, Transform onto_view);
Box context_window(const InspectorContext *context);

/* Outlines the unit square under `place`, which is in points. */
void context_outline(const InspectorContext *context, Transform place, Colour colour);

/* In names.c: tags above the objects and named nodes. Of two that overlap, only the first shows. */
void names_draw(const InspectorContext *context);

/* In card.c: an outline round a pick, and a card of its facts. The card stays within `room`, avoids
 * `list` (a panel at one side, or all zero), and leaves out the facts that do not fit. It stands
 * beside the pointer or, for NULL, is pinned beside the pick. All are in points. */
void card_outline(const InspectorContext *context, const Pick *pick);
void card_draw(const InspectorContext *context, const Pick *pick, const Vec *pointer, Box room,
               Box list);

/* A user's text, safe for one line of a label and cut short if long. The caller frees it. */
char *label_text(const char *text);

/* For a label, so never -0. */
static inline double to_hundredths(double number)
{
    return round(number * 100) / 100 + 0.0;
}

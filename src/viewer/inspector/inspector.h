/* The viewer's tools for looking into a level. They read the scene and change only the window's
 * view, so play, state dumps and screenshots are the same with any of them on. Nothing here keeps a
 * node from one call to the next, since play or a reload may free it. */
#pragma once

#include "viewer/inspector/flash.h"
#include "viewer/inspector/frame_times.h"
#include "viewer/inspector/layer_list.h"
#include "viewer/inspector/measure.h"
#include "viewer/inspector/pin.h"

typedef struct {
    bool is_on[COMMAND_COUNT]; /* for the commands that turn a tool on and off */

    const char *file; /* of the level to which the choices and the measure belong */
    LayerChoices *choices;
    LayerList *list;
    Flash flash;
    FrameTimes times;
    Tape tape;
    Pin pin; /* whose card shows in place of that of the pointer */

    Vec pointer;
    bool has_pointer;
    Key measuring_button;
    bool owns_button[KEY_COUNT]; /* it took the press, so it takes the release too */
} Inspector;

typedef enum {
    RESPONSE_NONE,
    RESPONSE_REDRAW,
    RESPONSE_TAKEN, /* so neither play, its log nor the camera may have the event; redraw too */
} Response;

Inspector *inspector_create(void);
void inspector_free(Inspector *inspector);

/* `before` is the scene that a reload has replaced, or NULL. */
void inspector_note_load(Inspector *inspector, const Scene *fresh, const Scene *before);

/* In both, the scene may be NULL. A command may give a line to show, which is never freed. */
Response inspector_point(Inspector *inspector, const Scene *scene, const View *view,
                         const InputEvent *event);
const char *inspector_command(Inspector *inspector, const Scene *scene, Command command);

/* What the card is about: what is pinned, or else what is pointed at. Its node may be NULL. */
Pick inspector_pick(const Inspector *inspector, const InspectorContext *context);

/* Pins what is pointed at, or takes the pin out. False if there was nothing to do. */
bool inspector_toggle_pin(Inspector *inspector, const InspectorContext *context);

void inspector_adjust_view(const Inspector *inspector, View *view);

/* Marks lie on the scene. Panels lie over them, within `room`, which is in points. */
void inspector_draw_marks(const Inspector *inspector, const InspectorContext *context);
void inspector_draw_panels(Inspector *inspector, const InspectorContext *context, Box room);

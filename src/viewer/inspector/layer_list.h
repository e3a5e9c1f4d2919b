/* The panel that lists the layers, topmost first as editors do: maps, layers and groups at any
 * depth, and whatever else stands at the top of a scene. A world's layers of one name make one row.
 * Its rows are read from the scene at each use, so it holds no node, and the mouse acts on the
 * panel as it was last drawn. */
#pragma once

#include "viewer/inspector/context.h"
#include "viewer/inspector/layer_choices.h"
#include "viewer/shortcuts.h"

typedef struct {
    LayerChoices *choices; /* borrowed */
    GHashTable *folded;    /* keys, as in layer_choices.h */
    char *selected;
    int first;      /* the row at the top */
    int rows_shown; /* these three are from when it was last drawn */
    Box panel;
    double scale;
} LayerList;

LayerList *layer_list_create(LayerChoices *choices);
void layer_list_free(LayerList *list);
void layer_list_reset(LayerList *list);

/* `pointer` is in the window's pixels, here and below. */
bool layer_list_covers(const LayerList *list, Vec pointer);

/* A press or a turn of the wheel over the panel. */
void layer_list_point(LayerList *list, const Scene *scene, const InputEvent *event);
void layer_list_command(LayerList *list, const Scene *scene, Command command);

/* In the top left corner of `room`, which is in points, unless the walker is there. */
void layer_list_draw(LayerList *list, const InspectorContext *context, Box room, Vec pointer);

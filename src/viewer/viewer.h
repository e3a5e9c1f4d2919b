/* How the person at the window looks at the scene: the camera, the grid, the inspector and
 * the overlays. Nothing here changes play, or reads a clock or a device. */
#pragma once

#include "sim/sim.h"
#include "viewer/camera.h"
#include "viewer/inspector/inspector.h"
#include "viewer/jump_trail.h"
#include "viewer/overlay.h"

typedef struct {
    Camera camera;
    double density; /* pixels to a point */
    bool shows_grid, shows_collision, lists_keys;
    bool needs_drawing;

    bool is_held[KEY_COUNT]; /* only mouse buttons ever are */
    Vec pointer;
    int64_t pan_since[DIRECTION_COUNT]; /* when each held arrow next starts to count, or 0 */

    char *notice;
    int64_t notice_ends;
    KeyLayout layout;
    JumpTrail trail;
    Hud *hud;
    Inspector *inspector;
} Viewer;

Viewer *viewer_create(KeyLayout layout);
void viewer_free(Viewer *viewer);

/* Comes first for every input. True if it is the inspector's own, which nothing else may see. */
bool viewer_intercept(Viewer *viewer, const Scene *scene, const InputEvent *event);

/* Pans and zooms by the mouse, and by keys. Any other command is for the caller to carry out. */
void viewer_point(Viewer *viewer, const InputEvent *event);
void viewer_command(Viewer *viewer, const Scene *scene, Command command, int64_t now);
void viewer_release(Viewer *viewer, Command command);

/* Shows a line for a few seconds. */
void viewer_notify(Viewer *viewer, const char *words, int64_t now);

/* Pans while arrows are held, and ends a notice or a flash. Returns when to call it again. */
int64_t viewer_update(Viewer *viewer, int64_t now);

/* The scene and its Sim may be NULL. Set only `faults`, `is_stale` and `status` in `content`. */
void viewer_draw(Viewer *viewer, Stage *stage, const Scene *scene, Sim *sim,
                 OverlayContent content);

/* How the person at the window looks at the scene: the camera, the grid, the inspector,
 * the sidebar and the overlays. Nothing here changes play, or reads a clock or a device. */
#pragma once

#include "reach/reach.h"
#include "sim/sim.h"
#include "viewer/camera.h"
#include "viewer/inspector/inspector.h"
#include "viewer/jump_trail.h"
#include "viewer/overlay.h"
#include "viewer/sidebar/sidebar.h"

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
    const Reach *reach; /* borrowed, and drawn over the level unless it is NULL */
    Hud *hud;
    Inspector *inspector;
    Sidebar *sidebar;
    int sidebar_width; /* in pixels, or 0; the camera has the rest of the window */
} Viewer;

Viewer *viewer_create(KeyLayout layout);
void viewer_free(Viewer *viewer);

/* Shares the window between the camera and the sidebar. The scene may be NULL. */
void viewer_lay_out(Viewer *viewer, const Scene *scene, Size window);

/* Comes first for every input, and for a held key that `repeats`. It carries out all of the
 * response but a command or a level. */
SidebarResponse viewer_offer_to_sidebar(Viewer *viewer, const Scene *scene, const InputEvent *event,
                                        bool repeats);

/* Comes next. True if it is the inspector's own, which nothing else may see. */
bool viewer_intercept(Viewer *viewer, const Scene *scene, const InputEvent *event);

/* Pans and zooms by the mouse, and by keys. Any other command is for the caller to carry out. */
void viewer_point(Viewer *viewer, const InputEvent *event);
void viewer_command(Viewer *viewer, const Scene *scene, Command command, int64_t now);
void viewer_release(Viewer *viewer, Command command);

/* Closes the list of keys, the search or the pinned card, whichever is first. False if none is
 * open. */
bool viewer_close_panel(Viewer *viewer);

/* The text of the inspector's card, or NULL if there is none. The caller frees it. */
char *viewer_card_text(const Viewer *viewer, const Scene *scene);

/* Shows a line for a few seconds. */
void viewer_notify(Viewer *viewer, const char *words, int64_t now);

/* Pans while arrows are held, and ends a notice or a flash. Returns when to call it again. */
int64_t viewer_update(Viewer *viewer, int64_t now);

/* The scene and its Sim may be NULL. Set only `faults`, `is_stale` and `status` in `content`. */
void viewer_draw(Viewer *viewer, Stage *stage, const Scene *scene, Sim *sim,
                 OverlayContent content);

/* The door under the pointer while the inspector is on, or NULL. The scene may be NULL. */
const Link *viewer_door_pointed_at(const Viewer *viewer, const Scene *scene);

/* The goal of `reach` under the pointer, or NULL. The scene may be NULL. */
const Goal *viewer_goal_pointed_at(const Viewer *viewer, const Scene *scene);

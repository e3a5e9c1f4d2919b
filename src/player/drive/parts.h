/* What the parts of the driver share. */
#pragma once

#include "base/limits.h"
#include "load/driver/additions.h"
#include "player/drive/driver.h"
#include "sim/direction.h"
#include "wire/inbox.h"

/* What is not given is NULL or zero. */
typedef struct {
    const char *title, *icon;
    Size size;
    double fps;
} WindowWish;

struct Driver {
    Run *run;
    Inbox *inbox;
    GError *failure;
    int64_t heard_at, abandoned_at;
    size_t work_since_sweep;

    Message *step; /* while its ticks pass */
    Tick step_ends;
    int64_t step_due;
    bool holds[KEY_COUNT]; /* by the keys of a step */

    Message *state;   /* the latest whole state, or NULL */
    GPtrArray *ids;   /* held for its nodes, and for some that are gone */
    guint ids_in_use; /* when they were last counted */

    /* A whole state's wish comes first, then the one that commands have made, then the scene's. */
    WindowWish commanded, scenes_own;
    bool has_background;
    Colour background;
    GStringChunk *words; /* of those two */
    char *icon;          /* as granted, like the fps */
    double fps;

    bool has_pointer;
    Vec pointer;
    uint64_t hovered; /* stands for the sprites under it */
};

/* A command being carried out. An op that fails changes nothing. */
typedef struct {
    Driver *driver;
    Message *message;
    JsonWriter *reply;
    Scene *scene; /* NULL, like the sim, only for an op that needs none */
    Sim *sim;
} Call;

/* In ops.c. Returns whether the command is a question, which is answered even without a request. */
bool call_op(Call *call);

/* The nodes that a key names: by a name, a serial number or a list of those. A new array, which is
 * empty if they are all gone; NULL after an error. */
GPtrArray *call_select(Call *call, const char *key);

/* The same, with a NULL for each item of a list that is gone. */
GPtrArray *call_select_with_gaps(Call *call, const char *key);

const Addition *call_add(Call *call, const Draft *draft, Node *parent);
const Node *driver_pattern(Driver *driver, Message *message, const Draft *draft);

/* In driver.c: says and sends the message's faults, and forgets them. */
void driver_report(Driver *driver, Message *message);

/* In running.c: the level and time. */
void op_load(Call *call);
void op_restart(Call *call);
void op_quit(Call *call);
void op_step(Call *call);
void op_input(Call *call);

/* In building.c: those that go through the scene's reader. */
void op_add(Call *call);
void op_spawn(Call *call);
void op_sound(Call *call);
void op_tween(Call *call);
void op_place(Call *call);
void op_animate(Call *call);

/* In changing.c. The last checks the command's "vars" against the node's, or else `sets` them. */
void op_set(Call *call);
void op_remove(Call *call);
void op_move(Call *call);
void op_camera(Call *call);
void call_variables(Call *call, const Node *node, bool sets);

/* In tiles.c. */
void op_set_tiles(Call *call);
void op_tiles(Call *call);

/* In asking.c. */
void op_state(Call *call);
void op_node(Call *call);
void op_tile(Call *call);
void op_objects(Call *call);
void op_screenshot(Call *call);

/* In window_wishes.c. The first is a LevelFitter. */
void driver_fit_scene(void *context, Scene *fresh);
void driver_grant_wishes(Driver *driver, Message *message);
void op_window(Call *call);

/* In whole_states.c: each brings the scene in line with the latest. The second leaves its sprites
 * and texts alone, and tells whether there is one to show. */
void driver_show_state(Driver *driver);
bool driver_show_window(Driver *driver);

/* An added sprite that shows the item's images. NULL if it has none. */
const Node *driver_look(Driver *driver, Message *message, const StateItem *item);

/* In events.c. It says nothing if the same sprites are there, unless the pointer `has_moved`. */
void driver_tell_hover(Driver *driver, bool has_moved);

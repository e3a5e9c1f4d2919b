/* What the parts of the driver share. Each file calls only those that are listed above it. */
#pragma once

#include "base/limits.h"
#include "drive/additions.h"
#include "drive/driver.h"
#include "sim/edits.h"

/* What is not given is NULL or zero. */
typedef struct {
    const char *title, *icon;
    Size size;
    double fps;
} WindowConfig;

/* What a whole state says of the window comes first, then what commands said, then the scene. */
typedef struct {
    WindowConfig commanded, scenes_own;
    GStringChunk *words; /* of those two */
    bool has_background;
    Colour background;
    char *icon; /* the file that was last read for it */
} WindowSettings;

typedef struct {
    Message *message; /* the latest, or NULL */
    GPtrArray *ids;   /* held for its nodes, and for some that are gone */
    guint ids_in_use; /* when they were last counted */
} ShownState;

/* A message being carried out. An op that fails changes nothing. */
typedef struct {
    Driver *driver;
    Message *message;
    JsonWriter *reply;
    Scene *scene; /* NULL, like the sim, only for an op that needs none */
    Sim *sim;
    const struct Op *op; /* NULL unless it is a known command */
    bool has_opened_level;
} Call;

struct Driver {
    DriverOptions options;
    DriverStatus status;
    Call call;
    Additions *additions, *prepared; /* those of the scene in play, and of the latest load */
    size_t work_since_sweep;
    size_t kept_by_sweep; /* nodes and additions, which the next sweep must visit again */
    ShownState state;
    WindowSettings window;

    bool holds[KEY_COUNT]; /* by the keys of a step */
    bool has_pointer;
    Vec pointer;
    uint64_t hovered; /* a hash of the sprites under it */
};

/* In call.c. The nodes that a key names: by a name, a serial number or a list of those. A new
 * array, which is empty if they are all gone; NULL after an error. The second has a NULL for each
 * item of a list that is gone. */
GPtrArray *call_select(Call *call, const char *key);
GPtrArray *call_select_with_gaps(Call *call, const char *key);

/* An added sprite that shows the item's images. NULL if it has none. */
const Node *driver_look(Driver *driver, Message *message, const StateItem *item);

/* In events.c. The second says nothing if the same sprites are there, unless the pointer
 * `has_moved`. */
void driver_tell_report(Driver *driver, const Report *report);
void driver_tell_hover(Driver *driver, bool has_moved);

/* In window_config.c. */
void driver_adapt_scene(Driver *driver, Scene *fresh);
void driver_apply_window(Driver *driver, Message *message);
void op_window(Call *call);

/* In state_nodes.c: each brings the scene in line with the latest whole state. The first leaves its
 * sprites and texts alone, and tells whether there is one to show. */
bool driver_show_window(Driver *driver);
void driver_show_state(Driver *driver);

/* In changing.c. The last checks the command's "vars" against the node's, or else `sets` them. */
void op_set(Call *call);
void op_remove(Call *call);
void op_move(Call *call);
void op_camera(Call *call);
void call_variables(Call *call, const Node *node, bool sets);

/* In building.c: those that go through the scene's reader. */
void op_add(Call *call);
void op_spawn(Call *call);
void op_sound(Call *call);
void op_tween(Call *call);
void op_place(Call *call);
void op_animate(Call *call);

/* In running.c: the level and time. */
void op_load(Call *call);
void op_restart(Call *call);
void op_quit(Call *call);
void op_step(Call *call);
void op_input(Call *call);

/* In tiles.c. */
void op_set_tiles(Call *call);
void op_tiles(Call *call);

/* In questions.c. */
void op_state(Call *call);
void op_node(Call *call);
void op_tile(Call *call);
void op_objects(Call *call);
void op_screenshot(Call *call);

/* In ops.c. */
typedef struct Op {
    const char *name;
    void (*run)(Call *call);
    const char *needs;
    const char *allows; /* NULL if it checks its keys itself */
    unsigned flags;
} Op;

/* A question is answered even without a request. */
enum { IS_QUESTION = 1, CATCHES_UP = 2, NEEDS_NO_SCENE = 4 };

/* The command's op, or NULL after an error. */
const Op *op_find(Message *message);

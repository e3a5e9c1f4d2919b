/* A level: what its files said, and how far play has got. A scene holds its own references to
 * images, fonts and sounds, so it outlives the cache that it was loaded from.
 *
 * An identity matches a node across loads. For a node with an id, it is its file, the id and which
 * occurrence of that id it is. Without one, it is its parent, its kind and its index among siblings
 * of that kind. A rule's is its node, its trigger and its index among rules with that trigger. A
 * reload may hand the indexes out differently; see identity.h. */
#pragma once

#include "base/random.h"
#include "scene/destination.h"
#include "scene/layout.h"
#include "scene/link.h"
#include "scene/reach_rule.h"
#include "scene/store.h"
#include "scene/walk.h"

/* The walker's variable that says whether its start was in a wall. */
#define WALKER_WAS_MOVED "was-moved"

/* Two things that were touching in the last tick: serial numbers, with the lesser first. */
typedef struct {
    uint64_t first, second;
} Contact;

/* The names in a <sort>; see draw_order.h. Both are NULL if the scene has none. */
typedef struct {
    const Name *nodes, *under;
} Sort;

/* LDtk's levels can lie at several depths, like the floors of a house. A scene with a walker holds
 * only the levels of one depth. Each depth is a number as an interned text. */
typedef struct {
    const char *present;  /* NULL unless the file has several depths */
    const GPtrArray *all; /* likewise */
    bool has_way_in;      /* a door at another depth leads to the present one */
} Depths;

/* All that play has changed outside the nodes. */
typedef struct {
    Tick age; /* the clock of the animations: ticks since the start, less those in a pause */
    Random random;
    uint64_t last_serial;
    Vec camera; /* the top left corner of what the view shows */
    double zoom;
    GArray *contacts; /* sorted */
    GArray *waiting;  /* the rules that are paused in a <wait> */
} Play;

typedef struct {
    const char *title;
    const char *game;  /* the id under which its saves are kept, or NULL */
    bool hides_viewer; /* the viewer's keys, panning and zooming are off */
    Vec viewport;      /* the size of what its camera shows; zero for a map that is shown whole */
    Vec first_camera;
    Colour background;
    Node *written;        /* the tree as it was loaded */
    GPtrArray *templates; /* of Node, each named by its `template` */
    GHashTable *templates_by_name;
    GHashTable *added;    /* borrowed: the written nodes that a driver has added, by identity */
    GHashTable *actions;  /* the keys of each declared action, as they were written */
    GArray *music;        /* of Playback: the first whose condition holds plays */
    GPtrArray *colliders; /* the names that anything collides with, NULL-ended */
    GPtrArray *selectors; /* of Selector, in the order in which they are applied */
    Sort sort;
    /* What its first <map> shows: the file, the same relative to the scene, and the level if one
     * was picked. Each is interned, or NULL. */
    const char *map_path, *map_name, *map_level;
    bool has_world;   /* some map of it is a level of a world */
    bool changes_map; /* it has a <go> to another map */
    bool uses_key[KEY_COUNT];
    bool has_sound;

    /* Only if the file is a Tiled or LDtk level. Both nodes are written ones. */
    Node *level;
    const Node *walker; /* NULL while walk_mode is WALK_OFF */
    WalkMode walk_mode;
    Depths depths;
    ReachRule reach_rule;
    Size tile;
    Size walk_viewport; /* the viewport that it has with a walker, or would have */
    const char *walls;  /* how they were found, in words; NULL if they were not looked for */
    const char *start;  /* how the walker's was chosen, in words */
    GArray
        *links; /* of Link: the level's doors. NULL, like `walls`, if they were not looked for. */

    Node *root; /* the copy of `written` that is in play */
    Play play;

    Store *store;
    GPtrArray *borrowed; /* of Store: those of earlier levels, whose art its templates show */
} Scene;

Scene *scene_create(Place place);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Each returns something that lasts as long as the scene. */
void *scene_own(Scene *scene, void *thing, GDestroyNotify release);
void *scene_copy(Scene *scene, const void *thing, size_t size);
GArray *scene_array(Scene *scene, size_t element_size);
const char *scene_string(Scene *scene, const char *text);

/* A loader ends with this: it gives nodes and rules their identities, then starts the scene. */
void scene_finish(Scene *scene);

/* Throws away all that play has done, but for the state of the random numbers. */
void scene_start(Scene *scene);

/* NULL if there is none. */
const Node *scene_template(const Scene *scene, Name name);

/* Takes a node whose `template` is its name. */
void scene_add_template(Scene *scene, Node *template);

void scene_add_collider(Scene *scene, Name name);

/* Brings into play the variables and rules added to `written`, which had that many rules. */
void scene_take_declarations(Scene *scene, size_t old_rules);

/* A new last child of `parent`, ready to play. */
Node *scene_spawn(Scene *scene, const Node *template, Node *parent);

/* Every node that the files hold, those of templates and additions too. */
void scene_visit_written(const Scene *scene, void (*visit)(Node *node, void *context),
                         void *context);

/* The scene's variables that are in `names` or are kept, as a new list. */
GArray *scene_carry_variables(const Scene *scene, const Name *names);

/* From such an array, or NULL. A value that is there only as a kept one sets only a kept variable.
 */
void scene_set_variables(Scene *scene, const GArray *variables);

/* The copy in play of a node of `written`. NULL for NULL, or if play has removed it. */
Node *scene_find_in_play(const Scene *scene, const Node *written);

static inline bool scene_has_viewport(const Scene *scene)
{
    return scene->viewport.x > 0;
}

/* What a picture of the scene covers: its viewport or, without one, the whole of its level. */
Box scene_picture_box(const Scene *scene);
Size scene_picture_size(const Scene *scene);

/* From the scene's pixels to those of its viewport, as its own camera has it; and back. */
Transform scene_camera_transform(const Scene *scene);
Vec scene_from_view(const Scene *scene, Vec point);

/* Names that pick things by what they are like: "kind=door", "terrain:10-20", "Walls but not door".
 *
 * Each is a Name like any other. When a scene is loaded, every node and tile that a selector picks
 * is given that name as an alias, so play only ever compares names. Aliases are only ever added. */
#pragma once

#include "scene/node.h"

typedef enum {
    SELECT_BY_PATTERN,  /* `subject` matches one of its names */
    SELECT_BY_PROPERTY, /* its property `subject` matches `value` */
    SELECT_BY_TILE,     /* its tile is from `first` to `last` in the tileset or IntGrid `subject` */
    SELECT_BY_NAMES,    /* it answers to one of `included`, and to none of `excluded` */
} SelectorKind;

/* In `subject` and `value`, a * stands for any text. */
typedef struct {
    SelectorKind kind;
    Name name;
    const char *subject, *value; /* interned */
    uint32_t first, last;
    bool needs_shape;          /* only the tiles that have collision shapes */
    Name *included, *excluded; /* owned; the second may be NULL */

    /* From a <shape>: how what it picks collides. */
    bool is_one_way;
    GArray *corners;      /* owned, of Vec; NULL keeps a tile's own outline */
    bool is_in_fractions; /* of the tile's size, and not in its pixels */
} Selector;

void selector_free(Selector *selector);

/* The first in a GPtrArray that gives that name, or NULL. */
const Selector *selectors_find(const GPtrArray *selectors, Name name);

/* `layer` may be NULL, to ask about a tile that no layer uses. Not for SELECT_BY_NAMES. */
bool selector_picks_tile(const Selector *selector, const Node *layer, const Tile *tile);

/* Whether an object has one of the names, or lies in a layer or a group that has. */
bool object_answers_to(const Node *node, const Name *names);

/* The same for each tile of the layer's map: sets the flag in `of_tile` at the index of each that
 * answers. `names` may be NULL. */
void layer_flag_tiles(const Node *layer, const Name *names, uint8_t flag, uint8_t *of_tile);

/* Gives the node and all below it the names of their true bool properties, and of the selectors
 * that pick them. `selectors` is a GPtrArray, in which each sees the names that earlier ones gave.
 */
void selectors_apply(const GPtrArray *selectors, Node *root);

/* Runs the rules of one auto-layer on one cell, as LDtk does. It knows nothing of files. It cannot
 * work out LDtk's Perlin noise, so it asks its caller about that. */
#pragma once

#include "scene/tile_grid.h"

enum { LARGEST_PATTERN = 9, NO_VALUE = -1 };

/* An item of a pattern is a value, ANY_VALUE, or (a group's uid + 1) * GROUP_FACTOR. A negative
 * item forbids that, and 0 asks nothing. */
enum { ANY_VALUE = 1000001, GROUP_FACTOR = 1000 };

typedef enum { CHECKER_NONE, CHECKER_HORIZONTAL, CHECKER_VERTICAL } Checker;

/* What a rule says about x, or about y. */
typedef struct {
    bool may_flip;
    int modulo, modulo_offset; /* it applies to every so many cells, counted from that one */
    int offset, least_jitter, most_jitter; /* of its tiles, in pixels */
    double pivot;                          /* of a stamp, from 0 to 1 */
} RuleAxis;

typedef struct {
    int uid;
    int size;
    const GArray *pattern;    /* size * size ints, by rows */
    int outside_value;        /* of cells beyond the edge; NO_VALUE if those never match */
    const GPtrArray *choices; /* of GArrays of tile ids; one is picked at random */
    bool is_stamp, breaks_on_match;
    double chance, alpha;
    const char *alpha_text; /* as the file spells it; each tile repeats that */
    Checker checker;
    RuleAxis axes[2];
    uint64_t noise; /* the same for rules that the same noise limits; 0 if none does */
} AutoRule;

typedef struct {
    const GArray *rules; /* those that are active here, in the order of LDtk's list */
    int seed, cell_side;
    double tile_pivot[2];

    const TileGrid *values; /* of the IntGrid layer that the rules look at */
    Size size;              /* of that layer */
    GHashTable *groups;     /* from each of its values to the uid of its group, plus one */
    const TileGrid *killer; /* no tiles are made where this has one; may be NULL */

    int columns, padding, stride; /* of the tileset */
    const char *opaque_tiles;     /* a 1 or a 0 for each tile */
    size_t opaque_count;
} RuleSet;

typedef struct {
    const AutoRule *rule;
    int id, flips;
    int pixel[2], source[2]; /* in the layer, and in the tileset's image */
} RuleTile;

typedef enum { NOISE_UNKNOWN, NOISE_ALLOWS, NOISE_FORBIDS } Noise;

/* Is asked only where the noise alone decides whether the rule makes tiles. */
typedef Noise (*NoiseSource)(const AutoRule *rule, int x, int y, void *context);

/* Fills `tiles` with the cell's RuleTiles, the lowest first. False if unknown noise decides. */
bool rule_engine_run(const RuleSet *set, int x, int y, NoiseSource noise, void *context,
                     GArray *tiles);

bool rule_set_has_opaque_tile(const RuleSet *set, const GArray *ids);

/* Whether its tiles depend on its uid, which seeds its random numbers. */
bool rule_is_random(const AutoRule *rule);

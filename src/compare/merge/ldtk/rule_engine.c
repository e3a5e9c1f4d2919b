#include "compare/merge/ldtk/rule_engine.h"

#include <math.h>

/* LDtk counts the values in each square of this many cells a side. */
enum { AREA_SIDE = 10 };

enum { FLIP_X = 1, FLIP_Y = 2 };

typedef struct {
    const RuleSet *set;
    const AutoRule *rule;
    int x, y;
} Attempt;

static uint32_t fold(uint32_t bits, int shift)
{
    return bits ^ (bits >> shift | (bits >> 31 ? ~(UINT32_MAX >> shift) : 0));
}

/* From 0 to count - 1. LDtk runs as JavaScript, which rounds the product to a double. */
static int random_below(const Attempt *at, int salt, int count)
{
    uint32_t seed = (uint32_t)at->set->seed + (uint32_t)at->rule->uid + (uint32_t)salt;
    uint32_t mixed = fold(seed + (uint32_t)at->x * 374761393U + (uint32_t)at->y * 668265263U, 13);
    double product = (double)mixed * 1274126177.0;
    return (int)(fold((uint32_t)(uint64_t)product, 16) % (uint32_t)count);
}

static bool is_inside(const RuleSet *set, int x, int y)
{
    return x >= 0 && y >= 0 && x < set->size.width && y < set->size.height;
}

static bool value_is(const RuleSet *set, int value, int item)
{
    if (item == ANY_VALUE)
        return value != 0;
    if (item < GROUP_FACTOR)
        return value == item;
    return GPOINTER_TO_INT(g_hash_table_lookup(set->groups, GINT_TO_POINTER(value))) ==
           item / GROUP_FACTOR;
}

/* To save time, LDtk skips a rule that wants a value which the areas under its pattern lack. It
 * does so even where the cells beyond the edge count as that value. */
static bool is_in_nearby_area(const Attempt *at, int item)
{
    int reach = at->rule->size / 2;
    int right = ((at->x + reach) / AREA_SIDE + 1) * AREA_SIDE;
    int bottom = ((at->y + reach) / AREA_SIDE + 1) * AREA_SIDE;
    for (int y = (at->y - reach) / AREA_SIDE * AREA_SIDE; y < bottom; y++)
        for (int x = (at->x - reach) / AREA_SIDE * AREA_SIDE; x < right; x++)
            if (value_is(at->set, (int)tile_grid_get(at->set->values, x, y), item))
                return true;
    return false;
}

static bool item_matches(const Attempt *at, int item, int x, int y)
{
    if (is_inside(at->set, x, y))
        return value_is(at->set, (int)tile_grid_get(at->set->values, x, y), abs(item)) ==
               (item > 0);
    return at->rule->outside_value != NO_VALUE &&
           value_is(at->set, at->rule->outside_value, abs(item)) == (item > 0) &&
           (item < 0 || item == ANY_VALUE || is_in_nearby_area(at, item));
}

static bool pattern_matches(const Attempt *at, int flips)
{
    int size = at->rule->size;
    for (int i = 0; i < size * size; i++) {
        int item = g_array_index(at->rule->pattern, int, i);
        if (item != 0 &&
            !item_matches(at, item, at->x + (i % size - size / 2) * (flips & FLIP_X ? -1 : 1),
                          at->y + (i / size - size / 2) * (flips & FLIP_Y ? -1 : 1)))
            return false;
    }
    return true;
}

/* A checker shifts every other row, or column, by one cell, and ignores the offset there. */
static bool is_on_modulo(const Attempt *at)
{
    const RuleAxis *across = &at->rule->axes[0];
    const RuleAxis *down = &at->rule->axes[1];
    Checker checker = at->rule->checker;
    int x =
        at->x + (checker == CHECKER_HORIZONTAL ? at->y / down->modulo % 2 : -across->modulo_offset);
    int y =
        at->y + (checker == CHECKER_VERTICAL ? at->x / across->modulo % 2 : -down->modulo_offset);
    return x % across->modulo == 0 && y % down->modulo == 0;
}

/* A bit for each way of flipping the pattern in which it makes tiles. */
static unsigned find_matches(const Attempt *at)
{
    const AutoRule *rule = at->rule;
    if (rule->choices->len == 0 || !is_on_modulo(at) ||
        (rule->chance < 1 && random_below(at, 0, 100) >= rule->chance * 100))
        return 0;
    int allowed = (rule->axes[0].may_flip ? FLIP_X : 0) | (rule->axes[1].may_flip ? FLIP_Y : 0);
    unsigned matches = 0;
    for (int flips = 0; flips <= allowed && !(matches && rule->breaks_on_match); flips++)
        if ((flips & ~allowed) == 0 && pattern_matches(at, flips))
            matches |= 1U << flips;
    return matches;
}

static bool has_jitter(const RuleAxis *axis)
{
    return axis->least_jitter != 0 || axis->most_jitter != 0;
}

/* Its column or row in the tileset. */
static int place_of(const RuleSet *set, int id, int axis)
{
    return axis == 0 ? id % set->columns : id / set->columns;
}

/* The column or row of the tileset that a stamp puts on the cell itself. */
static double stamp_centre(const Attempt *at, const GArray *ids, int axis)
{
    double first = INFINITY;
    double last = 0;
    for (guint i = 0; i < ids->len; i++) {
        first = lesser(first, place_of(at->set, g_array_index(ids, int, i), axis));
        last = greater(last, place_of(at->set, g_array_index(ids, int, i), axis));
    }
    return first + at->rule->axes[axis].pivot * (last - first);
}

/* Sets x or y of the tiles that one match made. */
static void place_tiles(const Attempt *at, const GArray *ids, int axis, RuleTile *tiles)
{
    const RuleSet *set = at->set;
    const RuleAxis *own = &at->rule->axes[axis];
    int flips = tiles->flips;
    double offset = own->offset;
    if (has_jitter(own))
        offset += own->least_jitter +
                  random_below(at, axis == 0 ? flips : 1, own->most_jitter - own->least_jitter + 1);
    double centre = stamp_centre(at, ids, axis);
    for (guint i = 0; i < ids->len; i++) {
        double place = place_of(set, tiles[i].id, axis);
        double in_stamp = at->rule->is_stamp
                              ? trunc((place - centre + set->tile_pivot[axis]) * set->cell_side)
                              : 0;
        tiles[i].pixel[axis] = floor_to_int((double)(axis == 0 ? at->x : at->y) * set->cell_side +
                                            (in_stamp + offset) * (flips & 1 << axis ? -1 : 1));
        tiles[i].source[axis] = floor_to_int(set->padding + place * set->stride);
    }
}

/* Inserts the tiles of one match at `index`. */
static void add_tiles(const Attempt *at, const GArray *ids, int flips, GArray *tiles, guint index)
{
    for (guint i = 0; i < ids->len; i++) {
        RuleTile tile = {at->rule, g_array_index(ids, int, i), flips};
        g_array_insert_val(tiles, index + i, tile);
    }
    for (int axis = 0; axis < 2 && ids->len > 0; axis++)
        place_tiles(at, ids, axis, &g_array_index(tiles, RuleTile, index));
}

bool rule_set_has_opaque_tile(const RuleSet *set, const GArray *ids)
{
    for (guint i = 0; i < ids->len; i++) {
        size_t id = (size_t)g_array_index(ids, int, i);
        if (id < set->opaque_count && set->opaque_tiles[id] == '1')
            return true;
    }
    return false;
}

/* Whether these tiles of the rule would hide those of later rules. */
static bool covers_cell(const Attempt *at, const GArray *ids)
{
    for (int axis = 0; axis < 2; axis++)
        if (at->rule->axes[axis].offset != 0 || has_jitter(&at->rule->axes[axis]))
            return false;
    return at->rule->alpha >= 1 && rule_set_has_opaque_tile(at->set, ids);
}

/* Puts the rule's tiles under those of earlier rules. Returns whether it ends the cell's rules. */
static bool apply_rule(const Attempt *at, unsigned matches, GArray *tiles)
{
    const GPtrArray *choices = at->rule->choices;
    bool is_last = at->rule->breaks_on_match;
    guint count = 0;
    for (int flips = 0; flips <= (FLIP_X | FLIP_Y); flips++) {
        if (!(matches & 1U << flips))
            continue;
        const GArray *ids = choices->pdata[random_below(at, flips, (int)choices->len)];
        add_tiles(at, ids, flips, tiles, count);
        count += ids->len;
        is_last |= covers_cell(at, ids);
    }
    return is_last;
}

bool rule_engine_run(const RuleSet *set, int x, int y, NoiseSource noise, void *context,
                     GArray *tiles)
{
    g_array_set_size(tiles, 0);
    if (set->killer && tile_grid_get(set->killer, x, y))
        return true;
    for (guint i = 0; i < set->rules->len; i++) {
        Attempt at = {set, &g_array_index(set->rules, AutoRule, i), x, y};
        unsigned matches = find_matches(&at);
        Noise verdict = matches && at.rule->noise ? noise(at.rule, x, y, context) : NOISE_ALLOWS;
        if (verdict == NOISE_UNKNOWN)
            return false;
        if (matches && verdict == NOISE_ALLOWS && apply_rule(&at, matches, tiles))
            break;
    }
    return true;
}

bool rule_is_random(const AutoRule *rule)
{
    return rule->chance < 1 || rule->choices->len > 1 || has_jitter(&rule->axes[0]) ||
           has_jitter(&rule->axes[1]);
}

#include "compare/merge/ldtk/rule_reader.h"

#include <string.h>

#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"

typedef struct {
    Merger *merger;
    const Piece *layer, *definition;
    Side side;
    LayerRules read;
} Reader;

static void add_to_digest(Reader *reader, uint64_t more)
{
    reader->read.digest = digest_mix(reader->read.digest, more);
}

static GArray *read_integers(Pool *pool, const Piece *list)
{
    GArray *numbers =
        pool_keep(pool, g_array_new(FALSE, FALSE, sizeof(int)), (GDestroyNotify)g_array_unref);
    const char *at = list && list->value ? list->value : "";
    while ((at = strpbrk(at, "-0123456789"))) {
        int number = floor_to_int(g_ascii_strtod(at, NULL));
        g_array_append_val(numbers, number);
        at += strcspn(at, ",");
    }
    return numbers;
}

/* Before LDtk 1.5 a rule had one list of ids: one stamp, or single tiles to choose from. */
static GPtrArray *read_choices(Pool *pool, const Piece *rule)
{
    GPtrArray *choices = pool_keep(pool, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_PIECE(choice, piece_child(rule, "tileRectsIds"))
        g_ptr_array_add(choices, read_integers(pool, choice));
    GArray *ids = read_integers(pool, piece_child(rule, "tileIds"));
    if (ids->len > 0 && piece_says(rule, "tileMode", "Stamp")) {
        g_ptr_array_add(choices, ids);
        return choices;
    }
    for (guint i = 0; i < ids->len; i++)
        g_ptr_array_add(choices, g_array_append_vals(read_integers(pool, NULL),
                                                     &g_array_index(ids, int, i), 1));
    return choices;
}

static RuleAxis read_axis(const Piece *rule, int axis)
{
    static const struct {
        const char *flip, *modulo, *modulo_offset, *offset, *least, *most, *pivot;
    } NAMES[] = {
        {"flipX", "xModulo", "xOffset", "tileXOffset", "tileRandomXMin", "tileRandomXMax",
         "pivotX"},
        {"flipY", "yModulo", "yOffset", "tileYOffset", "tileRandomYMin", "tileRandomYMax",
         "pivotY"},
    };
    return (RuleAxis){.may_flip = piece_says(rule, NAMES[axis].flip, "true"),
                      .modulo = piece_integer(rule, NAMES[axis].modulo, 1),
                      .modulo_offset = piece_integer(rule, NAMES[axis].modulo_offset, 0),
                      .offset = piece_integer(rule, NAMES[axis].offset, 0),
                      .least_jitter = piece_integer(rule, NAMES[axis].least, 0),
                      .most_jitter = piece_integer(rule, NAMES[axis].most, 0),
                      .pivot = piece_number(rule, NAMES[axis].pivot, 0)};
}

static uint64_t name_noise(const Piece *rule, int seed)
{
    if (!piece_says(rule, "perlinActive", "true"))
        return 0;
    uint64_t name = (uint64_t)((int64_t)seed + piece_integer(rule, "perlinSeed", 0));
    name = digest_mix(name, digest_of(piece_child(rule, "perlinScale")));
    return digest_mix(name, digest_of(piece_child(rule, "perlinOctaves"))) | 1;
}

static bool is_valid(const AutoRule *rule)
{
    for (int axis = 0; axis < 2; axis++)
        if (rule->axes[axis].modulo < 1 ||
            rule->axes[axis].least_jitter > rule->axes[axis].most_jitter)
            return false;
    return rule->size > 0 && rule->size <= LARGEST_PATTERN && rule->size % 2 == 1 &&
           rule->pattern->len == (guint)(rule->size * rule->size);
}

static AutoRule read_rule(Reader *reader, const Piece *piece)
{
    Pool *pool = reader->merger->pool;
    AutoRule rule = {.uid = piece_integer(piece, "uid", 0),
                     .size = piece_integer(piece, "size", 0),
                     .pattern = read_integers(pool, piece_child(piece, "pattern")),
                     .outside_value = piece_integer(piece, "outOfBoundsValue", NO_VALUE),
                     .choices = read_choices(pool, piece),
                     .is_stamp = piece_says(piece, "tileMode", "Stamp"),
                     .breaks_on_match = piece_says(piece, "breakOnMatch", "true"),
                     .chance = piece_number(piece, "chance", 1),
                     .alpha = piece_number(piece, "alpha", 1),
                     .alpha_text = ldtk_text(piece, "alpha", "1"),
                     .checker = piece_says(piece, "checker", "Horizontal") ? CHECKER_HORIZONTAL
                                : piece_says(piece, "checker", "Vertical") ? CHECKER_VERTICAL
                                                                           : CHECKER_NONE,
                     .axes = {read_axis(piece, 0), read_axis(piece, 1)},
                     .noise = name_noise(piece, reader->read.set.seed)};
    reader->read.can_run &= is_valid(&rule);
    reader->read.reach = CLAMP(rule.size / 2, reader->read.reach, LARGEST_PATTERN / 2);
    add_to_digest(reader, piece->digest + (uint64_t)(rule_is_random(&rule) ? rule.uid : 0));
    return rule;
}

/* The item of one of the level's lists whose definition the layer's definition names. */
static const Piece *find_instance(const Reader *reader, const char *list, const char *reference)
{
    const Piece *uid = piece_child(reader->definition, reference);
    FOR_EACH_PIECE(instance, piece_child(owner_of(reader->layer), list))
        if (uid && uid->target && ldtk_definition_of(instance) == uid->target)
            return instance;
    return NULL;
}

/* Whether an enum field has that value. An item that is not set has the default. */
static bool field_has(const Reader *reader, const Piece *field, const char *wanted)
{
    const Piece *definition = ldtk_version(ldtk_definition_of(field), reader->side);
    const Piece *fallback = ldtk_parameter(piece_child(definition, "defaultOverride"));
    bool is_default = fallback && strcmp(fallback->value, wanted) == 0;
    const Piece *items = piece_child(field, "realEditorValues");
    FOR_EACH_PIECE(item, items)
        if (ldtk_parameter(item) ? strcmp(ldtk_parameter(item)->value, wanted) == 0 : is_default)
            return true;
    return is_default && !pieces_start(piece_children(items)) &&
           !piece_says(definition, "isArray", "true");
}

static bool is_group_applied(const Reader *reader, const Piece *group)
{
    bool is_active = !piece_says(group, "active", "false");
    const Piece *field = find_instance(reader, "fieldInstances", "biomeFieldUid");
    const Piece *biomes = piece_child(group, "requiredBiomeValues");
    if (is_active && field && pieces_start(piece_children(biomes))) {
        guint count = 0;
        FOR_EACH_PIECE(biome, biomes)
            count += biome->value && field_has(reader, field, biome->value);
        bool needs_all = piece_says(group, "biomeRequirementMode", "1");
        return needs_all ? count == biomes->children->len : count > 0;
    }
    if (!piece_says(group, "isOptional", "true"))
        return is_active;
    FOR_EACH_PIECE(chosen, piece_child(reader->layer, "optionalRules"))
        if (chosen->target == group->match)
            return true;
    return false;
}

static GArray *read_rules(Reader *reader)
{
    GArray *rules = pool_keep(reader->merger->pool, g_array_new(FALSE, FALSE, sizeof(AutoRule)),
                              (GDestroyNotify)g_array_unref);
    FOR_EACH_PIECE(group, piece_child(reader->definition, "autoRuleGroups")) {
        const Piece *list = is_group_applied(reader, group) ? piece_child(group, "rules") : NULL;
        FOR_EACH_PIECE(piece, list) {
            if (piece_says(piece, "active", "false"))
                continue;
            AutoRule rule = read_rule(reader, piece);
            g_array_append_val(rules, rule);
        }
    }
    return rules;
}

static bool uses_groups(const GArray *rules)
{
    for (guint i = 0; i < rules->len; i++) {
        const GArray *pattern = g_array_index(rules, AutoRule, i).pattern;
        for (guint k = 0; k < pattern->len; k++)
            if (abs(g_array_index(pattern, int, k)) >= GROUP_FACTOR &&
                abs(g_array_index(pattern, int, k)) != ANY_VALUE)
                return true;
    }
    return false;
}

/* A side's cells are wanted where that side had them, and not where a resize has moved them. */
static const TileGrid *cells_of(const Reader *reader, const Piece *layer)
{
    const LdtkState *state = reader->merger->state;
    return layer && reader->side == SIDE_RESULT ? layer->cells
                                                : g_hash_table_lookup(state->cells_as_read, layer);
}

static void read_sources(Reader *reader, const Piece *source)
{
    RuleSet *set = &reader->read.set;
    const Piece *killer = find_instance(reader, "layerInstances", "autoTilesKilledByOtherLayerUid");
    reader->read.source = ldtk_definition_of(source);
    reader->read.killer = ldtk_definition_of(killer);
    set->killer = piece_says(killer, "__type", "Tiles") ? cells_of(reader, killer) : NULL;
    set->values = cells_of(reader, source);
    set->size = ldtk_layer_size(source);
    set->groups = pool_keep(reader->merger->pool, g_hash_table_new(NULL, NULL),
                            (GDestroyNotify)g_hash_table_unref);
    reader->read.can_run &= set->values && piece_says(source, "__type", "IntGrid");
    add_to_digest(reader, reader->read.source ? reader->read.source->serial : 0);
    add_to_digest(reader, reader->read.killer ? reader->read.killer->serial : 0);
    if (!uses_groups(set->rules))
        return;
    FOR_EACH_PIECE(item,
                   piece_child(ldtk_version(reader->read.source, reader->side), "intGridValues")) {
        int value = piece_integer(item, "value", 0);
        int group = piece_integer(item, "groupUid", 0) + 1;
        g_hash_table_insert(set->groups, GINT_TO_POINTER(value), GINT_TO_POINTER(group));
        reader->read.digest += digest_mix((uint64_t)value, (uint64_t)group);
    }
}

/* A tile's opacity is in the digest only where it can hide another tile. */
static void read_tileset(Reader *reader, const Piece *tileset)
{
    RuleSet *set = &reader->read.set;
    const char *opaque = piece_value(tileset, "cachedPixelData.opaqueTiles");
    set->columns = piece_integer(tileset, "__cWid", 0);
    set->padding = piece_integer(tileset, "padding", 0);
    set->stride = piece_integer(tileset, "tileGridSize", 0) + piece_integer(tileset, "spacing", 0);
    set->opaque_tiles = opaque;
    set->opaque_count = opaque ? strlen(opaque) : 0;
    reader->read.can_run &= set->columns > 0 && opaque;
    int numbers[] = {set->columns, set->padding, set->stride, set->cell_side};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        add_to_digest(reader, (uint64_t)numbers[i]);
    for (guint i = 0; i < set->rules->len; i++) {
        const AutoRule *rule = &g_array_index(set->rules, AutoRule, i);
        for (guint k = 0; k < rule->choices->len && !rule->breaks_on_match; k++)
            add_to_digest(reader, rule_set_has_opaque_tile(set, rule->choices->pdata[k]));
    }
}

LayerRules layer_rules_read(Merger *merger, const Piece *layer, Side side)
{
    const Piece *definition = ldtk_version(ldtk_definition_of(layer), side);
    Reader reader = {merger, layer, definition, side};
    RuleSet *set = &reader.read.set;
    set->seed = piece_integer(layer, "seed", 0);
    add_to_digest(&reader, (uint64_t)set->seed);
    if (!definition) {
        reader.read.reach = LARGEST_PATTERN / 2;
        add_to_digest(&reader, digest_of(piece_child(layer, "__tilesetDefUid")));
        FOR_EACH_PIECE(chosen, piece_child(layer, "optionalRules"))
            reader.read.digest += chosen->digest;
        return reader.read;
    }
    reader.read.can_run = true;
    set->cell_side = piece_integer(definition, "gridSize", 0);
    set->tile_pivot[0] = piece_number(definition, "tilePivotX", 0);
    set->tile_pivot[1] = piece_number(definition, "tilePivotY", 0);
    add_to_digest(&reader, digest_of(piece_child(definition, "tilePivotX")) +
                               digest_of(piece_child(definition, "tilePivotY")));
    GArray *rules = read_rules(&reader);
    set->rules = rules;
    const Piece *source = piece_says(layer, "__type", "IntGrid")
                              ? layer
                              : find_instance(&reader, "layerInstances", "autoSourceLayerDefUid");
    const Piece *tileset = ldtk_tileset_of(layer, definition, side);
    read_sources(&reader, source);
    read_tileset(&reader, tileset);
    if (!source || !tileset) /* LDtk runs no rules then */
        g_array_set_size(rules, 0);
    reader.read.can_run |= rules->len == 0;
    return reader.read;
}

/* Random edits of a map on both sides. The test keeps a map as plain facts, merges those by itself,
 * and writes each version with its own ids, firstgids, encoding and size. What the merge gives is
 * read back into facts, which must be the same, whichever side is ours. */
#include "base/text.h"
#include "load/formats.h"
#include "load/tiled/encodings.h"
#include "support/merging.h"
#include "support/seed_range.h"

enum { SIDE_LENGTH = 12, LAYERS = 4, OBJECTS = 16, TILESETS = 5, TILES = 50, MARGIN = 3 };

/* Anything with an index beyond the base's is added by one side only. 0 means none throughout. */
typedef struct {
    int layer, x, property, target;
} Thing;

typedef struct {
    int cells[LAYERS][SIDE_LENGTH][SIDE_LENGTH]; /* one more than tileset * TILES + id */
    int layer_names[LAYERS];
    Thing objects[OBJECTS];
    int tileset_order[TILESETS]; /* one more than each index, up to a 0 */
    int left, top;               /* empty cells that a resize has added */
    bool is_base64;
} Model;

static int roll(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count);
}

static int tileset_count(const Model *model)
{
    int count = 0;
    while (count < TILESETS && model->tileset_order[count])
        count++;
    return count;
}

static int random_tile(GRand *random, const Model *model)
{
    return (model->tileset_order[roll(random, tileset_count(model))] - 1) * TILES +
           roll(random, TILES) + 1;
}

static Model random_base(GRand *random)
{
    Model model = {.layer_names = {1, 2}, .tileset_order = {1, 2, 3}};
    for (int at = 0; at < 2 * SIDE_LENGTH * SIDE_LENGTH; at++)
        model.cells[at % 2][at / 2 / SIDE_LENGTH][at / 2 % SIDE_LENGTH] =
            roll(random, 3) ? random_tile(random, &model) : 0;
    for (int i = 0; i < OBJECTS / 2; i++)
        model.objects[i] = (Thing){1 + i % 2, 1 + roll(random, 100), roll(random, 3)};
    return model;
}

static void edit_object(GRand *random, Model *model, int index)
{
    Thing *object = &model->objects[index];
    int target = roll(random, OBJECTS);
    switch (object->layer ? roll(random, 5) : -1) {
    case 0:
        object->x = 1 + roll(random, 100);
        break;
    case 1:
        object->property = roll(random, 4);
        break;
    case 2:
        object->layer = 3 - object->layer;
        break;
    case 3: /* only what no side removes is referred to */
        object->target = model->objects[target].layer && target >= 3 ? target + 1 : 0;
        break;
    case 4:
        *object = index < 3 ? (Thing){0} : *object;
        break;
    default:
        break;
    }
}

/* `own` is 0 or 1, and picks the things that this side may add. */
static void edit_randomly(GRand *random, Model *model, int own)
{
    int layer = roll(random, 3);
    layer += layer == 2 ? own : 0;
    int index = OBJECTS / 2 + own + 2 * roll(random, OBJECTS / 4);
    int *order = model->tileset_order;
    int first = order[0];
    switch (roll(random, 14)) {
    case 0:
        model->layer_names[layer] = 10 * (layer + 1) + (layer < 2 ? roll(random, 2) : 0);
        break;
    case 1:
        if (tileset_count(model) == 3)
            order[3] = 4 + own;
        break;
    case 2:
        order[0] = order[1];
        order[1] = first;
        break;
    case 3:
        *(own ? &model->left : &model->top) = roll(random, MARGIN + 1);
        break;
    case 4:
        model->is_base64 = !model->is_base64;
        break;
    case 5:
    case 6:
        model->objects[index] = (Thing){1 + roll(random, 2), 1 + roll(random, 100)};
        break;
    case 7:
    case 8:
    case 9:
        edit_object(random, model, roll(random, OBJECTS));
        break;
    default:
        if (model->layer_names[layer])
            model->cells[layer][roll(random, 4)][roll(random, SIDE_LENGTH)] =
                roll(random, 4) ? random_tile(random, model) : 0;
    }
}

static int merge_number(int base, int ours, int theirs, bool *has_conflict)
{
    *has_conflict |= base != ours && base != theirs && ours != theirs;
    return ours == base ? theirs : ours;
}

static Thing merge_thing(Thing base, Thing ours, Thing theirs, bool *has_conflict)
{
    if (base.layer && (!ours.layer || !theirs.layer)) {
        Thing kept = ours.layer ? ours : theirs;
        bool is_edited = kept.layer && memcmp(&kept, &base, sizeof base) != 0;
        *has_conflict |= is_edited;
        return is_edited ? ours : (Thing){0};
    }
    return (Thing){merge_number(base.layer, ours.layer, theirs.layer, has_conflict),
                   merge_number(base.x, ours.x, theirs.x, has_conflict),
                   merge_number(base.property, ours.property, theirs.property, has_conflict),
                   merge_number(base.target, ours.target, theirs.target, has_conflict)};
}

static Model merge_models(const Model *base, const Model *ours, const Model *theirs,
                          bool *has_conflict)
{
    Model merged = {.left = MAX(ours->left, theirs->left),
                    .top = MAX(ours->top, theirs->top),
                    .tileset_order = {1, 2, 3, 4, 5}};
    for (int layer = 0; layer < LAYERS; layer++) {
        merged.layer_names[layer] = merge_number(base->layer_names[layer], ours->layer_names[layer],
                                                 theirs->layer_names[layer], has_conflict);
        for (int y = 0; y < SIDE_LENGTH; y++)
            for (int x = 0; x < SIDE_LENGTH; x++)
                merged.cells[layer][y][x] =
                    merge_number(base->cells[layer][y][x], ours->cells[layer][y][x],
                                 theirs->cells[layer][y][x], has_conflict);
    }
    for (int i = 0; i < OBJECTS; i++)
        merged.objects[i] =
            merge_thing(base->objects[i], ours->objects[i], theirs->objects[i], has_conflict);
    return merged;
}

/* Both sides give their new objects the same ids. */
static int id_of(int index)
{
    return index < OBJECTS / 2 ? index + 1 : OBJECTS / 2 + 1 + (index - OBJECTS / 2) / 2;
}

static void write_cells(GString *text, const Model *model, int layer, bool is_json)
{
    int width = SIDE_LENGTH + model->left;
    int count = width * (SIDE_LENGTH + model->top);
    uint32_t gids[(SIDE_LENGTH + MARGIN) * (SIDE_LENGTH + MARGIN)] = {0};
    for (int at = 0; at < SIDE_LENGTH * SIDE_LENGTH; at++) {
        int tile = model->cells[layer][at / SIDE_LENGTH][at % SIDE_LENGTH] - 1;
        for (int i = 0; i < TILESETS && tile >= 0; i++)
            if (model->tileset_order[i] == tile / TILES + 1)
                gids[(at / SIDE_LENGTH + model->top) * width + at % SIDE_LENGTH + model->left] =
                    (uint32_t)(1 + i * TILES + tile % TILES);
    }
    g_autoptr(GString) csv = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(csv, "%s%s%u", i ? "," : "", i % width ? "" : "\n", gids[i]);
        gids[i] = GUINT32_TO_LE(gids[i]);
    }
    g_autofree char *base64 = g_base64_encode((const guchar *)gids, (size_t)count * sizeof *gids);
    if (is_json)
        g_string_append_printf(
            text, model->is_base64 ? "'data':'%s', 'encoding':'base64'}," : "'data':[%s]},",
            model->is_base64 ? base64 : csv->str);
    else
        g_string_append_printf(text, "<data encoding='%s'>%s</data></layer>",
                               model->is_base64 ? "base64" : "csv",
                               model->is_base64 ? base64 : csv->str);
}

static void drop_comma(GString *text)
{
    g_string_truncate(text, text->len - (text->str[text->len - 1] == ','));
}

static void write_object(GString *text, const Model *model, int index, bool is_json)
{
    Thing object = model->objects[index];
    g_string_append_printf(text,
                           is_json ? "\n{'id':%d, 'name':'o%d', 'x':%d, 'y':%d, 'properties':["
                                   : "\n<object id='%d' name='o%d' x='%d' y='%d'><properties>",
                           id_of(index), index, object.x + 8 * model->left, index + 8 * model->top);
    if (object.property)
        g_string_append_printf(
            text, is_json ? "{'name':'p', 'value':'%d'}," : "<property name='p' value='%d'/>",
            object.property);
    if (object.target)
        g_string_append_printf(text,
                               is_json ? "{'name':'to', 'type':'object', 'value':%d},"
                                       : "<property name='to' type='object' value='%d'/>",
                               id_of(object.target - 1));
    drop_comma(text);
    g_string_append(text, is_json ? "]}," : "</properties></object>");
}

static char *write_model(const Model *model, bool is_json)
{
    Size size = {SIDE_LENGTH + model->left, SIDE_LENGTH + model->top};
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        is_json ? "{'type':'map', 'width':%d, 'height':%d, 'tilewidth':8, 'tileheight':8, "
                  "'nextobjectid':13, 'tilesets':["
                : "<map width='%d' height='%d' tilewidth='8' tileheight='8' nextobjectid='13'>",
        size.width, size.height);
    for (int i = 0; i < tileset_count(model); i++)
        g_string_append_printf(text,
                               is_json ? "\n{'firstgid':%d, 'source':'t%d'},"
                                       : "\n<tileset firstgid='%d' source='t%d'/>",
                               1 + i * TILES, model->tileset_order[i]);
    drop_comma(text);
    g_string_append(text, is_json ? "], 'layers':[" : "");
    for (int layer = 0; layer < LAYERS; layer++) {
        if (!model->layer_names[layer])
            continue;
        g_string_append_printf(
            text,
            is_json ? "\n{'type':'tilelayer', 'id':%d, 'name':'l%d', 'width':%d, 'height':%d, "
                    : "\n<layer id='%d' name='l%d' width='%d' height='%d'>",
            3 + MIN(layer, 2), model->layer_names[layer], size.width, size.height);
        write_cells(text, model, layer, is_json);
    }
    for (int layer = 1; layer <= 2; layer++) {
        g_string_append_printf(text,
                               is_json
                                   ? "\n{'type':'objectgroup', 'id':%d, 'name':'g%d', 'objects':["
                                   : "\n<objectgroup id='%d' name='g%d'>",
                               layer, layer);
        for (int i = 0; i < OBJECTS; i++)
            if (model->objects[i].layer == layer)
                write_object(text, model, i, is_json);
        drop_comma(text);
        g_string_append(text, is_json ? "]}," : "</objectgroup>");
    }
    drop_comma(text);
    return g_string_free(g_string_append(text, is_json ? "]}" : "</map>"), FALSE);
}

static int number_of(const Element *element, const char *name)
{
    return (int)g_ascii_strtoll(element_value_or(element, name, "0"), NULL, 10);
}

static void read_cells(const Element *map, const Element *layer, GPtrArray *facts)
{
    const Element *data = element_child(layer, "data");
    uint32_t gids[(SIDE_LENGTH + MARGIN) * (SIDE_LENGTH + MARGIN)];
    size_t count = 0;
    assert_true(encoding_decode(
        g_str_equal(element_value(data, "encoding"), "csv") ? ENCODING_CSV : ENCODING_BASE64,
        data->text, data->text_length, gids, G_N_ELEMENTS(gids), &count, NULL));
    assert_int_equal(count, number_of(map, "width") * number_of(map, "height"));
    g_ptr_array_add(facts, g_strdup_printf("%s is %d wide", element_value(layer, "name"),
                                           number_of(layer, "width")));
    for (size_t i = 0; i < count; i++) {
        const Element *found = NULL;
        FOR_EACH_CHILD(tileset, map)
            if (element_is(tileset, "tileset") && number_of(tileset, "firstgid") <= (int)gids[i])
                found = tileset;
        if (found)
            g_ptr_array_add(facts, g_strdup_printf("%s %zu: %s:%d", element_value(layer, "name"), i,
                                                   element_value(found, "source"),
                                                   (int)gids[i] - number_of(found, "firstgid")));
    }
}

static void read_object(const Element *layer, const Element *object, GHashTable *names,
                        GPtrArray *facts)
{
    const char *name = element_value(object, "name");
    g_ptr_array_add(facts, g_strdup_printf("%s in %s at %d,%d", name, element_value(layer, "name"),
                                           number_of(object, "x"), number_of(object, "y")));
    FOR_EACH_ITEM(property, object, "properties") {
        const char *value = element_value(property, "value");
        g_ptr_array_add(facts, g_strdup_printf("%s %s: %s", name, element_value(property, "name"),
                                               element_value(property, "type")
                                                   ? (const char *)g_hash_table_lookup(names, value)
                                                   : value));
    }
}

static char *join_sorted(GPtrArray *facts)
{
    g_ptr_array_sort(facts, text_compare);
    g_ptr_array_add(facts, NULL);
    return g_strjoinv("\n", (char **)facts->pdata);
}

static char *read_facts(const char *text)
{
    g_autoptr(GBytes) content = g_bytes_new_take(
        g_strdelimit(g_strdup(text), *text == '{' ? "'" : "\1", '"'), strlen(text));
    g_autoptr(Document) document = format_parse(content, "a");
    const Element *map = document->root;
    assert_non_null(map);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) layer_ids = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_CHILD(layer, map) {
        assert_true(element_is(layer, "tileset") ||
                    g_hash_table_add(layer_ids, (char *)element_value(layer, "id")));
        FOR_EACH_CHILD(object, layer) {
            if (!element_is(object, "object"))
                continue;
            assert_true(g_hash_table_insert(names, (char *)element_value(object, "id"),
                                            (char *)element_value(object, "name")));
            assert_true(number_of(object, "id") < number_of(map, "nextobjectid"));
        }
    }
    g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_CHILD(layer, map) {
        if (element_is(layer, "layer"))
            read_cells(map, layer, facts);
        else if (element_is(layer, "objectgroup") && *element_value(layer, "name") == 'g')
            FOR_EACH_CHILD(object, layer)
                read_object(layer, object, names, facts);
    }
    return join_sorted(facts);
}

static char *facts_of_model(const Model *model)
{
    g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func(g_free);
    int width = SIDE_LENGTH + model->left;
    for (int layer = 0; layer < LAYERS; layer++) {
        if (model->layer_names[layer])
            g_ptr_array_add(facts,
                            g_strdup_printf("l%d is %d wide", model->layer_names[layer], width));
        for (int at = 0; at < SIDE_LENGTH * SIDE_LENGTH; at++) {
            int tile = model->cells[layer][at / SIDE_LENGTH][at % SIDE_LENGTH] - 1;
            if (tile >= 0)
                g_ptr_array_add(facts, g_strdup_printf("l%d %d: t%d:%d", model->layer_names[layer],
                                                       (at / SIDE_LENGTH + model->top) * width +
                                                           at % SIDE_LENGTH + model->left,
                                                       tile / TILES + 1, tile % TILES));
        }
    }
    for (int i = 0; i < OBJECTS; i++) {
        Thing object = model->objects[i];
        if (object.layer)
            g_ptr_array_add(facts, g_strdup_printf("o%d in g%d at %d,%d", i, object.layer,
                                                   object.x + 8 * model->left, i + 8 * model->top));
        if (object.property)
            g_ptr_array_add(facts, g_strdup_printf("o%d p: %d", i, object.property));
        if (object.target)
            g_ptr_array_add(facts, g_strdup_printf("o%d to: o%d", i, object.target - 1));
    }
    return join_sorted(facts);
}

/* Returns whether it had a conflict. */
static bool assert_merged_rightly(int seed, const Model *base, const Model *ours,
                                  const Model *theirs)
{
    bool has_conflict = false;
    Model merged = merge_models(base, ours, theirs, &has_conflict);
    g_autofree char *base_text = write_model(base, seed % 2);
    g_autofree char *our_text = write_model(ours, seed % 2);
    g_autofree char *their_text = write_model(theirs, seed % 2);
    g_autoptr(MergeOutcome) outcome = merge_texts(base_text, our_text, their_text, -1);
    if (!outcome->text || (outcome->conflict_count > 0) != has_conflict)
        fail_msg("seed %d should %sconflict: %s", seed, has_conflict ? "" : "not ",
                 outcome->report);
    g_autofree char *wanted = facts_of_model(&merged);
    g_autofree char *found = read_facts(outcome->text);
    if (strcmp(found, wanted) != 0)
        fail_msg("seed %d is merged wrongly:\n%s\n%s", seed, outcome->report, outcome->text);
    return has_conflict;
}

DEFINE_TEST(random_edits_are_all_kept_whichever_side_is_ours)
{
    Seeds seeds = seeds_to_try(300);
    int conflicts = 0;
    for (int seed = seeds.first; seed <= seeds.last; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
        Model base = random_base(random);
        Model sides[] = {base, base};
        for (int edits = 2 + roll(random, 50); edits > 0; edits--)
            edit_randomly(random, &sides[edits % 2], edits % 2);
        conflicts += assert_merged_rightly(seed, &base, &sides[0], &sides[1]);
        assert_merged_rightly(seed, &base, &sides[1], &sides[0]);
    }
    if (seeds.last - seeds.first > 100) /* both outcomes are tried */
        assert_in_range(conflicts, 5, seeds.last - seeds.first - 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_edits_are_all_kept_whichever_side_is_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

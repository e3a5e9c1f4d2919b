/* Seeded random maps, each saved in every way that there is. */
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "scene/tile_grid.h"
#include "support/diffing.h"

enum { SEEDS = 6, MOST_SIDE = 40, MOST_CELLS = MOST_SIDE * MOST_SIDE, TILES_IN_SET = 4 };

typedef enum { ELEMENTS, CSV, BASE64, ZLIB, GZIP, ZSTD, ENCODING_COUNT } Encoding;

typedef struct {
    const char *orientation;
    int columns, rows;
    uint32_t cells[MOST_CELLS]; /* from 1 in the first tileset, and on through the second */
} RandomMap;

static RandomMap make_map(GRand *random)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered"};
    RandomMap map = {orientations[g_rand_int_range(random, 0, 3)]};
    map.columns = g_rand_int_range(random, 1, MOST_SIDE + 1);
    map.rows = g_rand_int_range(random, 1, MOST_SIDE + 1);
    for (int i = 0; i < map.columns * map.rows; i++) {
        uint32_t tile = (uint32_t)g_rand_int_range(random, 0, 2 * TILES_IN_SET + 1);
        map.cells[i] = tile ? tile | (g_rand_int(random) & CELL_FLAGS & ~CELL_TURN_120) : 0;
    }
    return map;
}

static char *pack(const uint32_t *ids, size_t count, Encoding encoding)
{
    uint32_t little[MOST_CELLS];
    uint8_t packed[2 * sizeof little];
    size_t size = count * sizeof *little;
    for (size_t i = 0; i < count; i++)
        little[i] = GUINT32_TO_LE(ids[i]);
    if (encoding == BASE64)
        return g_base64_encode((const uint8_t *)little, size);
    if (encoding == ZSTD)
        return g_base64_encode(packed, ZSTD_compress(packed, sizeof packed, little, size, 1));
    g_autofree struct isal_zstream *stream = g_new0(struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = encoding == GZIP ? IGZIP_GZIP : IGZIP_ZLIB;
    stream->next_in = (uint8_t *)little;
    stream->avail_in = (uint32_t)size;
    stream->next_out = packed;
    stream->avail_out = sizeof packed;
    assert_int_equal(isal_deflate_stateless(stream), COMP_OK);
    return g_base64_encode(packed, stream->total_out);
}

static char *encode(const RandomMap *map, const uint32_t first_ids[2], Encoding encoding)
{
    size_t count = (size_t)map->columns * (size_t)map->rows;
    uint32_t ids[MOST_CELLS] = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        uint32_t tile = (map->cells[i] & ~CELL_FLAGS) - 1;
        if (map->cells[i])
            ids[i] = (first_ids[tile / TILES_IN_SET] + tile % TILES_IN_SET) |
                     (map->cells[i] & CELL_FLAGS);
        if (encoding == ELEMENTS)
            g_string_append_printf(text, "<tile gid='%u'/>", ids[i]);
        else
            g_string_append_printf(text, "%s%u", i ? "," : "", ids[i]);
    }
    return encoding >= BASE64 ? pack(ids, count, encoding) : g_strdup(text->str);
}

/* The tilesets get random first ids, and so a random order. */
static void save(const char *path, const RandomMap *map, Encoding encoding, GRand *random)
{
    static const char *const encodings[] = {"", "csv", "base64", "base64", "base64", "base64"};
    static const char *const compressions[] = {"", "", "", "zlib", "gzip", "zstd"};
    static const char *const files[] = {"a.tsx", "b.tsx"};
    int low = g_rand_boolean(random);
    uint32_t first_ids[2];
    first_ids[low] = (uint32_t)g_rand_int_range(random, 1, 100);
    first_ids[!low] = first_ids[low] + (uint32_t)g_rand_int_range(random, TILES_IN_SET, 2000000);
    g_autofree char *data = encode(map, first_ids, encoding);
    if (g_str_has_suffix(path, ".tmx"))
        write_text(path,
                   "<map orientation='%s' width='%d' height='%d' tilewidth='4' tileheight='4'>"
                   "<tileset firstgid='%u' source='%s'/><tileset firstgid='%u' source='%s'/>"
                   "<layer name='a'><data encoding='%s' compression='%s'>%s</data></layer></map>",
                   map->orientation, map->columns, map->rows, first_ids[low], files[low],
                   first_ids[!low], files[!low], encodings[encoding], compressions[encoding], data);
    else
        write_json(path,
                   "{'orientation':'%s','width':%d,'height':%d,'tilewidth':4,'tileheight':4,"
                   "'tilesets':[{'firstgid':%u,'source':'%s'},{'firstgid':%u,'source':'%s'}],"
                   "'layers':[{'type':'tilelayer','name':'a','encoding':'%s','compression':'%s',"
                   "'data':%c%s%c}]}",
                   map->orientation, map->columns, map->rows, first_ids[low], files[low],
                   first_ids[!low], files[!low], encodings[encoding], compressions[encoding],
                   encoding == CSV ? '[' : '\'', data, encoding == CSV ? ']' : '\'');
}

/* Calls `check` with each other spelling of the map in first.tmx. */
static void for_each_spelling(void (*check)(const char *path, bool is_first))
{
    write_png("a.png", "rgbyrwkb bywkgrrg", 2);
    write_png("b.png", "kwyrbbgw grbkwyyr", 2);
    write_text("a.tsx",
               "<tileset name='a' tilewidth='4' tileheight='4'><image source='a.png'/></tileset>");
    edit("a.tsx", "b.tsx", "'a'", "'b'", "a.png", "b.png");
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        RandomMap map = make_map(random);
        save("first.tmx", &map, ELEMENTS, random);
        map.cells[0] = map.cells[0] ? 0 : 1;
        save("edited.tmx", &map, CSV, random);
        g_rand_set_seed(random, seed);
        map = make_map(random);
        check("first.tmx", true);
        for (Encoding encoding = CSV; encoding < ENCODING_COUNT; encoding++) {
            save("other.tmx", &map, encoding, random);
            check("other.tmx", false);
            save("other.tmj", &map, encoding, random);
            check("other.tmj", false);
        }
    }
}

static void check_picture(const char *path, bool is_first)
{
    g_autoptr(Outcome) outcome = run_diorama("render %s -o %s.png", path, is_first ? "1" : "2");
    assert_int_equal(outcome->status, 0);
    if (!is_first)
        assert_same_bytes("1.png", "2.png");
}

static void check_meaning(const char *path, bool is_first)
{
    g_autofree char *both = g_strconcat("first.tmx ", path, NULL);
    assert_diff(both, "");
    if (is_first) {
        g_autoptr(Outcome) outcome = run_diorama("diff first.tmx edited.tmx");
        assert_true(g_regex_match_simple("\\Alayer \"a\": cell 0,0: .*\n\\z", outcome->out, 0, 0));
    }
}

DEFINE_TEST(every_encoding_draws_the_same)
{
    for_each_spelling(check_picture);
}

DEFINE_TEST(a_level_never_differs_from_itself)
{
    for_each_spelling(check_meaning);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_encoding_draws_the_same),
        TEST(a_level_never_differs_from_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

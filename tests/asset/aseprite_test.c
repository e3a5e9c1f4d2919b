#include "support/ldtk_project.h"

#include <isa-l/igzip_lib.h>

#include "asset/image_decode.h"
#include "support/seeds.h"

#define R "\xdc\x1e\x1e\xff"
#define G "\x1e\xc8\x3c\xff"
#define B "\x28\x3c\xe6\xff"
#define Y "\xf0\xc8\x14\xff"
#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})

enum { HIDDEN = 0, SHOWN = 1, BACKGROUND = 9, REFERENCE = 65 };
enum { IMAGE, GROUP, TILEMAP };
enum { RAW, LINKED, PACKED, OF_TILES };

typedef struct {
    const char *data;
    size_t size;
} Bytes;

/* A file, with where its open frame and chunk start, so that their lengths can be kept right. */
typedef struct {
    uint8_t bytes[2048];
    size_t size, frame, chunk;
} File;

static void put(File *file, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[file->size++] = (uint8_t)(i < 4 ? value >> 8 * i : 0);
    const size_t starts[] = {0, file->frame, file->chunk};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        file->bytes[starts[i]] = (uint8_t)(file->size - starts[i]);
        file->bytes[starts[i] + 1] = (uint8_t)((file->size - starts[i]) >> 8);
    }
}

static void put_words(File *file, const int *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(file, (uint32_t)words[i], 2);
}
#define PUT_WORDS(file, ...)                                                                       \
    put_words(file, (int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))

static void put_bytes(File *file, Bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        put(file, (uint8_t)bytes.data[i], 1);
}

/* The result lasts until the next call. */
static Bytes packed(Bytes bytes)
{
    static uint8_t out[256];
    g_autofree struct isal_zstream *stream = g_new(struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = (uint8_t *)bytes.data;
    stream->avail_in = (uint32_t)bytes.size;
    stream->next_out = out;
    stream->avail_out = sizeof out;
    assert_int_equal(isal_deflate_stateless(stream), COMP_OK);
    return (Bytes){(char *)out, stream->total_out};
}

static void add_frame(File *file)
{
    file->bytes[6]++;
    file->frame = file->chunk = file->size;
    PUT_WORDS(file, 0, 0, 0xf1fa, 0, 100, 0, 0, 0);
}

static File sprite(int width, int height, int bits)
{
    File file = {0};
    PUT_WORDS(&file, 0, 0, 0xa5e0, 0, width, height, bits, 3);
    put(&file, 0, 128 - file.size);
    add_frame(&file);
    return file;
}

static void add_chunk(File *file, int type)
{
    file->bytes[file->frame + 6]++;
    file->chunk = file->size;
    PUT_WORDS(file, 0, 0, type);
}

static void add_layer(File *file, int flags, int type, int depth, int blend_mode, int opacity)
{
    add_chunk(file, 0x2004);
    PUT_WORDS(file, flags, type, depth, 0, 0, blend_mode, opacity, 0, 0, 0, 0);
}

static void begin_cel(File *file, int layer, int x, int type, int z)
{
    add_chunk(file, 0x2005);
    PUT_WORDS(file, layer, x, 0);
    put(file, 255, 1);
    PUT_WORDS(file, type, z);
    put(file, 0, 5);
}

static void add_row(File *file, int layer, int x, int width, Bytes pixels)
{
    begin_cel(file, layer, x, PACKED, 0);
    PUT_WORDS(file, width, 1);
    put_bytes(file, packed(pixels));
}

static Image *decode(const File *file)
{
    g_autoptr(GBytes) content = g_bytes_new(file->bytes, file->size);
    return image_decode(content, "a.aseprite", IMAGE_PLAIN, NULL);
}

static void assert_decodes(const File *file, const char *rows)
{
    seeds_keep("a.aseprite", file->bytes, file->size);
    g_autoptr(Image) image = decode(file);
    assert_non_null(image);
    assert_letters(image, 1, rows);
}

DEFINE_TEST(visible_layers_of_the_first_frame_lie_over_each_other)
{
    File file = sprite(4, 1, 32);
    add_layer(&file, SHOWN, IMAGE, 0, 0, 255);
    add_layer(&file, SHOWN, GROUP, 0, 0, 255);
    add_layer(&file, SHOWN, IMAGE, 1, 0, 255);
    add_layer(&file, HIDDEN, GROUP, 0, 0, 255);
    add_layer(&file, SHOWN, IMAGE, 1, 0, 255);
    add_layer(&file, REFERENCE, IMAGE, 0, 0, 255);
    add_row(&file, 0, -1, 4, BYTES(Y R R R));
    add_row(&file, 2, 1, 1, BYTES(G));
    add_row(&file, 4, 0, 1, BYTES(B));
    add_row(&file, 5, 0, 1, BYTES(B));
    add_frame(&file);
    add_row(&file, 0, 3, 1, BYTES(B));
    assert_decodes(&file, "rgr.");
}

DEFINE_TEST(a_cel_may_be_raw_or_linked_or_out_of_order)
{
    File file = sprite(2, 1, 32);
    add_layer(&file, SHOWN, IMAGE, 0, 0, 255);
    add_layer(&file, SHOWN, IMAGE, 0, 0, 255);
    begin_cel(&file, 0, 0, RAW, 1);
    PUT_WORDS(&file, 1, 1);
    put_bytes(&file, BYTES(R));
    begin_cel(&file, 1, 0, LINKED, 0);
    PUT_WORDS(&file, 1);
    add_frame(&file);
    add_row(&file, 1, 0, 2, BYTES(B B));
    assert_decodes(&file, "rb");
}

static Pixel blended(int mode, int opacity)
{
    File file = sprite(1, 1, 16);
    add_layer(&file, SHOWN, IMAGE, 0, 0, 255);
    add_layer(&file, SHOWN, IMAGE, 0, mode, opacity);
    add_row(&file, 0, 0, 1, BYTES("\x80\xff"));
    add_row(&file, 1, 0, 1, BYTES("\x40\xff"));
    g_autoptr(Image) image = decode(&file);
    return pixel_at(image, 0, 0);
}

DEFINE_TEST(grey_layers_blend_by_their_opacity_and_mode)
{
    assert_true(pixels_are_near(blended(0, 128), 0xff606060, 1));
    assert_true(pixels_are_near(blended(1, 255), 0xff202020, 1));
    assert_true(pixels_are_near(blended(2, 255), 0xffa0a0a0, 1));
    assert_int_equal(blended(16, 255), 0xffc0c0c0);
    assert_true(pixels_are_near(blended(17, 128), 0xff606060, 1));
    assert_int_equal(blended(18, 255), WHITE);
}

static File indexed(int layer_flags, bool has_old_palette)
{
    File file = sprite(2, 1, 8);
    add_chunk(&file, has_old_palette ? 0x4 : 0x2019);
    if (has_old_palette) {
        put_bytes(&file, BYTES("\1\0\0\2\xdc\x1e\x1e\x1e\xc8\x3c"));
    } else {
        PUT_WORDS(&file, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0);
        put_bytes(&file, BYTES("\1\0" R "\3\0red\0\0" G));
    }
    add_layer(&file, layer_flags, IMAGE, 0, 0, 255);
    add_row(&file, 0, 0, 2, BYTES("\0\1"));
    return file;
}

DEFINE_TEST(the_clear_index_is_a_colour_only_in_the_background)
{
    File file = indexed(SHOWN, false);
    assert_decodes(&file, ".g");
    file = indexed(BACKGROUND, false);
    assert_decodes(&file, "rg");
    file = indexed(BACKGROUND, true);
    assert_decodes(&file, "rg");
}

static File tilemap(void)
{
    File file = sprite(8, 2, 32);
    Bytes tiles = packed(BYTES(R G B Y));
    add_chunk(&file, 0x2023);
    PUT_WORDS(&file, 0, 0, 2, 0, 1, 0, 2, 2);
    put(&file, 0, 18);
    put(&file, (uint32_t)tiles.size, 4);
    put_bytes(&file, tiles);
    add_layer(&file, SHOWN, TILEMAP, 0, 0, 255);
    begin_cel(&file, 0, 0, OF_TILES, 0);
    PUT_WORDS(&file, 4, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000);
    put(&file, 0, 10);
    put_bytes(&file, packed(BYTES("\0\0\0\0\0\0\0\x80\0\0\0\x40\0\0\0\x20")));
    return file;
}

DEFINE_TEST(a_tilemap_flips_its_tiles)
{
    File file = tilemap();
    assert_decodes(&file, "rggrbyrb byybrggy");
}

DEFINE_TEST(a_file_cut_short_is_refused_and_no_wrong_byte_does_harm)
{
    const File files[] = {tilemap(), indexed(SHOWN, false), indexed(SHOWN, true)};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        for (size_t at = 0; at < files[i].size; at++) {
            File file = files[i];
            for (int value = 0; value < 256; value += 51) {
                file.bytes[at] = (uint8_t)value;
                image_unref(decode(&file));
            }
            file = files[i];
            file.size = at;
            assert_null(decode(&file));
        }
    }
}

DEFINE_TEST(a_tileset_may_be_an_aseprite_file)
{
    File file = tilemap();
    write_bytes("other.png", file.bytes, file.size);
    write_level("", 2, 2, TILES("'__tilesetDefUid':3,", TILE(0, 0, 2, "")));
    assert_renders("p.ldtk", 1, "gr yb");
    write_bytes("other.png", file.bytes, file.size - 1);
    assert_faults("p.ldtk", 1, "p.ldtk:1:*: its Aseprite data is damaged or cut short");
    file = sprite(30000, 30000, 32);
    write_bytes("other.png", file.bytes, file.size);
    assert_faults("p.ldtk", 1, "p.ldtk:1:*: it is 30000x30000, past the limit*");
}

static Pixel with_group(int file_flags, int mode, int opacity)
{
    File file = sprite(1, 1, 32);
    file.bytes[14] = (uint8_t)file_flags;
    add_layer(&file, SHOWN, IMAGE, 0, 0, 255);
    add_layer(&file, SHOWN, GROUP, 0, mode, opacity);
    add_layer(&file, SHOWN, IMAGE, 1, 0, 255);
    add_layer(&file, SHOWN, IMAGE, 1, 0, 255);
    add_row(&file, 0, 0, 1, BYTES("\0\x80\x80\xff"));
    add_row(&file, 2, 0, 1, BYTES("\xff\0\0\xff"));
    add_row(&file, 3, 0, 1, BYTES("\0\0\xff\xff"));
    g_autoptr(Image) image = decode(&file);
    return pixel_at(image, 0, 0);
}

DEFINE_TEST(a_group_is_blended_as_one_if_the_file_says_so)
{
    enum { PLAIN_GROUPS = 1, BLENDED_GROUPS = 3, MULTIPLY = 1 };
    assert_true(pixels_are_near(with_group(BLENDED_GROUPS, 0, 128), 0xff0040c0, 1));
    assert_true(pixels_are_near(with_group(BLENDED_GROUPS, MULTIPLY, 255), 0xff000080, 1));
    assert_int_equal(with_group(PLAIN_GROUPS, MULTIPLY, 0), 0xff0000ff);
}

DEFINE_TEST(ldtk_sees_every_frame_in_a_square_and_blends_nothing)
{
    File file = sprite(1, 1, 32);
    add_layer(&file, SHOWN, IMAGE, 0, 0, 255);
    add_layer(&file, SHOWN, IMAGE, 0, 1, 10);
    add_layer(&file, HIDDEN, IMAGE, 0, 0, 255);
    add_row(&file, 0, 0, 1, BYTES(R));
    add_row(&file, 2, 0, 1, BYTES(B));
    add_frame(&file);
    add_row(&file, 0, 0, 1, BYTES(R));
    add_row(&file, 1, 0, 1, BYTES(G));
    add_frame(&file);
    begin_cel(&file, 0, 0, LINKED, 0);
    PUT_WORDS(&file, 0);
    write_level("", 2, 2, LAYER("'__tilesetDefUid':3,'gridTiles':[" TILE(0, 0, 0, "") "],"));
    write_bytes("other.png", file.bytes, file.size);
    assert_shows(NULL, 1, "rg r.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(visible_layers_of_the_first_frame_lie_over_each_other),
        TEST(a_cel_may_be_raw_or_linked_or_out_of_order),
        TEST(grey_layers_blend_by_their_opacity_and_mode),
        TEST(the_clear_index_is_a_colour_only_in_the_background),
        TEST(a_tilemap_flips_its_tiles),
        TEST(a_file_cut_short_is_refused_and_no_wrong_byte_does_harm),
        TEST(a_tileset_may_be_an_aseprite_file),
        TEST(a_group_is_blended_as_one_if_the_file_says_so),
        TEST(ldtk_sees_every_frame_in_a_square_and_blends_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"

#include <SDL_image.h>
#include <cairo.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <jpeglib.h>
#include <tiffio.h>

#include "asset/image_decode.h"
#include "asset/image_png.h"
#include "asset/resize.h"
#include "base/file.h"
#include "support/seeds.h"

/* A string literal and its length, zeros and all. */
#define BYTES(literal) literal, sizeof(literal) - 1

typedef struct {
    const char *name;
    uint8_t depth, colour_type;
    const char *row;
    size_t row_size;
    const char *palette;
    size_t palette_size;
    const char *transparency;
    size_t transparency_size;
    Pixel wanted[2];
} PngKind;

static void append_number(GString *bytes, uint32_t number)
{
    uint32_t big = GUINT32_TO_BE(number);
    g_string_append_len(bytes, (const char *)&big, sizeof big);
}

static void append_chunk(GString *png, const char *type, const char *data, size_t size)
{
    append_number(png, (uint32_t)size);
    size_t start = png->len;
    g_string_append_len(g_string_append(png, type), data, (gssize)size);
    append_number(png, crc32_gzip_refl(0, (const uint8_t *)png->str + start, size + 4));
}

/* One unfiltered row in a stored deflate block. */
static GBytes *png_of(const PngKind *kind, uint32_t width, uint32_t height)
{
    g_autoptr(GString) header = g_string_new(NULL);
    append_number(header, width);
    append_number(header, height);
    const char rest[] = {(char)kind->depth, (char)kind->colour_type, 0, 0, 0};
    g_string_append_len(header, rest, sizeof rest);

    char length = (char)(kind->row_size + 1);
    g_autoptr(GString) data =
        g_string_new_len((char[]){0x78, 1, 1, length, 0, (char)~length, (char)0xff, 0}, 8);
    g_string_append_len(data, kind->row, (gssize)kind->row_size);
    uint32_t sum = 1;
    uint32_t sum_of_sums = 1;
    for (size_t i = 0; i < kind->row_size; i++) {
        sum += (uint8_t)kind->row[i];
        sum_of_sums += sum;
    }
    append_number(data, sum_of_sums % 65521 << 16 | sum);

    GString *png = g_string_new("\x89PNG\r\n\x1a\n");
    append_chunk(png, "IHDR", header->str, header->len);
    if (kind->palette)
        append_chunk(png, "PLTE", kind->palette, kind->palette_size);
    if (kind->transparency)
        append_chunk(png, "tRNS", kind->transparency, kind->transparency_size);
    append_chunk(png, "IDAT", data->str, data->len);
    append_chunk(png, "IEND", "", 0);
    return g_string_free_to_bytes(png);
}

static const PngKind PNG_KINDS[] = {
    {"1-bit grey", 1, 0, BYTES("\x80"), .wanted = {WHITE, BLACK}},
    {"grey and tRNS", 8, 0, BYTES("\x40\x80"), NULL, 0, BYTES("\0\x80"), {0xff404040, CLEAR}},
    {"grey and alpha", 8, 4, BYTES("\xff\x80\x20\xff"), .wanted = {0x80808080, 0xff202020}},
    {"16-bit grey", 16, 0, BYTES("\x12\x12\xff\xff"), .wanted = {0xff121212, WHITE}},
    {"16-bit RGB and tRNS",
     16,
     2,
     BYTES("\1\1\2\2\3\3\1\1\2\2\3\4"),
     NULL,
     0,
     BYTES("\1\1\2\2\3\4"),
     {0xff010203, CLEAR}},
    {"RGB and tRNS",
     8,
     2,
     BYTES("\1\2\3\4\5\6"),
     NULL,
     0,
     BYTES("\0\1\0\2\0\3"),
     {CLEAR, 0xff040506}},
    {"RGBA", 8, 6, BYTES("\xff\0\0\x80\1\2\3\0"), .wanted = {0x80800000, CLEAR}},
    {"1-bit palette", 1, 3, BYTES("\x40"), BYTES("\1\2\3\4\5\6"),
     .wanted = {0xff010203, 0xff040506}},
    {"palette and tRNS",
     8,
     3,
     BYTES("\0\1"),
     BYTES("\0\xff\0\4\5\6"),
     BYTES("\x33"),
     {0x33003300, 0xff040506}},
};

/* Each is a red pixel and then a blue one. */
static const struct {
    const char *name, *data;
    size_t size;
} OTHER_KINDS[] = {
    {"a.bmp", BYTES("BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\x18\0"
                    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\xff\0\0\0\0")},
    {"a.gif",
     BYTES("GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\0\xff!\xfe\2hi\0,\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0;")},
    {"a.tga", BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\x20\0\0\xff\xff\0\0")},
    {"packed.tga", BYTES("\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\x20\x80\0\0\xff\0\xff\0\0")},
    {"palette.tga", BYTES("\2\1\1\0\0\2\0\x18\0\0\0\0\2\0\1\0\x08\x20id\xff\0\0\0\0\xff\1\0")},
    {"no-masks.bmp",
     BYTES("BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\x20\0"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\x80\xff\0\0\0")},
    {"animated.webp", BYTES("RIFF\206\0\0\0WEBPVP\70X\12\0\0\0\2\0"
                            "\0\0\1\0\0\0\0\0ANIM\6\0\0\0\0\0\0\0\0\0"
                            "ANMF*\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"
                            "\0\2VP\70L\21\0\0\0/\1\0\0\0\17\20\363\277\377\363\37"
                            "\16\62\242\377\1\0ANMF(\0\0\0\0\0\0\0\0\0\1\0"
                            "\0\0\0\0\0\0\0\0VP\70L\17\0\0\0/\1\0\0\0\7"
                            "\320\377\210\376\7\42\242\377\1\0")},
    {"a.webp", BYTES("RIFF\x1c\x00\x00\x00WEBPVP8L\x10\x00\x00\x00"
                     "\x2f\x01\x00\x00\x00\x28\xc0\x01\xfe\x0f\xf0\xdf\xff\x02\x24\x00")},
};

static void assert_refused(GBytes *content, const char *name, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Image) image = image_decode(content, name, IMAGE_PLAIN, &error);
    if (image)
        fail_msg("%zu bytes of %s were taken", g_bytes_get_size(content), name);
    assert_contains(error->message, cause);
}

static void assert_decodes(GBytes *content, const char *name, const Pixel wanted[2])
{
    seeds_keep(name, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    g_autoptr(Image) image = image_decode(content, name, IMAGE_PLAIN, NULL);
    if (!image || image->canvas.width != 2 || image->canvas.height != 1)
        fail_msg("%s was not read as 2x1", name);
    else if (pixel_at(image, 0, 0) != wanted[0] || pixel_at(image, 1, 0) != wanted[1])
        fail_msg("%s gave %08x %08x", name, pixel_at(image, 0, 0), pixel_at(image, 1, 0));
}

DEFINE_TEST(every_kind_of_png_decodes_whatever_its_name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PNG_KINDS); i++) {
        g_autoptr(GBytes) png = png_of(&PNG_KINDS[i], 2, 1);
        assert_decodes(png, PNG_KINDS[i].name, PNG_KINDS[i].wanted);
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(png, 0, g_bytes_get_size(png) - 20);
        assert_refused(cut, PNG_KINDS[i].name, "cut short");
    }
}

DEFINE_TEST(bmp_gif_tga_and_webp_decode)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_KINDS); i++) {
        g_autoptr(GBytes) content = g_bytes_new(OTHER_KINDS[i].data, OTHER_KINDS[i].size);
        assert_decodes(content, OTHER_KINDS[i].name, (Pixel[]){0xffff0000, 0xff0000ff});
    }
}

DEFINE_TEST(no_format_gives_half_a_picture)
{
    /* The last two bytes may be padding or a trailer, which hold no pixel. */
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_KINDS); i++) {
        for (size_t size = 1; size + 2 < OTHER_KINDS[i].size; size++) {
            g_autoptr(GBytes) cut = g_bytes_new(OTHER_KINDS[i].data, size);
            assert_refused(cut, OTHER_KINDS[i].name, "");
        }
    }
}

DEFINE_TEST(a_jpeg_decodes_whole_but_not_cut_short)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 48, 32, 32, SDL_PIXELFORMAT_RGB888);
    SDL_FillRect(surface, NULL, GOLD);
    assert_int_equal(IMG_SaveJPG(surface, "a.jpg", 95), 0);
    SDL_FreeSurface(surface);
    g_autoptr(GBytes) jpeg = file_read("a.jpg", READ_AS_IS, NULL);
    g_autoptr(Image) image = image_decode(jpeg, "misnamed.png", IMAGE_PLAIN, NULL);
    assert_true(pixels_are_near(pixel_at(image, 47, 31), GOLD, 3));
    for (size_t size = 2; size < g_bytes_get_size(jpeg); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(jpeg, 0, size);
        assert_refused(cut, "a.jpg", "cut short");
    }
}

DEFINE_TEST(a_huge_declared_size_is_refused_before_decoding)
{
    g_autoptr(GBytes) square = png_of(&PNG_KINDS[0], 20000, 20000);
    g_autoptr(GBytes) strip = png_of(&PNG_KINDS[0], 4000000000U, 1);
    g_autoptr(GBytes) gif =
        g_bytes_new(BYTES("GIF89a\1\0\1\0\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\2\1\0\0;"));
    g_autoptr(GBytes) text = g_bytes_new(BYTES("<html/>"));
    assert_refused(square, "a.png", "20000x20000, past the limit");
    assert_refused(strip, "a.png", "4000000000x1, past the limit");
    assert_refused(gif, "a.gif", "65535x65535, past the limit");
    assert_refused(text, "a.png", "not a PNG");
}

DEFINE_TEST(a_colour_key_clears_just_its_own_colour)
{
    write_png("a.png", "rg kr", 1);
    g_autoptr(GBytes) png = file_read("a.png", READ_AS_IS, NULL);
    g_autoptr(Image) without_red =
        image_decode(png, "a.png", (ImageOptions){colour_from_pixel(RED)}, NULL);
    g_autoptr(Image) without_black = image_decode(png, "a.png", (ImageOptions){COLOUR_BLACK}, NULL);
    assert_letters(without_red, 1, ".g k.");
    assert_letters(without_black, 1, "rg .r");
}

DEFINE_TEST(art_knows_its_coverage_and_stays_in_its_image)
{
    g_autoptr(Image) image = image_of_letters("rg. bk.", 1);
    assert_int_equal(image_art(image, (Rect){0, 0, 2, 2}).coverage, COVERAGE_OPAQUE);
    assert_int_equal(image_art(image, (Rect){1, 0, 2, 2}).coverage, COVERAGE_PARTIAL);
    assert_int_equal(image_art(image, (Rect){2, 0, 9, 9}).coverage, COVERAGE_EMPTY);
    assert_int_equal(image_art(image, (Rect){1, 0, 9, 9}).region.width, 2);
    assert_int_equal(image_art(image, (Rect){5, 5, 1, 1}).coverage, COVERAGE_EMPTY);
}

DEFINE_TEST(averaging_weighs_each_pixel_by_its_area)
{
    g_autoptr(Image) image = image_of_letters("rrrr rwk.", 1);
    g_autoptr(Image) two = image_averaged(image, (Rect){1, 1, 3, 1}, (Size){2, 1});
    assert_int_equal(pixel_at(two, 0, 0), 0xffaaaaaa); /* two thirds white, one black */
    assert_int_equal(pixel_at(two, 1, 0), 0x55000000); /* one third black, two clear */
}

static void append_palette(GString *png, GRand *random, int count)
{
    char bytes[4 * 256];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)g_rand_int(random);
    append_chunk(png, "PLTE", bytes, (uint32_t)(3 * count));
    if (g_rand_boolean(random))
        append_chunk(png, "tRNS", &bytes[768], (uint32_t)g_rand_int_range(random, 1, count + 1));
}

/* Noise under every filter, stored in one chunk or many. Small differences make the ties that
 * Paeth's filter must break, and rare ones make flat areas. Up to 8 bits make an index. The zlib
 * stream's byte at `damaged` is changed, which past its end does nothing. */
static GBytes *noisy_png(GRand *random, Size size, int bits, uint32_t damaged)
{
    int row = 1 + (size.width * bits + 7) / 8;
    uint32_t count = (uint32_t)(row * size.height);
    uint8_t stream[4096] = {
        0x78, 1, 1, (uint8_t)count, (uint8_t)(count >> 8), (uint8_t)~count, (uint8_t)(~count >> 8)};
    int range = g_rand_boolean(random) ? 4 : 256;
    int rarity = g_rand_boolean(random) ? 1 : 60;
    for (int i = 0; i < (int)count; i++) {
        if (i % row == 0)
            stream[7 + i] = (uint8_t)g_rand_int_range(random, 0, 5);
        else if (g_rand_int_range(random, 0, rarity) == 0)
            stream[7 + i] = (uint8_t)(g_rand_int_range(random, 0, range) - 2);
    }
    uint32_t checksum = GUINT32_TO_BE(isal_adler32(1, stream + 7, count));
    memcpy(stream + 7 + count, &checksum, 4);
    stream[damaged] ^= 0x06;

    GString *png = g_string_new("\x89PNG\r\n\x1a\n");
    static const char types[] = {3, 3, [3] = 2, 6};
    char header[13] = {
        [3] = (char)size.width, [7] = (char)size.height, (char)MIN(bits, 8), types[bits / 8]};
    append_chunk(png, "IHDR", header, sizeof header);
    if (bits <= 8)
        append_palette(png, random, 1 << bits);
    uint32_t longest =
        g_rand_boolean(random) ? sizeof stream : (uint32_t)g_rand_int_range(random, 1, 20);
    for (uint32_t at = 0; at < count + 11; at += longest)
        append_chunk(png, "IDAT", (const char *)stream + at, MIN(longest, count + 11 - at));
    append_chunk(png, "IEND", "", 0);
    return g_string_free_to_bytes(png);
}

static GBytes *png_of_one_index(uint8_t index, const char *first_chunk, const char *second_chunk)
{
    uint8_t stream[13] = {0x78, 1, 1, 2, 0, 0xfd, 0xff, 0, index};
    uint32_t checksum = GUINT32_TO_BE(isal_adler32(1, stream + 7, 2));
    memcpy(stream + 9, &checksum, 4);
    GString *png = g_string_new("\x89PNG\r\n\x1a\n");
    append_chunk(png, "IHDR", (char[13]){[3] = 1, [7] = 1, 8, 3}, 13);
    append_chunk(png, first_chunk, "abcdef", g_str_equal(first_chunk, "PLTE") ? 6 : 2);
    append_chunk(png, second_chunk, "abcdef", g_str_equal(second_chunk, "PLTE") ? 6 : 2);
    append_chunk(png, "IDAT", (const char *)stream, sizeof stream);
    append_chunk(png, "IEND", "", 0);
    return g_string_free_to_bytes(png);
}

DEFINE_TEST(a_doubtful_palette_is_left_to_the_general_decoder)
{
    g_autoptr(GBytes) sound = png_of_one_index(1, "PLTE", "tRNS");
    g_autoptr(Image) image = image_png_decode(sound, (Size){1, 1});
    assert_int_equal(pixel_at(image, 0, 0), colour_to_pixel((Colour){'d', 'e', 'f', 'b'}));
    g_autoptr(GBytes) past_the_end = png_of_one_index(2, "PLTE", "tRNS");
    assert_null(image_png_decode(past_the_end, (Size){1, 1}));
    g_autoptr(GBytes) out_of_order = png_of_one_index(1, "tRNS", "PLTE");
    assert_null(image_png_decode(out_of_order, (Size){1, 1}));
}

DEFINE_TEST(the_short_way_through_a_png_agrees_with_cairo)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 1200; trial++) {
        static const int bits[] = {32, 24, 8, 4, 2, 1};
        Size size = {1 + trial % 23, 1 + trial % 37};
        bool is_damaged = trial % 5 == 0;
        g_autoptr(GBytes) png =
            noisy_png(random, size, bits[trial % 6], is_damaged ? (uint32_t)trial / 5 % 12 : 4095);
        g_autoptr(Image) found = image_png_decode(png, size);
        assert_int_equal(found == NULL, is_damaged);
        if (!found)
            continue;
        write_bytes("a.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        cairo_surface_t *wanted = cairo_image_surface_create_from_png("a.png");
        assert_int_equal(cairo_surface_status(wanted), CAIRO_STATUS_SUCCESS);
        assert_memory_equal(found->canvas.pixels, cairo_image_surface_get_data(wanted),
                            sizeof(Pixel) * (size_t)(size.width * size.height));
        cairo_surface_destroy(wanted);
    }
}

static GBytes *jpeg_of(J_COLOR_SPACE space, int count, const char *samples)
{
    struct jpeg_compress_struct state;
    struct jpeg_error_mgr errors;
    unsigned char *data = NULL;
    unsigned long size = 0;
    state.err = jpeg_std_error(&errors);
    jpeg_create_compress(&state);
    jpeg_mem_dest(&state, &data, &size);
    state.image_width = state.image_height = 1;
    state.input_components = count;
    state.in_color_space = space;
    jpeg_set_defaults(&state);
    jpeg_set_quality(&state, 100, TRUE);
    jpeg_start_compress(&state, TRUE);
    jpeg_write_scanlines(&state, (JSAMPROW[]){(JSAMPROW)samples}, 1);
    jpeg_finish_compress(&state);
    jpeg_destroy_compress(&state);
    return g_bytes_new_with_free_func(data, size, free, data);
}

static void assert_one_pixel(GBytes *content, Pixel wanted)
{
    g_autoptr(Image) image = image_decode(content, "image", IMAGE_PLAIN, NULL);
    assert_non_null(image);
    if (!pixels_are_near(pixel_at(image, 0, 0), wanted, 2))
        fail_msg("%08x is not %08x", pixel_at(image, 0, 0), wanted);
}

DEFINE_TEST(a_jpeg_may_be_cmyk_or_grey_or_hold_stray_bytes)
{
    g_autoptr(GBytes) cmyk = jpeg_of(JCS_CMYK, 4, "\xff\x80\x00\xc8");
    assert_one_pixel(cmyk, 0xffc86400);
    g_autoptr(GBytes) grey = jpeg_of(JCS_GRAYSCALE, 1, "\x40");
    assert_one_pixel(grey, 0xff404040);

    enum { END_OF_JFIF = 20 };
    GString *stray = g_string_new_len(g_bytes_get_data(grey, NULL), (gssize)g_bytes_get_size(grey));
    g_autoptr(GBytes) with_stray = g_string_free_to_bytes(
        g_string_append(g_string_insert(stray, END_OF_JFIF, "stray"), "tail"));
    assert_one_pixel(with_stray, 0xff404040);
}

static GBytes *tiff_of(const char *mode, int colours, uint16_t alpha_kind, const char *samples)
{
    TIFF *tiff = TIFFOpen("a.tif", mode);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 1);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, colours + 1);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha_kind);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 colours == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFWriteScanline(tiff, (void *)samples, 0, 0);
    TIFFWriteScanline(tiff, (char[4]){0}, 1, 0);
    TIFFClose(tiff);
    return file_read("a.tif", READ_AS_IS, NULL);
}

DEFINE_TEST(a_tiff_has_its_alpha_multiplied_in_once)
{
    g_autoptr(GBytes) apart = tiff_of("wl", 3, EXTRASAMPLE_UNASSALPHA, "\xff\x80\x00\x80");
    g_autoptr(GBytes) multiplied = tiff_of("wb", 3, EXTRASAMPLE_ASSOCALPHA, "\x80\x40\x00\x80");
    g_autoptr(GBytes) grey = tiff_of("w8", 1, EXTRASAMPLE_UNASSALPHA, "\x80\x80");
    assert_one_pixel(apart, 0x80804000);
    assert_one_pixel(multiplied, 0x80804000);
    assert_one_pixel(grey, 0x80404040);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(apart, 0, 30);
    assert_refused(cut, "a.tif", "its TIFF data is damaged");
}

#define GIF_SCREEN "GIF89a\2\0\1\0\x80\1\0\xff\0\0\0\0\xff"
#define GIF_RED_AT_1_0 ",\1\0\0\0\1\0\1\0\0\2\2\x44\1\0;"

DEFINE_TEST(a_gifs_frame_lies_on_its_screen)
{
    g_autoptr(GBytes) plain = g_bytes_new(BYTES(GIF_SCREEN GIF_RED_AT_1_0));
    g_autoptr(GBytes) clear = g_bytes_new(BYTES(GIF_SCREEN "!\xf9\4\1\0\0\1\0" GIF_RED_AT_1_0));
    assert_decodes(plain, "a.gif", (Pixel[]){0xff0000ff, 0xffff0000});
    assert_decodes(clear, "a.gif", (Pixel[]){CLEAR, 0xffff0000});
}

DEFINE_TEST(an_interlaced_gif_has_its_rows_in_order)
{
    /* 1x3, whose rows are stored as 0, 2, 1, with the colours red, red, blue. */
    g_autoptr(GBytes) gif = g_bytes_new(BYTES("GIF89a\1\0\3\0\x80\0\0\xff\0\0\0\0\xff"
                                              ",\0\0\0\0\1\0\3\0\x40\2\3\4\xc1\x14\0;"));
    g_autoptr(Image) image = image_decode(gif, "a.gif", IMAGE_PLAIN, NULL);
    assert_non_null(image);
    assert_int_equal(pixel_at(image, 0, 0), 0xffff0000);
    assert_int_equal(pixel_at(image, 0, 1), 0xff0000ff);
    assert_int_equal(pixel_at(image, 0, 2), 0xffff0000);
}

DEFINE_TEST(a_gif_with_too_few_pixels_is_refused)
{
    g_autoptr(GBytes) gif = g_bytes_new(BYTES(GIF_SCREEN ",\0\0\0\0\2\0\1\0\0\2\2\x44\1\0;"));
    assert_refused(gif, "a.gif", "its GIF data is damaged");
}

static GBytes *svg_of(const char *attributes, const char *body)
{
    char *text =
        g_strdup_printf("<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' %s>%s</svg>",
                        attributes, body);
    return g_bytes_new_take(text, strlen(text));
}

DEFINE_TEST(an_svg_is_drawn_at_the_size_that_tiled_gives_it)
{
    static const struct {
        const char *attributes;
        Size size;
    } cases[] = {
        {"width='4' height='2'", {4, 2}},
        {"viewBox='0 0 4 2'", {4, 2}},
        {"", {4, 2}},
        {"width='8pt' height='4.7px' viewBox='0 0 4 2'", {8, 4}},
        {"width='1in' height='12.7mm' viewBox='0 0 4 2'", {90, 45}},
        {"width='200%' height='200%' viewBox='0 0 4 2'", {8, 4}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) svg = svg_of(
            cases[i].attributes, "<style>.a{fill:#dc1e1e}</style><rect id='r' class='a' width='2' "
                                 "height='2'/><use href='#r' x='2' opacity='0.5'/>");
        g_autoptr(Image) image = image_decode(svg, "no-ending", IMAGE_PLAIN, NULL);
        assert_int_equal(image->canvas.width, cases[i].size.width);
        assert_int_equal(image->canvas.height, cases[i].size.height);
        assert_int_equal(pixel_at(image, 0, 0), RED);
        assert_true(pixels_are_near(pixel_at(image, cases[i].size.width - 1, 0), 0x806e0f0f, 1));
    }
}

DEFINE_TEST(an_svg_reads_no_other_file_and_obeys_the_limits)
{
    g_autoptr(GBytes) linked =
        svg_of("width='2' height='2'", "<image width='2' height='2'\n href='a.png'/>");
    g_autoptr(GBytes) huge = svg_of("width='90000' height='9'", "");
    g_autoptr(GBytes) broken = svg_of("width='2' height='2'", "<g>");
    assert_refused(linked, "a.svg", "links to another file");
    assert_refused(huge, "a.svg", "90000x9, past the limit");
    assert_refused(broken, "a.svg", "its SVG data is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_doubtful_palette_is_left_to_the_general_decoder),
        TEST(the_short_way_through_a_png_agrees_with_cairo),
        TEST(every_kind_of_png_decodes_whatever_its_name),
        TEST(bmp_gif_tga_and_webp_decode),
        TEST(no_format_gives_half_a_picture),
        TEST(a_jpeg_decodes_whole_but_not_cut_short),
        TEST(a_huge_declared_size_is_refused_before_decoding),
        TEST(a_colour_key_clears_just_its_own_colour),
        TEST(art_knows_its_coverage_and_stays_in_its_image),
        TEST(averaging_weighs_each_pixel_by_its_area),
        TEST(a_jpeg_may_be_cmyk_or_grey_or_hold_stray_bytes),
        TEST(a_tiff_has_its_alpha_multiplied_in_once),
        TEST(a_gifs_frame_lies_on_its_screen),
        TEST(an_interlaced_gif_has_its_rows_in_order),
        TEST(a_gif_with_too_few_pixels_is_refused),
        TEST(an_svg_is_drawn_at_the_size_that_tiled_gives_it),
        TEST(an_svg_reads_no_other_file_and_obeys_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

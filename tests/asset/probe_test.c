/* `check` does not decode images, yet must refuse just those that `play` would. */
#include <cairo.h>
#include <isa-l/crc.h>

#include "asset/image_decode.h"
#include "asset/image_probe.h"
#include "base/file.h"
#include "support/test.h"

/* The probe and the decoder share a short way, so that needs a judge of its own. */
static void assert_cairo_reads(const uint8_t *data, size_t size)
{
    write_bytes("a.png", data, size);
    cairo_surface_t *surface = cairo_image_surface_create_from_png("a.png");
    assert_int_equal(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
}

static bool assert_agrees(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    g_autoptr(Image) decoded = image_decode(content, "a.png", IMAGE_PLAIN, NULL);
    g_autoptr(Image) probed = image_probe(content, "a.png", IMAGE_PLAIN, NULL);
    assert_int_equal(probed != NULL, decoded != NULL);
    if (decoded && probed) {
        assert_cairo_reads(data, size);
        assert_int_equal(probed->canvas.width, decoded->canvas.width);
        assert_int_equal(probed->canvas.height, decoded->canvas.height);
    }
    return decoded != NULL;
}

static uint8_t *read_sample(const char *name, size_t *size)
{
    return g_bytes_unref_to_data(file_read(project_path(name), READ_AS_IS, NULL), size);
}

/* So that damage gets past the checksums, to the checks behind them. */
static void mend_checksums(uint8_t *png, size_t size)
{
    for (size_t at = 8; at + 12 <= size;) {
        uint32_t word = 0;
        memcpy(&word, png + at, sizeof word);
        size_t length = GUINT32_FROM_BE(word);
        if (at + 12 + length > size)
            return;
        word = GUINT32_TO_BE(crc32_gzip_refl(0, png + at + 4, length + 4));
        memcpy(png + at + 8 + length, &word, sizeof word);
        at += 12 + length;
    }
}

DEFINE_TEST(a_sound_image_has_its_size)
{
    size_t size = 0;
    g_autofree uint8_t *png = read_sample("assets/harbour/tiles.png", &size);
    assert_true(assert_agrees(png, size));
}

DEFINE_TEST(it_agrees_wherever_a_png_is_cut)
{
    size_t size = 0;
    g_autofree uint8_t *png = read_sample("assets/arena/heart.png", &size);
    for (size_t kept = 1; kept < size; kept++)
        assert_agrees(png, kept);
}

DEFINE_TEST(it_agrees_whichever_bit_is_flipped)
{
    size_t size = 0;
    g_autofree uint8_t *png = read_sample("assets/arena/heart.png", &size);
    size_t refused = 0;
    for (size_t bit = 0; bit < size * 8; bit++) {
        g_autofree uint8_t *damaged = g_memdup2(png, size);
        damaged[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_agrees(damaged, size);
        mend_checksums(damaged, size);
        refused += !assert_agrees(damaged, size);
    }
    assert_true(refused > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sound_image_has_its_size),
        TEST(it_agrees_wherever_a_png_is_cut),
        TEST(it_agrees_whichever_bit_is_flipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

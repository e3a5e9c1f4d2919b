#include "support/test.h"

#include "base/colour.h"

DEFINE_TEST(css_puts_alpha_last_and_tiled_first)
{
    Colour css;
    Colour tiled;
    assert_true(colour_parse_css("#11223344", &css));
    assert_true(colour_parse_tiled("#44112233", &tiled));
    assert_memory_equal(&css, (&(Colour){0x11, 0x22, 0x33, 0x44}), sizeof css);
    assert_memory_equal(&css, &tiled, sizeof css);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(css_puts_alpha_last_and_tiled_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

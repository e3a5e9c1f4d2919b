#include "support/test.h"

#include <SDL_keyboard.h>

#include "base/input.h"

/* Logs hold these names, and the host gives SDL's codes. A later SDL may name more keys. */
DEFINE_TEST(keys_have_the_names_and_symbols_that_sdl_gives_them)
{
    int named = 0;
    for (Key key = 0; key < (Key)KEY_MOUSE_LEFT; key++) {
        if (strcmp(key_name(key), "Unknown") == 0)
            continue;
        named++;
        assert_string_equal(key_name(key), SDL_GetScancodeName((SDL_Scancode)key));
        assert_int_equal(key_symbol_from_name(key_name(key)), SDL_GetKeyFromName(key_name(key)));
    }
    assert_true(named > 200);
    assert_int_equal(key_symbol_from_name("+"), '+');
    assert_int_equal(key_symbol_from_name("no such key"), 0);
}

DEFINE_TEST(names_are_found_in_any_case_and_by_their_other_spellings)
{
    assert_int_equal(key_from_name("left shift"), SDL_SCANCODE_LSHIFT);
    assert_int_equal(key_from_name("Comma"), SDL_SCANCODE_COMMA);
    assert_int_equal(key_from_name("Enter"), SDL_SCANCODE_RETURN);
    assert_int_equal(key_from_name("Mouse Left"), KEY_MOUSE_LEFT);
    assert_int_equal(key_from_name("Pad Right Trigger"), KEY_COUNT - 1);
    assert_int_equal(key_from_name("Unknown"), KEY_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_have_the_names_and_symbols_that_sdl_gives_them),
        TEST(names_are_found_in_any_case_and_by_their_other_spellings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

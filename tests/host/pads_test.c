/* SDL's virtual joysticks, through the same events as real ones. */
#include "support/test.h"

#include <SDL.h>

#include "host/events.h"
#include "host/pads.h"

#define PAD_TEST(function) cmocka_unit_test_setup_teardown(function, plug_in, put_away)

static Window *window;
static HostEvents *events;
static SDL_Joystick *pad;

/* What has been reported since last time, as in "+Pad A -Pad A ". */
static const char *news(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    /* SDL ends each round of polling with a marker, and may have left one in the queue. */
    for (int round = 0; round < 3; round++)
        for (HostEvent event; host_events_next(events, &event);)
            if (event.kind == HOST_INPUT && event.input.kind <= INPUT_RELEASE)
                g_string_append_printf(text, "%c%s ", event.input.kind == INPUT_PRESS ? '+' : '-',
                                       key_name(event.input.key));
    return g_intern_string(text->str);
}

static const char *set_button(int button, bool is_down)
{
    assert_int_equal(SDL_JoystickSetVirtualButton(pad, button, is_down), 0);
    return news();
}

static const char *set_axis(int axis, int16_t value)
{
    assert_int_equal(SDL_JoystickSetVirtualAxis(pad, axis, value), 0);
    return news();
}

static void attach(void)
{
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(pad);
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
}

static void detach(void)
{
    for (int index = SDL_NumJoysticks(); index-- > 0;)
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(index);
    g_clear_pointer(&pad, SDL_JoystickClose);
}

static int plug_in(G_GNUC_UNUSED void **state)
{
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    g_setenv(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", TRUE);
    assert_true(display_open(&(Size){0}, NULL));
    window = window_open("Pads", (Size){32, 32}, RENDERER_CPU, false, NULL);
    assert_non_null(window);
    events = host_events_create(window, (Alarms){-1, -1});
    pads_start();
    attach();
    return 0;
}

static int put_away(G_GNUC_UNUSED void **state)
{
    detach();
    host_events_free(events);
    window_close(window);
    display_close();
    return 0;
}

DEFINE_TEST(each_button_has_its_name)
{
    static const char *const names[] = {"A",
                                        "B",
                                        "X",
                                        "Y",
                                        "Back",
                                        "Guide",
                                        "Start",
                                        "Stick",
                                        "Aim",
                                        "Left Shoulder",
                                        "Right Shoulder",
                                        "Up",
                                        "Down",
                                        "Left",
                                        "Right"};
    for (int button = 0; button < (int)G_N_ELEMENTS(names); button++) {
        g_autofree char *pressed = g_strdup_printf("+Pad %s ", names[button]);
        assert_string_equal(set_button(button, true), pressed);
    }
    assert_string_equal(set_button(SDL_CONTROLLER_BUTTON_A, false), "-Pad A ");
    assert_string_equal(set_button(SDL_CONTROLLER_BUTTON_MISC1, true), "");
}

DEFINE_TEST(each_stick_is_four_keys_and_each_trigger_one)
{
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN), "+Pad Stick Left ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX),
                        "-Pad Stick Left +Pad Stick Right ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN), "+Pad Stick Up ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_RIGHTX, INT16_MIN), "+Pad Aim Left ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_RIGHTY, INT16_MAX), "+Pad Aim Down ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MAX), "+Pad Left Trigger ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX),
                        "+Pad Right Trigger ");
}

DEFINE_TEST(a_stick_at_the_threshold_does_not_chatter)
{
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 15000), "");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 17000), "+Pad Stick Right ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 13000), "");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 17000), "");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 11000), "-Pad Stick Right ");
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 15000), "");
}

DEFINE_TEST(unplugging_lets_go_and_plugging_in_again_works)
{
    set_button(SDL_CONTROLLER_BUTTON_A, true);
    set_axis(SDL_CONTROLLER_AXIS_LEFTY, INT16_MAX);
    detach();
    const char *released = news();
    assert_contains(released, "-Pad A ");
    assert_contains(released, "-Pad Stick Down ");
    attach();
    assert_string_equal(set_button(SDL_CONTROLLER_BUTTON_A, true), "+Pad A ");
}

DEFINE_TEST(a_second_pad_does_not_let_go_for_the_first)
{
    SDL_Joystick *first = pad;
    attach();
    SDL_Joystick *second = pad;
    pad = first;
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX), "+Pad Stick Right ");
    pad = second;
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 3000), "");
    detach();
    assert_string_equal(news(), "");
    pad = first;
    assert_string_equal(set_axis(SDL_CONTROLLER_AXIS_LEFTX, 0), "-Pad Stick Right ");
}

DEFINE_TEST(losing_the_focus_lets_go_of_the_pad)
{
    set_button(SDL_CONTROLLER_BUTTON_B, true);
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_string_equal(news(), "-Pad B ");
    assert_string_equal(set_button(SDL_CONTROLLER_BUTTON_B, false), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAD_TEST(each_button_has_its_name),
        PAD_TEST(each_stick_is_four_keys_and_each_trigger_one),
        PAD_TEST(a_stick_at_the_threshold_does_not_chatter),
        PAD_TEST(unplugging_lets_go_and_plugging_in_again_works),
        PAD_TEST(a_second_pad_does_not_let_go_for_the_first),
        PAD_TEST(losing_the_focus_lets_go_of_the_pad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

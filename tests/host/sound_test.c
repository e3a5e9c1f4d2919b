/* SDL's disk driver writes what would be heard to a file. */
#include "support/replayed.h"

#define HEARD "heard.raw"
#define MUTE "<on key='M'><set var='quiet' value='not quiet'/></on>"

enum { RATE = 44100, TUNE_FRAMES = 30000, BEEP_FRAMES = 2000, BEEP = -8000, A_WHILE = 8192 };

typedef struct {
    int16_t left, right;
} Samples;

static void append_words(GByteArray *bytes, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_byte_array_append(bytes, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(words[i])}, 4);
}

/* In the mixer's own format, so that the samples come out as they went in. */
static void write_wav(const char *path, uint32_t frames, int first, int rise)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const uint8_t *)"RIFF", 4);
    append_words(bytes, (uint32_t[]){36 + 4 * frames}, 1);
    g_byte_array_append(bytes, (const uint8_t *)"WAVEfmt ", 8);
    append_words(bytes, (uint32_t[]){16, 2 << 16 | 1, RATE, 4 * RATE, 16 << 16 | 4}, 5);
    g_byte_array_append(bytes, (const uint8_t *)"data", 4);
    append_words(bytes, (uint32_t[]){4 * frames}, 1);
    for (int i = 0; i < (int)frames; i++)
        append_words(bytes, (uint32_t[]){(uint16_t)(first + rise * i) * 0x10001U}, 1);
    write_bytes(path, bytes->data, bytes->len);
}

static void write_scene(const char *path, const char *content)
{
    write_text(path,
               "<scene version='1' width='64' height='64'><var name='quiet' value='0'/>%s</scene>",
               content);
}

/* The beep is level and below zero. The tune counts up from 1, so each sample tells its place. */
static void prepare(const char *content)
{
    write_wav("beep.wav", BEEP_FRAMES, BEEP, 0);
    write_wav("tune.wav", TUNE_FRAMES, 1, 1);
    write_text("damaged.ogg", "OggS%060d", 0);
    write_scene("scene.xml", content);
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    g_setenv("SDL_DISKAUDIOFILE", HEARD, TRUE);
}

typedef struct {
    size_t frames, silence_at_end, sounding;
    size_t jumps; /* in the tune */
    int lowest;
} Heard;

static Heard heard(void)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_file_get_contents(HEARD, &bytes, &size, NULL);
    Heard all = {size / sizeof(Samples)};
    int last = 0;
    for (size_t i = 0; i < all.frames; i++) {
        int sample = ((const Samples *)bytes)[i].left;
        all.silence_at_end = sample ? 0 : all.silence_at_end + 1;
        if (!sample)
            continue;
        all.sounding++;
        all.jumps += sample != last % TUNE_FRAMES + 1;
        all.lowest = MIN(all.lowest, sample);
        last = sample;
    }
    return all;
}

static void await_more_music(void)
{
    size_t before = heard().sounding;
    AWAIT(heard().sounding > before + A_WHILE);
}

DEFINE_TEST(a_sound_comes_out_once_at_its_volume)
{
    prepare("<on key='B'><sound src='beep.wav' volume='0.5'/></on>");
    Play *play = play_open("scene.xml");
    AWAIT(heard().frames > A_WHILE);
    assert_int_equal(heard().sounding, 0);
    play_press(play, "b");
    AWAIT(heard().sounding > 0);
    AWAIT(heard().silence_at_end > A_WHILE);
    assert_int_equal(heard().sounding, BEEP_FRAMES);
    assert_near(heard().lowest, BEEP / 2.0, 2);
}

DEFINE_TEST(music_loops_while_its_condition_holds)
{
    prepare("<music src='tune.wav' if='not quiet'/>" MUTE);
    Play *play = play_open("scene.xml");
    AWAIT(heard().sounding > TUNE_FRAMES + A_WHILE);
    assert_int_equal(heard().jumps, 0);
    play_press(play, "m");
    AWAIT(heard().silence_at_end > A_WHILE);
    play_press(play, "m");
    await_more_music();
}

DEFINE_TEST(music_is_unbroken_by_a_reload_a_restart_and_another_scene)
{
    prepare("<music src='tune.wav'/>");
    write_scene("next.xml", "<music src='tune.wav'/>");
    Play *play = play_open("scene.xml");
    await_more_music();
    write_scene("scene.xml", "<music src='tune.wav'/><on key='Tab'><go to='next.xml'/></on>");
    play_await(play, "reloaded");
    await_more_music();
    play_press(play, "r");
    await_more_music();
    desktop_run("xdotool key Tab");
    play_await(play, "entered");
    await_more_music();
    assert_int_equal(heard().jumps, 0);
}

DEFINE_TEST(a_pause_holds_the_music_even_if_a_save_changes_it)
{
    prepare("<music src='tune.wav'/>");
    Play *play = play_open("scene.xml");
    await_more_music();
    play_press(play, "p");
    AWAIT(heard().silence_at_end > A_WHILE);
    write_scene("scene.xml", "<music src='beep.wav'/>");
    play_await(play, "reloaded");
    size_t reloaded_at = heard().frames;
    AWAIT(heard().frames > reloaded_at + A_WHILE && heard().silence_at_end > A_WHILE);
    play_press(play, "p");
    await_more_music();
    assert_int_equal(heard().lowest, BEEP);
}

DEFINE_TEST(the_shipped_music_can_be_decoded)
{
    prepare("");
    Play *play = play_open("scenes/arena.xml");
    await_more_music();
    assert_null(strstr(play_errors(play), "cannot play"));
}

DEFINE_TEST(a_damaged_sound_gives_one_warning)
{
    static const char *const uses[] = {"<on key='M'><sound src='damaged.ogg'/></on>",
                                       "<music src='damaged.ogg' if='quiet'/>" MUTE};
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        prepare(uses[i]);
        Play *play = play_open("scene.xml");
        for (int round = 0; round < 3; round++) {
            play_press(play, "m");
            play_press(play, "n");
            g_autofree char *content = g_strdup_printf("%s<!-- %d -->", uses[i], round);
            write_scene("scene.xml", content);
            play_await(play, "reloaded");
        }
        quit(play);
        assert_int_equal(count_text(play_errors(play), "damaged.ogg: warning: cannot play"), 1);
    }
}

DEFINE_TEST(without_a_device_play_goes_on_in_silence)
{
    prepare("<music src='tune.wav'/><on every='0'><sound src='beep.wav'/></on>");
    write_text("no-cards.conf", "\n");
    g_setenv("ALSA_CONFIG_PATH", "no-cards.conf", TRUE);
    static const char *const drivers[] = {"alsa", "none-such"};
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        g_setenv("SDL_AUDIODRIVER", drivers[i], TRUE);
        Play *play = play_start("play scene.xml --ticks 10");
        assert_int_equal(play_await_exit(play), 0);
        assert_string_equal(play_errors(play), "");
    }
    g_unsetenv("ALSA_CONFIG_PATH");
}

DEFINE_TEST(neither_a_headless_run_nor_a_silent_scene_opens_a_device)
{
    prepare("<music src='tune.wav'/><on start='true'><sound src='beep.wav'/></on>");
    replay("scene.xml", 10);
    assert_int_equal(play_await_exit(play_start("play " TALLY " --ticks 5")), 0);
    assert_false(g_file_test(HEARD, G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_sound_comes_out_once_at_its_volume),
        GAME_TEST(music_loops_while_its_condition_holds),
        GAME_TEST(music_is_unbroken_by_a_reload_a_restart_and_another_scene),
        GAME_TEST(a_pause_holds_the_music_even_if_a_save_changes_it),
        GAME_TEST(the_shipped_music_can_be_decoded),
        GAME_TEST(a_damaged_sound_gives_one_warning),
        GAME_TEST(without_a_device_play_goes_on_in_silence),
        GAME_TEST(neither_a_headless_run_nor_a_silent_scene_opens_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The examples in diorama-scene(5) whose outcome is least obvious do what the page says. That they
 * all load is tested in tests/manual/scene_page_test.py. */
#include "support/game.h"

/* The example that has those words in it. */
static char *example_with(const char *words)
{
    g_autofree char *source = read_text(project_path("man/diorama-scene.5"));
    g_autoptr(GString) page = g_string_new(source);
    g_string_replace(page, "\\-", "-", 0);
    g_string_replace(page, "\\(aq", "'", 0);
    const char *found = strstr(page->str, words);
    assert_non_null(found);
    const char *start = g_strrstr_len(page->str, found - page->str, ".EX\n") + strlen(".EX\n");
    return g_strndup(start, (size_t)(strstr(start, ".EE") - start));
}

static void play_example(const char *setting, const char *words)
{
    g_autofree char *example = example_with(words);
    play("%s%s", setting, example);
}

/* For an example of actions. They run at the start, in a rule of the node "owner". */
static void play_actions(const char *setting, const char *words)
{
    g_autofree char *example = example_with(words);
    play("%s<rect id='owner' " TEN "><on start='true'>%s</on></rect>", setting, example);
}

DEFINE_TEST(a_click_lights_one_lamp)
{
    play_example("<use template='lamp'/><use template='lamp' x='20'/>", "name=\"lamp\"");
    click(24, 4);
    ticks(1);
    assert_int_equal(nth_node("bulb", 0)->now.fill.red, 0x44);
    assert_int_equal(nth_node("bulb", 1)->now.fill.red, 0xff);
}

static bool fall_restarts(int height)
{
    g_autofree char *setting =
        g_strdup_printf("<rect id='Ground' tags='solid' y='%d' " TEN "/>"
                        "<rect id='hero' " TEN "><platformer speed='1'/></rect>",
                        height + 10);
    play_example(setting, "fall > 400");
    for (int tick = 0; tick < 60 && !sim_departure(game_sim()); tick++)
        ticks(1);
    return sim_departure(game_sim()) != NULL;
}

DEFINE_TEST(only_a_long_fall_is_too_fast)
{
    assert_false(fall_restarts(30));
    assert_true(fall_restarts(200));
}

DEFINE_TEST(a_portal_does_not_send_the_hero_back)
{
    play_example("<rect id='hero' " TEN "/><rect tags='portal' x='5' " TEN "/>"
                 "<rect tags='portal' x='100' " TEN "/>",
                 "with=\"portal\"");
    for (int tick = 0; tick < 3; tick++) {
        ticks(1);
        assert_at("hero", 100, 0);
    }
}

#define BALL "<rect id='ball' x='50' y='50' " TEN "><move vx='1' vy='2'/></rect>"

DEFINE_TEST(two_speeds_are_swapped)
{
    play_actions(BALL, "vx=\"ball.vy\"");
    assert_value("ball.vx", 2);
    assert_value("ball.vy", 1);
}

DEFINE_TEST(the_ball_is_served_from_where_it_is)
{
    play_actions(BALL, "angle=\"-60\"");
    assert_at("ball", 50, 50);
    assert_value("ball.vx", 120);
    assert_true(value("ball.vy") < 0);
}

DEFINE_TEST(a_negative_speed_knocks_the_hero_away)
{
    play_actions("<rect id='hero' " TEN "/><rect id='enemy' x='20' " TEN "/>", "speed=\"-300\"");
    assert_value("hero.vx", -300);
}

DEFINE_TEST(a_rule_freezes_its_node_for_a_second)
{
    play_actions("", "<set frozen=\"true\"/>");
    ticks(58);
    assert_value("owner.frozen", 1);
    ticks(3);
    assert_value("owner.frozen", 0);
}

static void assert_page(const char *words, double letters)
{
    tap("Space");
    ticks(1);
    assert_string_equal(text_block_content(node("words")->text.block), words);
    assert_near(node("words")->state.letters_shown, letters, 0);
    assert_int_equal(node_is_shown(node("words")), *words != '\0');
}

DEFINE_TEST(the_dialogue_box_shows_every_page)
{
    write_wall_map(".", "<object id='1' name='sign' x='12' width='8' height='8'><properties>"
                        "<property name='says' value='One|Second'/></properties></object>");
    play_example("<map src='map.tmx'/><rect id='hero' " TEN "/>", "words.typing");
    for (int talk = 0; talk < 2; talk++) {
        assert_page("One", 0);
        assert_page("One", 3);
        assert_page("Second", 0);
        ticks(20);
        assert_page("", 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_click_lights_one_lamp),
        PLAY_TEST(only_a_long_fall_is_too_fast),
        PLAY_TEST(a_portal_does_not_send_the_hero_back),
        PLAY_TEST(two_speeds_are_swapped),
        PLAY_TEST(the_ball_is_served_from_where_it_is),
        PLAY_TEST(a_negative_speed_knocks_the_hero_away),
        PLAY_TEST(a_rule_freezes_its_node_for_a_second),
        PLAY_TEST(the_dialogue_box_shows_every_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/game.h"

#define BRICK "<template name='brick'><rect " TEN "><var name='hits' value='1'/></rect></template>"

DEFINE_TEST(use_overrides_the_template_and_lays_out_a_block)
{
    play("<use template='brick' tags='t' x='20' y='40' width='30' columns='3' rows='2' gap='2'>"
         "<var name='hits' value='2'/></use><use template='brick' id='plain'/>" BRICK);
    assert_int_equal(count_of("t"), 6);
    assert_int_equal(count_of("brick"), 7);
    assert_near(nth_node("t", 5)->now.x, 84, 0);
    assert_near(nth_node("t", 5)->now.y, 52, 0);
    assert_value("t.hits", 2);
    assert_value("plain.hits", 1);
    assert_contains(faults_of(BRICK "<use template='brick'><var name='hit'/></use>"),
                    "did you mean \"hits\"?");
}

#define TANKS(action)                                                                              \
    "<template name='tank'><group id='hull'><rect id='gun' " TEN "/><rect y='10' " TEN "/>"        \
    "<on click='self'>" action                                                                     \
    "</on></group></template><use template='tank' columns='2' gap='90'/>"

DEFINE_TEST(an_id_in_a_template_means_the_node_of_that_copy_even_once_it_is_gone)
{
    play(TANKS("<remove node='gun'/>"));
    for (int i = 0; i < 2; i++) {
        click(105, 15);
        ticks(1);
        assert_int_equal(count_of("gun"), 1);
        assert_ptr_equal(node("gun")->parent, node("tank"));
    }
}

DEFINE_TEST(the_id_of_a_templates_own_node_means_that_copy)
{
    play(TANKS("<set var='n' value='hull.x'/>"));
    click(105, 15);
    ticks(1);
    assert_value("n", 100);
}

DEFINE_TEST(an_include_shares_its_templates_actions_and_variables)
{
    write_text("parts/hud.xml",
               "<part>" BRICK "<var name='lives' value='3'/><action name='fire' keys='F'/>"
               "<rect id='bar' " TEN "/></part>");
    play("<on key='fire'><spawn template='brick' count='lives'/></on><rect id='bar' " TEN "/>"
         "<include src='parts/hud.xml' y='200'/><include src='parts/hud.xml'/>");
    tap("F");
    ticks(1);
    assert_int_equal(count_of("brick"), 3);
    assert_null(node("bar")->qualifier);
    assert_string_equal(nth_node("bar", 1)->qualifier, "parts/hud.xml");
    assert_string_not_equal(nth_node("bar", 1)->identity, nth_node("bar", 2)->identity);
    assert_near(node_scene_bounds(nth_node("bar", 1)).top, 200, 0);
}

DEFINE_TEST(includes_and_templates_cannot_contain_themselves)
{
    write_text("a.xml", "<part><include src='b.xml'/></part>");
    write_text("b.xml", "<part>\n<include src='a.xml'/></part>");
    assert_contains(faults_of("<include src='a.xml'/>"), "b.xml:2:");
    assert_contains(faults_of("<include src='a.xml'/>"), "a.xml includes itself");
    assert_contains(faults_of("<template name='t'><group><use template='t'/></group></template>"),
                    "\"t\" contains itself");
}

DEFINE_TEST(tiled_objects_become_copies_with_their_properties)
{
    write_wall_map("....",
                   "<object id='1' name='big' type='brick' x='5' y='6' width='30' height='20'>"
                   "<properties><property name='hits' type='int' value='4'/>"
                   "<property name='vx' type='float' value='60'/></properties></object>"
                   "<object id='2' name='small' type='brick' x='50' y='50'><point/></object>");
    play(BRICK "<map src='map.tmx'/>");
    ticks(10);
    assert_at("big", 15, 6);
    assert_value("big.width", 30);
    assert_value("big.hits", 4);
    assert_at("small", 45, 45);
    assert_value("small.hits", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(use_overrides_the_template_and_lays_out_a_block),
        PLAY_TEST(an_id_in_a_template_means_the_node_of_that_copy_even_once_it_is_gone),
        PLAY_TEST(the_id_of_a_templates_own_node_means_that_copy),
        PLAY_TEST(an_include_shares_its_templates_actions_and_variables),
        PLAY_TEST(includes_and_templates_cannot_contain_themselves),
        PLAY_TEST(tiled_objects_become_copies_with_their_properties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

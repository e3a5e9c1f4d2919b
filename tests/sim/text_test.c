/* Texts as values, and texts on the screen. */
#include "support/game.h"

#include "support/program.h"

#define SIGN                                                                                       \
    "<object id='7' name='sign' type='talker' x='40' width='16' height='16'><properties>"          \
    "<property name='says' value='Hi there | Mind the gap '/><property name='act' value='warp "    \
    "cave.tmx,4, 7'/>"                                                                             \
    "<property name='name' value='Ada'/><property name='next' type='object' value='7'/>"           \
    "<property name='odd one' type='int' value='3'/></properties></object>"

static const char *text_of(const char *variable)
{
    return node_find_variable(game_scene()->root, name_intern(variable))->value.text;
}

DEFINE_TEST(formulas_read_and_cut_texts)
{
    static const char *const cases[][2] = {
        {"{sign.name}/{sign.class}/{property(sign, 'name')}", "sign/talker/Ada"},
        {"{part(sign.says, 2, '|')}.{part(sign.says, 3, '|')}.", "Mind the gap.."},
        {"{part(sign.act, 2)} {part(sign.act, 4) * 16} {part(sign.act, 0)}", "cave.tmx 112 "},
        {"{sign.'odd one' + 1} {things.says}{{}}", "4 {}"},
        {"{length('é!')} {contains(sign.act, 'cave')} {contains('a', 'b')}", "2 1 0"},
        {"{if(sign.says, 'yes', 'no')} {if(things.says, 'yes', 'no')} {not ''}", "yes no 1"},
        {"{'a' = 'a'}{'a' = 'A'}{'2' = 2}{'a' = 0}{'' = 0}{'a' != 'b'}", "101011"},
        {"{map()}", "map.tmx"},
    };
    write_wall_map("#", SIGN);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play("<map src='map.tmx'/><var name='t' text=''/><on start='true'><set var='t' "
             "text=\"%s\"/></on>",
             cases[i][0]);
        assert_string_equal(text_of("t"), cases[i][1]);
    }
}

DEFINE_TEST(a_property_fills_a_text_variable_and_a_change_of_text_is_seen)
{
    write_wall_map("#", SIGN);
    play("<map src='map.tmx'/><var name='t' text='a'/><template name='talker'><object><var "
         "name='says' text=''/></object></template>"
         "<on key='A'><set var='t' value='talker.says'/><set var='talker.says' "
         "text='Bye'/></on><on change='t'>" COUNT "</on>");
    for (int i = 0; i < 3; i++) {
        tap("A");
        ticks(1);
        assert_string_equal(text_of("t"), i == 0 ? "Hi there | Mind the gap " : "Bye");
    }
    assert_value("n", 2);
}

DEFINE_TEST(a_text_names_a_place_and_an_animation)
{
    write_wall_map("#", SIGN);
    play("<map src='map.tmx'/><var name='t' text='b'/><sprite id='s' src='tiles.png' "
         "frame-width='16'>"
         "<animation name='go-a' frames='0'/><animation name='go-b' frames='1'/>"
         "<on start='true'><animate name='go-{t}'/><place at='{sign.next}'/></on></sprite>");
    assert_string_equal(node("s")->sprite.name, "go-b");
    assert_at("s", 40, 0);
}

DEFINE_TEST(wrong_uses_of_properties_are_explained)
{
    write_wall_map("#", SIGN);
    assert_contains(faults_of("<map src='map.tmx'/><text>{sign.sasy}</text>"),
                    "did you mean \"says\"?");
    assert_contains(faults_of("<map src='map.tmx'/><text>{says}</text>"),
                    "did you mean \"self.says\"?");
    assert_contains(
        faults_of("<map src='map.tmx'/><on key='A'><set var='sign.says' value='1'/></on>"),
        "only if a template has a <var>");
}

DEFINE_TEST(a_text_that_doubles_without_end_stops_play)
{
    play("<var name='t' text='x'/><on every='0'><set var='t' text='{t}{t}'/></on>");
    ticks(30);
    assert_contains(halt_message(), "past the limit of 65536 bytes");
}

DEFINE_TEST(a_save_keeps_a_played_text_unless_it_was_edited)
{
#define TWO(second)                                                                                \
    "<var name='t' text='a'/><var name='u' text='" second                                          \
    "'/><on key='A'><set var='t' text='c'/><set var='u' text='c'/></on>"
    play(TWO("a"));
    tap("A");
    ticks(1);
    reload(TWO("b"));
    assert_string_equal(text_of("t"), "c");
    assert_string_equal(text_of("u"), "b");
}

DEFINE_TEST(letters_appear_one_by_one_and_again_after_a_change)
{
    play("<text id='t' reveal='30'>e\u0301b{m}</text><on key='A'><add var='m' value='1'/></on><on "
         "when='not t.typing'>" COUNT "</on>");
    ticks(6);
    assert_value("n", 0);
    ticks(1);
    assert_value("n", 1);
    ticks(5);
    assert_true(sim_is_still(game_sim()));
    tap("A");
    ticks(8);
    assert_value("n", 2);
}

DEFINE_TEST(hidden_letters_are_not_drawn_and_an_outline_is)
{
    write_text("s.xml", "<scene width='200' height='50'><text x='4' size='40' bold='true' "
                        "fill='#dc1e1e' outline='#283ce6' reveal='6'>I I I</text></scene>");
    int letters[3];
    for (int i = 0; i < 3; i++) {
        g_autoptr(Image) picture = played("s.xml", (int[]){5, 15, 60}[i]);
        letters[i] = count_pixels(picture, RED);
        assert_int_equal(count_pixels(picture, BLUE) > 50, i > 0);
    }
    assert_int_equal(letters[0], 0);
    assert_near(letters[2], 3 * letters[1], letters[1] / 2.0);
}

DEFINE_TEST(a_text_is_typing_as_soon_as_it_changes_and_can_be_finished)
{
    play("<var name='say' text=''/><text id='words' reveal='6' visible='say'>{say}</text>"
         "<on key='A'><set var='say' text='Hello'/><set var='n' value='words.typing'/></on>"
         "<on key='B'><set var='words.typing' value='false'/></on>"
         "<on key='C'><set node='words' var='typing' value='true'/></on>"
         "<on while='true'><set var='m' value='words.typing'/></on>");
    tap("A");
    ticks(15);
    assert_value("n", 1);
    assert_value("m", 1);
    tap("B");
    ticks(1);
    assert_value("m", 0);
    assert_near(node("words")->state.letters_shown, 5, 0);
    tap("C");
    ticks(1);
    assert_value("m", 1);
}

DEFINE_TEST(a_text_may_ask_whether_it_is_typing_itself)
{
    play("<text id='words' reveal='1'>Hello {words.typing}</text>");
    ticks(3);
    assert_string_equal(text_block_content(node("words")->text.block), "Hello 1");
}

DEFINE_TEST(a_text_takes_its_style_from_the_groups_round_it)
{
    play("<group size='30' bold='true' outline='#f00'><group size='20'><text id='a'>a</text>"
         "<text id='b' size='9' bold='false'>b</text><use template='c'/></group></group>"
         "<text id='d'>d</text><template name='c'><text>c</text></template>");
    assert_near(node("a")->text.style->size, 20, 0);
    assert_true(node("a")->text.style->bold);
    assert_int_equal(node("a")->text.style->outline.red, 255);
    assert_near(node("b")->text.style->size, 9, 0);
    assert_false(node("b")->text.style->bold);
    assert_near(node("c")->text.style->size, 16, 0);
    assert_near(node("d")->text.style->size, 16, 0);
}

DEFINE_TEST(a_list_or_a_pattern_reads_several_properties_at_once)
{
    write_wall_map(".",
                   "<object id='1' name='box'><properties><property name='loot.0' value='Bow'/>"
                   "<property name='loot.1' value='Gold'/><property name='act1' value='say hi'/>"
                   "<property name='act20' value='warp a.tmx'/></properties></object>");
    play("<map src='map.tmx'/><var name='out' text=''/><on start='true'><set var='out' "
         "text=\"{box.loot}/"
         "{property(box, 'act*')}/{property(box, 'act*=warp *')}/{property(box, 'act*=fly "
         "*')}\"/></on>");
    assert_string_equal(text_of("out"), "Bow, Gold/say hi, warp a.tmx/warp a.tmx/");
    assert_contains(faults_of("<map src='map.tmx'/><text>{property(box, 'akt*')}</text>"),
                    "\"akt*\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(formulas_read_and_cut_texts),
        PLAY_TEST(a_property_fills_a_text_variable_and_a_change_of_text_is_seen),
        PLAY_TEST(a_text_names_a_place_and_an_animation),
        PLAY_TEST(wrong_uses_of_properties_are_explained),
        PLAY_TEST(a_text_that_doubles_without_end_stops_play),
        PLAY_TEST(a_save_keeps_a_played_text_unless_it_was_edited),
        PLAY_TEST(letters_appear_one_by_one_and_again_after_a_change),
        PLAY_TEST(hidden_letters_are_not_drawn_and_an_outline_is),
        PLAY_TEST(a_text_is_typing_as_soon_as_it_changes_and_can_be_finished),
        PLAY_TEST(a_text_may_ask_whether_it_is_typing_itself),
        PLAY_TEST(a_text_takes_its_style_from_the_groups_round_it),
        PLAY_TEST(a_list_or_a_pattern_reads_several_properties_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

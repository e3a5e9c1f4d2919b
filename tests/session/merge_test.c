#include "support/game.h"

DEFINE_TEST(a_changed_field_wins_and_the_others_keep_their_played_values)
{
#define MOVER "<rect id='a' y='%d' " TEN "><move vx='%d'/></rect>"
    play(MOVER, 0, 60);
    ticks(10);
    reload(MOVER, 50, 120);
    assert_at("a", 10, 50);
    ticks(10);
    assert_at("a", 30, 50);
}

DEFINE_TEST(a_changed_variable_wins_and_start_does_not_fire_again)
{
#define LIVES                                                                                      \
    "<var name='lives' value='%d'/><on start='true'>" COUNT "<add var='lives' value='-1'/></on>"
    play(LIVES, 3);
    reload(LIVES, 3);
    assert_value("lives", 2);
    reload(LIVES, 9);
    assert_value("lives", 9);
    assert_value("n", 1);
}

DEFINE_TEST(what_was_removed_stays_removed_and_what_is_new_appears)
{
#define BRICKS                                                                                     \
    "<template name='t'><rect " TEN                                                                \
    "/></template><use template='t' columns='%d'/><on click='t'><remove/></on>"
    play(BRICKS, 2);
    click(5, 5);
    ticks(1);
    reload(BRICKS, 3);
    reload(BRICKS, 4);
    assert_int_equal(count_of("t"), 3);
    assert_at("t", 10, 0);
}

DEFINE_TEST(spawned_nodes_are_made_again_from_the_new_template)
{
#define SHOTS                                                                                      \
    "<template name='t'><%s width='%d' height='4'><var name='hp'/><move vx='60'/></%s></template>" \
    "<on key='A'><spawn template='t' y='7'/><add var='t.hp' value='1'/></on>"
    play(SHOTS, "rect", 4, "rect");
    tap("A");
    ticks(10);
    tap("A");
    ticks(5);
    reload(SHOTS, "ellipse id='new'", 8, "ellipse");
    assert_int_equal(count_of("t"), 2);
    assert_int_equal(node("t")->kind, NODE_ELLIPSE);
    assert_at("t", 15, 7);
    assert_value("t.width", 8);
    assert_value("t.hp", 2);
    reload("<group/>");
    assert_int_equal(count_of("t"), 0);
}

DEFINE_TEST(a_node_with_an_id_stays_itself_wherever_it_moves_in_the_file)
{
    play(MOVER "<rect " TEN "/>", 0, 60);
    ticks(10);
    reload("<rect " TEN "/><group>" MOVER "</group>", 0, 60);
    assert_at("a", 10, 0);
}

DEFINE_TEST(saving_the_same_file_at_every_tick_changes_nothing)
{
    static const char scene[] =
        "<template name='part'><rect " TEN "><on start='true'>" COUNT "</on></rect></template>"
        "<rect id='a' " TEN
        "><step every='50ms' direction='right'/><trail template='part' length='3'/></rect>"
        "<rect id='b' x='30' width='90' height='10'><lifetime time='900ms'/></rect>"
        "<rect id='c' " TEN "><patrol path='0,20' speed='70'/><tween field='z' by='9' time='2s'/>"
        "<tween field='width' by='9' time='100ms'/></rect>"
        "<automaton id='life' columns='20' rows='20' random='0.4'/>"
        "<on touch='a' with='b'>" COUNT "<tween node='c' field='height' to='99' time='2s'/></on>"
        "<on every='70ms' cooldown='200ms'><wait time='150ms'/><add var='m' value='random(1, "
        "99)'/></on>"
        "<on when='n > 3'>" COUNT "</on><on after='200ms'>" COUNT "</on>"
        "<on every='0'><add var='m' value='life.population + count(b) + count(part)'/></on>";
    static const char *const paths[] = {"n",   "m",   "a.x",     "part.x",
                                        "c.y", "c.z", "c.width", "c.height"};
    double wanted[G_N_ELEMENTS(paths)];
    play("%s", scene);
    ticks(70);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        wanted[i] = value(paths[i]);
    play("%s", scene);
    for (int i = 0; i < 70; i++) {
        reload("%s", scene);
        ticks(1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        assert_near(value(paths[i]), wanted[i], 0);
}

DEFINE_TEST(a_waiting_rule_goes_on_with_its_new_actions)
{
#define WAITS "<on start='true'><wait time='100ms'/><set var='n' value='%d'/></on>"
    play(WAITS, 1);
    ticks(5);
    reload(WAITS, 2);
    ticks(1);
    assert_value("n", 2);
}

DEFINE_TEST(an_automaton_keeps_its_cells_until_its_pattern_changes)
{
#define GRID "<automaton id='a' columns='9' rows='9' rule='%s'>%s</automaton>"
    play(GRID, "B1/S", "o!");
    ticks(6);
    reload(GRID, "B3/S23", "o!");
    assert_int_equal(cells_population(node("a")->cells), 8);
    reload(GRID, "B3/S23", "2o!");
    assert_int_equal(cells_population(node("a")->cells), 2);
}

DEFINE_TEST(tiled_objects_are_known_by_the_editors_id)
{
#define OBJECT(id, name, x)                                                                        \
    "<object id='" #id "' name='" name "' type='t' x='" #x "' y='0' " TEN "/>"
#define LEVEL                                                                                      \
    "<template name='t'><rect " TEN                                                                \
    "><move vy='60'/><on click='self'><remove/></on></rect></template><map src='map.tmx'/>"
    write_wall_map("....", OBJECT(1, "gone", 0) OBJECT(2, "old", 20));
    play(LEVEL);
    click(5, 5);
    ticks(10);
    write_wall_map("....", OBJECT(3, "old", 90) OBJECT(2, "renamed", 40) OBJECT(1, "back", 0));
    reload(LEVEL);
    assert_int_equal(count_of("t"), 2);
    assert_at("renamed", 40, 10);
    assert_at("old", 90, 0);
}

#define COIN(attributes) "<use template='coin' " attributes "/>"
#define COINS(list)                                                                                \
    "<template name='coin'><rect " TEN "/></template>" list "<rect id='p' x='18' " TEN             \
    "/><on touch='p' with='coin'><remove node='other'/></on>"

DEFINE_TEST(an_eaten_coin_stays_eaten_whatever_is_edited_round_it)
{
    static const struct {
        const char *scene;
        int left;
    } edits[] = {
        {COINS(COIN("x='150'") COIN("x='20'") COIN("x='60'")), 2},
        {COINS(COIN("x='60'") COIN("x='20'")), 1},
        {COINS(COIN("x='150'") COIN("x='20' opacity='0.5'") COIN("x='60'")), 2},
        {COINS(COIN("x='21'") COIN("x='60'")), 1},
        {COINS(COIN("x='60'") COIN("x='90'")), 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        play(COINS(COIN("x='20'") COIN("x='60'")));
        ticks(1);
        for (int save = 0; save < 2; save++) {
            reload("%s", edits[i].scene);
            assert_int_equal(count_of("coin"), edits[i].left);
            for (int coin = 0; coin < edits[i].left; coin++)
                assert_true(nth_node("coin", coin)->now.x >= 60);
        }
    }
}

DEFINE_TEST(a_rule_put_above_others_takes_none_of_their_state)
{
    play("<on after='100ms'>" COUNT
         "</on><on start='true'><wait time='1s'/><add var='m' value='1'/></on>");
    ticks(30);
    reload("<on after='200ms'><add var='n' value='10'/></on><on after='100ms'><add var='n' "
           "value='2'/></on>"
           "<on start='true'><add var='m' value='10'/></on><on start='true'><wait time='1s'/><add "
           "var='m' value='1'/></on>");
    ticks(90);
    assert_value("n", 11);
    assert_value("m", 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_changed_field_wins_and_the_others_keep_their_played_values),
        PLAY_TEST(a_changed_variable_wins_and_start_does_not_fire_again),
        PLAY_TEST(what_was_removed_stays_removed_and_what_is_new_appears),
        PLAY_TEST(spawned_nodes_are_made_again_from_the_new_template),
        PLAY_TEST(a_node_with_an_id_stays_itself_wherever_it_moves_in_the_file),
        PLAY_TEST(saving_the_same_file_at_every_tick_changes_nothing),
        PLAY_TEST(a_waiting_rule_goes_on_with_its_new_actions),
        PLAY_TEST(an_automaton_keeps_its_cells_until_its_pattern_changes),
        PLAY_TEST(tiled_objects_are_known_by_the_editors_id),
        PLAY_TEST(an_eaten_coin_stays_eaten_whatever_is_edited_round_it),
        PLAY_TEST(a_rule_put_above_others_takes_none_of_their_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

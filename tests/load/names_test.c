/* The ways of naming things in a map, and the templates, tags and shapes that use them. */
#include "support/game.h"

#include "support/program.h"

#define MAP "<map src='map.tmx'/>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define OBJECT(attributes, properties)                                                             \
    "<object " attributes " width='16' height='16'><properties>" properties "</properties></"      \
    "object>"

static const char THINGS[] = OBJECT("id='1' name='to town' x='0'",
                                    PROPERTY("kind", "string", "big door")
                                        PROPERTY("locked", "bool", "true"))
    OBJECT("id='2' name='gate' x='20'",
           PROPERTY("kind", "string", "door") PROPERTY("locked", "bool", "false")
               PROPERTY("cost", "float", "2.50"))
        OBJECT("id='3' name='gem' x='40'",
               PROPERTY("kind", "string", "")) "<object id='4' name='trap' gid='3' x='60' y='16'/>";

/* The ids of the nodes that a rule's "node" stands for. */
static const char *picked(const char *names)
{
    write_wall_map("#^", THINGS);
    play(MAP "<on start='true'><set node=\"%s\" opacity='0.5'/></on>", names);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (const char *const *id =
             (const char *[]){"ground", "things", "to town", "gate", "gem", "trap", NULL};
         *id; id++)
        if (node(*id)->now.opacity == 0.5)
            g_string_append_printf(ids, "%s%s", ids->len ? "," : "", *id);
    return g_intern_string(ids->str);
}

DEFINE_TEST(each_kind_of_name_picks_its_things)
{
    static const char *const cases[][2] = {
        {"'to town'", "to town"},
        {"to town", "to town"},
        {"gem to town gate", "to town,gate,gem"},
        {"to town, gem", "to town,gem"},
        {"locked", "to town"},
        {"locked=false", "gate"},
        {"kind=door", "gate"},
        {"kind='big door'", "to town"},
        {"kind=*door", "to town,gate"},
        {"kind=*", "to town,gate"},
        {"kind=''", "gem"},
        {"cost=2.5", "gate"},
        {"cost=3", ""},
        {"t:2", "trap"},
        {"t:0-1", ""},
        {"t:*", "trap"},
        {"g*", "ground,gate,gem"},
        {"things but not kind=* spikes", "gem"},
        {"things but not to town", "gate,gem,trap"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (strcmp(picked(cases[i][0]), cases[i][1]) != 0)
            fail_msg("%s picks \"%s\"", cases[i][0], picked(cases[i][0]));
}

DEFINE_TEST(words_that_are_each_a_name_stay_apart)
{
    write_wall_map("#", THINGS);
    play(MAP "<group id='to'/><group id='town'/><on start='true'><remove node='to town'/></on>");
    assert_int_equal(count_of("to") + count_of("town"), 0);
    assert_int_equal(count_of("to town"), 1);
}

DEFINE_TEST(formulas_take_the_same_names)
{
    write_wall_map("#^", THINGS);
    play(MAP "<on start='true'><set var='n' value=\"count(things but not gem) * 10 + count('to "
             "town')\"/>"
             "<set var='m' value=\"'to town'.width + is(gate, kind=door gem) + is(gem, "
             "locked)\"/></on>");
    assert_value("n", 31);
    assert_value("m", 17);
}

DEFINE_TEST(a_misspelling_is_caught_in_each_kind)
{
    static const char *const cases[][2] = {
        {"to twon", "no node, template or tag \"to twon\"; did you mean \"to town\"?\n"},
        {"loked", "did you mean \"locked\"?"},
        {"knid=door", "no property \"knid\"; did you mean \"kind\"?"},
        {"kind=dor", "no object, layer or tile with \"kind=dor\""},
        {"tt:1", "no tileset or IntGrid layer \"tt\""},
        {"x*", "no node, template or tag \"x*\""},
        {"things but not gme", "did you mean \"gem\"?"},
        {"things but not", "expected a name at the end"},
        {"but not gem", "with names on both sides"},
        {"gem but not self", "cannot be mixed"},
        {"'to town", "a quote is not closed"},
        {"kind = door", "expected a property before the ="},
    };
    write_wall_map("#^", THINGS);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *faults =
            faults_of(MAP "<on start='true'><remove node=\"%s\"/></on>", cases[i][0]);
        assert_contains(faults, cases[i][1]);
        assert_ptr_equal(strchr(faults, '\n'), faults + strlen(faults) - 1);
    }
}

/* Where a box that moves right along the row is stopped. */
static double stop_for(const char *declarations, const char *names)
{
    write_wall_map(".^.#", "");
    play(MAP "%s<rect id='a' " TEN "><move vx='600'/><block by='%s'/></rect>", declarations, names);
    ticks(10);
    return value("a.x");
}

DEFINE_TEST(tiles_collide_by_range_property_tag_and_exception)
{
    assert_near(stop_for("", "t:2"), 6, 1e-6);
    assert_near(stop_for("", "solid=true"), 38, 1e-6);
    assert_near(stop_for("", "ground but not spikes"), 38, 1e-6);
    assert_near(stop_for("<tag name='solid' of='t:2'/>", "solid"), 6, 1e-6);
    assert_near(stop_for("<tag name='bad' of='t:2'/>", "ground but not bad solid"), 100, 1e-6);
    assert_near(stop_for("<tag name='later'/>", "later"), 100, 1e-6);
}

DEFINE_TEST(a_template_takes_objects_by_name_and_by_for)
{
    write_wall_map("#", THINGS);
    play(MAP "<template name='gem'><rect " TEN
             "/></template><template name='door' for='kind=*door but not to town'><ellipse " TEN
             "/></template>");
    assert_int_equal(node("gem")->kind, NODE_RECT);
    assert_int_equal(node("gate")->kind, NODE_ELLIPSE);
    assert_int_equal(node("to town")->kind, NODE_SHAPE);
}

DEFINE_TEST(an_object_at_which_its_namesake_is_spawned_stays_a_place)
{
    write_wall_map("#", THINGS);
    play(MAP "<template name='gem'><rect " TEN
             "/></template><on start='true'><spawn template='gem' at='gem'/></on>");
    assert_int_equal(node("gem")->kind, NODE_SHAPE);
    assert_int_equal(count_of("gem"), 2);
}

DEFINE_TEST(painted_tiles_become_copies_that_a_save_does_not_bring_back)
{
    static const char scene[] =
        MAP "<template name='coin' for='spikes'><object><on touch='a'><remove/>" COUNT
            "</on></object></template>"
            "<rect id='a' x='50' " TEN "/>";
    write_wall_map("#^.^", "");
    play(scene);
    assert_int_equal(tile_grid_get(node("ground")->tile_layer.grid, 1, 0), 0);
    assert_int_equal(node("coin")->kind, NODE_TILE_OBJECT);
    ticks(1);
    write_wall_map("^^.^", "");
    reload(scene);
    ticks(1);
    assert_int_equal(count_of("coin"), 2);
    assert_near(nth_node("coin", 1)->now.x, 16, 0);
    assert_value("n", 1);
}

DEFINE_TEST(only_a_property_that_looks_misspelt_and_is_never_read_gets_a_warning)
{
    write_wall_map("#", OBJECT("id='1' type='foe'",
                               PROPERTY("sped", "int", "2") PROPERTY("loot", "int", "1")));
#define FOE MAP "<template name='foe'><rect " TEN "><var name='speed'/></rect></template>"
    assert_contains(faults_of(FOE), "no variable or field \"sped\"; did you mean \"speed\"?");
    assert_string_equal(faults_of(FOE "<text>{foe.sped}</text>"), "");
}

DEFINE_TEST(a_shape_makes_a_slope_of_a_plain_tile)
{
    write_wall_map(".... .^## ####", "");
    play(MAP "<shape of='t:2' slope='0 1'/><rect id='a' y='22' " TEN
             "><platformer speed='60'/></rect>");
    press("Right");
    ticks(14);
    assert_at("a", 14, 14);
    ticks(20);
    assert_at("a", 34, 6);
}

DEFINE_TEST(a_one_way_shape_is_jumped_through_stood_on_and_dropped_through)
{
    write_wall_map(". ^ . #", "");
    play(MAP "<shape of='spikes' one-way='true'/><rect id='a' y='38' " TEN
             "><platformer speed='60' jump-height='40'/></rect>");
    ticks(1);
    press("Space");
    ticks(60);
    assert_at("a", 0, 6);
    press("Down");
    ticks(30);
    assert_at("a", 0, 38);
}

static void write_shared_rules(const char *name)
{
    write_text("rules.xml",
               "<part><rect id='hero' width='8' height='8'/>\n<on touch='hero' "
               "with='%s'><restart/></on></part>",
               name);
    write_text("one.xml", "<scene version='1' width='9' height='9'><rect tags='spikes' x='50' "
                          "width='8' height='8'/><include src='rules.xml'/></scene>");
    write_text("two.xml",
               "<scene version='1' width='9' height='9'>\n\n<include src='rules.xml'/></scene>");
}

DEFINE_TEST(shared_rules_may_name_what_only_another_level_has)
{
    write_shared_rules("spikes");
    assert_faults("two.xml", 0, "");
    g_autoptr(Outcome) played =
        run_diorama("play two.xml --headless --ticks 1 --expect 'count(hero) = 1'");
    assert_string_equal(played->err, "");
    assert_int_equal(played->status, 0);

    write_shared_rules("spieks");
    assert_faults("two.xml", 1,
                  "rules.xml:2:18: error: the scene has no node, template or tag \"spieks\"; did "
                  "you mean \"spikes\"? (included by two.xml:3)");
    assert_faults(".", 1, "*rules.xml:2:18: error: *\"spieks\"*");
}

DEFINE_TEST(a_scenes_own_rules_get_no_such_allowance)
{
    write_shared_rules("spikes");
    write_text("two.xml", "<scene version='1' width='9' height='9'><include src='rules.xml'/>\n<on "
                          "key='A'><remove node='spikes'/></on></scene>");
    assert_faults("two.xml", 1,
                  "two.xml:2:21: error: the scene has no node, template or tag \"spikes\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(each_kind_of_name_picks_its_things),
        PLAY_TEST(words_that_are_each_a_name_stay_apart),
        PLAY_TEST(formulas_take_the_same_names),
        PLAY_TEST(a_misspelling_is_caught_in_each_kind),
        PLAY_TEST(tiles_collide_by_range_property_tag_and_exception),
        PLAY_TEST(a_template_takes_objects_by_name_and_by_for),
        PLAY_TEST(an_object_at_which_its_namesake_is_spawned_stays_a_place),
        PLAY_TEST(painted_tiles_become_copies_that_a_save_does_not_bring_back),
        PLAY_TEST(only_a_property_that_looks_misspelt_and_is_never_read_gets_a_warning),
        PLAY_TEST(a_shape_makes_a_slope_of_a_plain_tile),
        PLAY_TEST(a_one_way_shape_is_jumped_through_stood_on_and_dropped_through),
        PLAY_TEST(shared_rules_may_name_what_only_another_level_has),
        PLAY_TEST(a_scenes_own_rules_get_no_such_allowance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Doors that arrive inside a wall, and maps that lack their project's layer of walls. */
#include "support/floors.h"
#include "support/rooms.h"

#define FAULTS(path) "diorama check " path " 2>/dev/null | grep -v '^ ' | sed 's|^\\./||' || :"
#define BLOCK "..###... ..###... ..###..."
#define TO_CELL(column) THING("", 0, PROPERTY("go", "b.tmx " #column " 1"))
#define BACK THING("", 112, PROPERTY("go", "a.tmx 1 1"))
#define IN_WALL                                                                                    \
    "a.tmx:2:1: warning: this door arrives at *, which is inside a wall of b.tmx "                 \
    "[arrival-in-wall]"

static void write_walled(const char *path, const char *layers, const char *objects)
{
    g_autofree char *contents = g_strdup_printf("%s<objectgroup>%s</objectgroup>", layers, objects);
    write_map_as(path, NULL, contents);
}

DEFINE_TEST(a_door_to_a_cell_in_a_wall_is_reported_from_a_folder_or_alone)
{
    write_walled("b.tmx", layer("name='Collision'", BLOCK), BACK);
    write_room("a.tmx", TO_CELL(2));
    assert_prints(FAULTS("."), "a.tmx:2:1: warning: this door arrives at the cell 2, 1, which is "
                               "inside a wall of b.tmx [arrival-in-wall]");
    assert_prints(FAULTS("a.tmx"), IN_WALL);
    write_room("a.tmx", TO_CELL(1));
    assert_prints(FAULTS("."), "");
    assert_prints(FAULTS("a.tmx"), "");
}

DEFINE_TEST(only_what_would_block_the_walker_counts)
{
    static const char *const free_cells[] = {"######## ##b##### ########",
                                             "........ ..|..... ........"};
    write_room("a.tmx", TO_CELL(2));
    for (size_t i = 0; i < G_N_ELEMENTS(free_cells); i++) {
        write_walled("b.tmx", layer("name='Collision'", free_cells[i]), BACK);
        assert_prints(FAULTS("."), "");
    }
    write_walled("b.tmx", layer("name='Collision'", EMPTY_ROOM), BACK THING("type='wall'", 32, ""));
    assert_prints(FAULTS("."), IN_WALL);
}

DEFINE_TEST(the_settings_say_what_the_walls_are)
{
    write_walled("a.tmx", layer("name='Hedge'", "........ ##...... ........"), TO_CELL(6));
    write_walled("b.tmx", layer("name='Hedge'", "........ ##....#. ........"), BACK);
    write_settings("<walk mode='top-down'/>");
    assert_prints(FAULTS("."), "");
    write_settings("<walls of='Hedge'/>");
    assert_prints(FAULTS("."), IN_WALL "\nb.tmx:2:1: warning: *a.tmx [arrival-in-wall]");
    write_settings("<floor of='Hedge'/>");
    assert_prints(FAULTS("."), "");
    write_walled("a.tmx", layer("name='Hedge'", "........ ##...... ........"), TO_CELL(4));
    assert_prints(FAULTS("."), IN_WALL);
}

DEFINE_TEST(an_object_or_a_point_may_be_in_a_wall_but_a_door_may_be_drawn_in_one)
{
    write_settings(
        "<door property='to' at='{self.at}' x='{self.px}' y='{self.py}' unit='pixels'/>");
    write_room("a.tmx", THING("", 0,
                              PROPERTY("to", "b") PROPERTY("at", "in") PROPERTY("px", "")
                                  PROPERTY("py", "")));
    write_walled("b.tmx", layer("name='Collision'", BLOCK),
                 THING("name='in'", 32, "") THING("", 112, PROPERTY("to", "a")));
    assert_prints(FAULTS("."), IN_WALL);
    write_walled("b.tmx", layer("name='Collision'", BLOCK),
                 THING("name='in'", 32, PROPERTY("to", "a")));
    assert_prints(FAULTS("."), "");
    write_room("a.tmx", THING("", 0,
                              PROPERTY("to", "b") PROPERTY("at", "") PROPERTY("px", "70")
                                  PROPERTY("py", "24")));
    assert_prints(FAULTS("."), IN_WALL);
    write_room("a.tmx", THING("", 0,
                              PROPERTY("to", "b") PROPERTY("at", "") PROPERTY("px", "79")
                                  PROPERTY("py", "24")));
    assert_prints(FAULTS("."), "");
}

/* b.tmx gets a sketch only when its folder is checked, which must make no difference. */
static void assert_arrival(const char *walls, const char *objects, const char *faults)
{
    write_settings("<door property='to' at='{self.at}'/>");
    write_room("a.tmx", THING("name='out'", 0, PROPERTY("to", "b") PROPERTY("at", "in")));
    write_walled("b.tmx", layer("name='Collision'", walls), objects);
    assert_prints(FAULTS("."), faults);
    assert_prints(FAULTS("a.tmx"), faults);
}

#define WAY_OUT(x) THING("name='in'", x, PROPERTY("to", "a") PROPERTY("at", "out"))

DEFINE_TEST(what_lies_past_the_edge_is_free_unless_a_wall_sticks_out)
{
    static const char walls[] = "##...... ##...... ##......";
    assert_arrival(walls, WAY_OUT(0), "");
    assert_arrival(walls, WAY_OUT(0) "<object type='wall' x='-16' width='16' height='48'/>",
                   IN_WALL);
}

DEFINE_TEST(a_place_that_barely_sticks_out_of_a_wall_is_in_it)
{
    assert_arrival(
        BLOCK, THING("name='in'", 30, "") THING("", 112, PROPERTY("to", "a") PROPERTY("at", "out")),
        IN_WALL);
}

DEFINE_TEST(walls_that_are_in_doubt_give_no_warning)
{
    write_room("a.tmx", TO_CELL(3));
    g_autofree char *swapped =
        g_strconcat(layer("name='Walkable'", BLOCK), layer("name='Walkable1'", EMPTY_ROOM), NULL);
    write_walled("b.tmx", swapped, BACK);
    write_settings("<walls of='Collision, Walkable'/>");
    assert_prints(FAULTS(". --ignore missing-walls"), "");
    write_walled("b.tmx", layer("name='Walkable'", BLOCK), BACK);
    assert_prints(FAULTS(". --ignore missing-walls"), IN_WALL);

    write_settings("");
    write_room("c.tmx", "");
    write_walled("b.tmx", layer("name='Wall'", BLOCK), BACK);
    assert_prints(FAULTS(". --ignore missing-walls"), "");
    write_walled("a.tmx", layer("name='Wall'", EMPTY_ROOM), TO_CELL(3));
    assert_prints(FAULTS("."), IN_WALL);
}

DEFINE_TEST(an_ldtk_door_meets_only_the_walls_of_its_own_level)
{
    write_floors_with(STAIRS, "0,0,0,0,1,1", "0,0,0,0,0,0");
    assert_prints(FAULTS("."), "");
    write_floors_with(STAIRS, "0,0,0,0,0,0", "0,0,0,0,0,1");
    assert_prints(
        FAULTS("."),
        "p.ldtk:*: warning: this door arrives at \"top\", which is inside a wall of Upper*");
}

DEFINE_TEST(an_ldtk_level_is_judged_wherever_it_lies_in_its_world)
{
#define MOVED "sed -i 's/\"worldX\":0,/\"worldX\":-32,/2' p.ldtk && "
    write_floors_with(STAIRS, "0,0,0,0,0,0", "0,0,0,0,0,1");
    assert_prints(MOVED FAULTS("."), "p.ldtk:*: warning: * inside a wall of Upper*");
    write_floors_with(STAIRS, "0,0,0,0,0,0", "0,0,0,1,0,0");
    assert_prints(MOVED FAULTS("."), "");
}

#define LACKS                                                                                      \
    "b.tmx:1:*: warning: this map has no layer \"Collision\", which holds the walls of the "       \
    "project's other maps"

DEFINE_TEST(a_misspelt_layer_of_walls_is_reported)
{
    write_room("a.tmx", "");
    write_walled("b.tmx", layer("name='Colision'", BLOCK), THING("type='wall'", 0, ""));
    assert_prints(FAULTS("."), LACKS "; is \"Colision\" a misspelling of it? [missing-walls]");
    assert_prints(FAULTS("b.tmx"), LACKS "*");
    write_walled("b.tmx", layer("name='collision'", BLOCK), "");
    assert_prints(FAULTS("."), "");
    write_settings("<walls of='Collision'/>");
    assert_prints(FAULTS("."), LACKS "; is \"collision\" a misspelling of it?*");
    write_settings("<walls of='Collision, collision'/>");
    assert_prints(FAULTS("."), "");
}

DEFINE_TEST(a_map_without_any_walls_is_reported_if_it_is_like_the_others)
{
    write_rooms(3, "");
    write_walled("b.tmx", layer("name='Art'", BLOCK), "");
    assert_prints(FAULTS("."), LACKS " [missing-walls]");
    assert_prints(FAULTS("b.tmx"), LACKS " [missing-walls]");
    write_settings("<levels path='b.tmx'><walls/></levels>");
    assert_prints(FAULTS("."), "");
    write_settings("");
    write_walled("b.tmx", layer("name='Art'", "..P..... ........ ........"), "");
    assert_prints(FAULTS("."), "");
    write_text(
        "b.tmx",
        "<map orientation='orthogonal' width='8' height='3' tilewidth='16' tileheight='16'/>");
    assert_prints(FAULTS("."), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_door_to_a_cell_in_a_wall_is_reported_from_a_folder_or_alone),
        GAME_TEST(only_what_would_block_the_walker_counts),
        GAME_TEST(the_settings_say_what_the_walls_are),
        GAME_TEST(an_object_or_a_point_may_be_in_a_wall_but_a_door_may_be_drawn_in_one),
        GAME_TEST(what_lies_past_the_edge_is_free_unless_a_wall_sticks_out),
        GAME_TEST(a_place_that_barely_sticks_out_of_a_wall_is_in_it),
        GAME_TEST(walls_that_are_in_doubt_give_no_warning),
        GAME_TEST(an_ldtk_door_meets_only_the_walls_of_its_own_level),
        GAME_TEST(an_ldtk_level_is_judged_wherever_it_lies_in_its_world),
        GAME_TEST(a_misspelt_layer_of_walls_is_reported),
        GAME_TEST(a_map_without_any_walls_is_reported_if_it_is_like_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

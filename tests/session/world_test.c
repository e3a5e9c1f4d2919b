/* Games in the levels of an LDtk world. */
#include "support/ldtk_project.h"

#define ENTITY(name, more)                                                                         \
    "{" more "'__identifier':'" name "','defUid':1,'px':[0,0],'__pivot':[0,0],'width':2,'height':" \
    "2}"
#define ENTITIES(list)                                                                             \
    LAYER("'__identifier':'Things','__type':'Entities','entityInstances':[" list "],")
#define ART "'__tile':{'tilesetUid':1,'x':4,'y':0,'w':2,'h':2},"
#define POINTS                                                                                     \
    "'__grid':[0,1],'px':[0,2],'fieldInstances':[{'__identifier':'way','__type':'Array<Point>','_" \
    "_value':[{'cx':1,'cy':1},{'cx':1,'cy':3}]}],"

/* West has a blue hero and a mob. East is painted red, and has neither. */
static void write_world(const char *map, const char *rules)
{
    write_project("{'uid':1,'color':" HEX_GOLD ",'renderMode':'Tile','tileRenderMode':'Stretch','"
                  "tileOpacity':1,'fillOpacity':0,'lineOpacity':0}",
                  "'worldLayout':'Free'," LEVELS(
                      LEVEL("West", 4, 2,
                            "'worldX':0,'worldY':0," LAYERS(
                                ENTITIES(ENTITY("Hero", ART) "," ENTITY("Mob", POINTS)))),
                      LEVEL("East", 4, 2,
                            "'worldX':4,'worldY':0," LAYERS(
                                TILES("", TILE(0, 0, 0, ""), TILE(2, 0, 0, ""))))));
    write_text("s.xml",
               "<scene version='1' width='8' height='2'><var name='n'/><map src='p.ldtk' %s/>"
               "<template name='Hero'><object><walk speed='60'/></object></template>%s</scene>",
               map, rules);
}

#define KEY(tick, way, key) "{'tick':" #tick ",'action':'key_" way "','key':'" key "'}\n"
#define HOLD(key, from, until) KEY(from, "down", key) KEY(until, "up", key)

static void expect(const char *log, int ticks, const char *formula, const char *picture)
{
    write_json("input.jsonl", log);
    g_autoptr(Outcome) run = run_diorama("play s.xml --headless --replay input.jsonl --ticks %d "
                                         "--screenshot out.png --expect \"%s\"",
                                         ticks, formula);
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
    g_autoptr(Image) image = read_png("out.png");
    if (picture)
        assert_letters(image, 2, picture);
}

DEFINE_TEST(a_hero_is_seen_in_a_later_level_and_touches_it)
{
    write_world("", "<on touch='Hero' with='East'><add var='n' value='1'/></on>"
                    "<on touch='Hero' with='West'><add var='n' value='10'/></on>");
    const char *log = HOLD("Right", 1, 7) HOLD("Left", 10, 16);
    expect(log, 1, "level(Hero) = 'West' and level() = '' and n = 10", "bkrr");
    expect(log, 10, "level(Hero) = 'East' and n = 11", "kkrb");
    expect(log, 20, "level(Hero) = 'West' and n = 21", "bkrr");
}

DEFINE_TEST(a_hero_takes_its_look_to_a_level_that_has_no_object_for_it)
{
    write_world("level='West'",
                "<on key='G'><go level='East' x='2' y='0'/></on><on key='R'><restart/></on>");
    expect(HOLD("G", 1, 2) HOLD("G", 3, 4) HOLD("R", 5, 6), 8,
           "Hero.width = 2 and Hero.class = 'Hero' and level(Hero) = 'East'", "rbkk");
    g_autoptr(Outcome) run = run_diorama("play s.xml --headless --ticks 3 --replay input.jsonl");
    assert_contains(run->out, "\"map\":\"p.ldtk\",\"level\":\"East\"");
}

DEFINE_TEST(a_patrol_follows_the_points_of_its_entity)
{
    write_world(
        "", "<template name='Mob'><object><patrol speed='60' repeat='once'/></object></template>");
    expect("", 2, "Mob.x = 2 and Mob.y = 2", NULL);
    expect("", 20, "Mob.x = 2 and Mob.y = 6 and Mob.bottom = 8", NULL);
}

#define RED_GROUND TILES("", TILE(0, 0, 0, ""), TILE(2, 0, 0, ""))
#define GREEN_ROOF TILES("'__identifier':'Roof',", TILE(0, 0, 2, ""))
#define ROOFED_LEVEL(name, more, entities)                                                         \
    LEVEL(name, 4, 2, more "'worldY':0," LAYERS(GREEN_ROOF, ENTITIES(entities), RED_GROUND))

/* The left half of each level has a roof. Entities are blue, and move by a cell in two ticks. */
static void write_roofed_world(const char *levels, int speed, const char *more)
{
    g_autofree char *body = g_strconcat("'worldLayout':'Free',", levels, NULL);
    write_project("{'uid':1,'color':" HEX_GOLD ",'renderMode':'Tile','tileRenderMode':'Stretch','"
                  "tileOpacity':1,'fillOpacity':0,'lineOpacity':0}",
                  body);
    write_text("s.xml",
               "<scene version='1' width='8' height='2'><map src='p.ldtk'/><template name='Mob'>"
               "<object><move vx='%d'/></object></template>%s</scene>",
               speed, more);
}

DEFINE_TEST(any_object_is_drawn_among_the_layers_of_the_level_that_it_has_entered)
{
    static const char *const sorts[] = {"", "<sort nodes='Mob'/>", "<sort nodes='Things'/>",
                                        "<sort nodes='Mob' under='Roof'/>"};
    static const char *const pictures[] = {"grgr", "gbgr", "grgr", "grgb"};
    for (size_t i = 0; i < G_N_ELEMENTS(sorts); i++) {
        write_roofed_world(LEVELS(ROOFED_LEVEL("West", "'worldX':0,", ENTITY("Mob", ART)),
                                  ROOFED_LEVEL("East", "'worldX':4,", "")),
                           60, sorts[i]);
        for (int cell = 0; cell < 4; cell++)
            assert_plays("s.xml", 2 * cell, 2, pictures[cell]);
        write_roofed_world(LEVELS(ROOFED_LEVEL("West", "'worldX':0,", ""),
                                  ROOFED_LEVEL("East", "'worldX':4,", ENTITY("Mob", ART))),
                           -60, sorts[i]);
        assert_plays("s.xml", 2, 2, "gbgr");
        assert_plays("s.xml", 4, 2, "grgr");
    }
}

DEFINE_TEST(an_object_from_a_level_far_out_of_view_is_sorted_once_it_comes_in)
{
    for (int x = 0; x <= 2; x += 2) {
        write_roofed_world(LEVELS(ROOFED_LEVEL("Near", "'worldX':0,", ""),
                                  ROOFED_LEVEL("Far", "'worldX':1000,", ENTITY("Mob", ART))),
                           60 * (x - 1000), "<sort nodes='Mob' under='Roof'/>");
        assert_plays("s.xml", 1, 2, x == 0 ? "grkk" : "gbkk");
    }
}

DEFINE_TEST(an_object_on_a_lower_floor_stays_hidden)
{
    write_roofed_world(
        LEVELS(ROOFED_LEVEL("Cellar", "'worldX':0,'worldDepth':-1,", ENTITY("Mob", ART)),
               ROOFED_LEVEL("Hall", "'worldX':0,", "")),
        60, "");
    assert_plays("s.xml", 2, 2, "grkk");
}

DEFINE_TEST(a_click_goes_to_the_object_that_has_entered_a_later_level)
{
    write_world("", "<on start='true'><set node='Hero' x='6'/></on>"
                    "<on click='East Hero'><set var='n' value='1 + is(self, Hero)'/></on>");
    expect("{'tick':1,'action':'mouse_button_down','button':'Left','x':7,'y':1}\n", 3, "n = 2",
           "kkrb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_hero_is_seen_in_a_later_level_and_touches_it),
        TEST(a_hero_takes_its_look_to_a_level_that_has_no_object_for_it),
        TEST(any_object_is_drawn_among_the_layers_of_the_level_that_it_has_entered),
        TEST(an_object_from_a_level_far_out_of_view_is_sorted_once_it_comes_in),
        TEST(an_object_on_a_lower_floor_stays_hidden),
        TEST(a_click_goes_to_the_object_that_has_entered_a_later_level),
        TEST(a_patrol_follows_the_points_of_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

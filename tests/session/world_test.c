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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_hero_is_seen_in_a_later_level_and_touches_it),
        TEST(a_hero_takes_its_look_to_a_level_that_has_no_object_for_it),
        TEST(a_patrol_follows_the_points_of_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

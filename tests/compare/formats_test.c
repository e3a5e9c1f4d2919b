/* What is mere spelling, and the files that are not Tiled maps. */
#include "support/diffing.h"

#define TSX(body)                                                                                  \
    "<tileset name='t' tilewidth='2' tileheight='2'><image source='t.png'/>" body "</tileset>"

DEFINE_TEST(json_says_what_tmx_does)
{
    write_old_map("old.tmx");
    write_json(
        "new.tmj",
        "{'type':'map','version':'1.10','infinite':false,'renderorder':'right-down'," JSON_SQUARES(
            4,
            2) "'tilesets':[{'firstgid':11,'name':'t','tilewidth':2,'tileheight':2,'image':'t.png',"
               "'margin':0,'columns':4,'imagewidth':8,'tiles':[{'id':1,"
               "'properties':[{'name':'cost','type':'int','value':2}],"
               "'animation':[{'tileid':1,'duration':100}],"
               "'objectgroup':{'objects':[{'id':1,'x':0,'width':2,'height':1}]}}]}],"
               "'layers':[{'type':'tilelayer','name':'ground','opacity':1,'visible':true,"
               "'data':[11,11,11,11,11,11,11,11]},{'type':'objectgroup','name':'things','objects':["
               "{'id':7,'name':'lever','type':'','x':2.0,'y':1,'width':0,"
               "'properties':[{'name':'opens','type':'string','value':'gate'}]},"
               "{'id':8,'name':'coin','gid':14,'x':4,'y':2,'width':2,'height':2}]},"
               "{'type':'objectgroup','name':'spare','objects':[]}]}");
    assert_diff("old.tmx new.tmj", "");
}

DEFINE_TEST(a_tileset_or_a_template_may_be_a_file)
{
    write_old_map("old.tmx");
    write_text("t.tsx", TSX(TILES));
    write_text("coin.tx", "<template><tileset firstgid='5' source='t.tsx'/>"
                          "<object name='coin' gid='8' width='2' height='2'/></template>");
    edit("old.tmx", "linked.tmx", COIN, "<object id='8' template='coin.tx' x='4' y='2'/>");
    edit("linked.tmx", "new.tmx", SHEET_WITH(TILES), "<tileset firstgid='1' source='t.tsx'/>");
    assert_diff("old.tmx linked.tmx", "");
    assert_diff("old.tmx new.tmx", "");

    edit("coin.tx", "gem.tx", "gid='8'", "gid='7'");
    assert_diff("coin.tx gem.tx", "object \"coin\": tile: t:3 -> t:2\n");
}

DEFINE_TEST(terrains_count_in_both_spellings)
{
    write_text("t.tsx",
               TSX("<wangsets><wangset name='w'><wangcolor name='sand'/>"
                   "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets>"));
    write_json("t.tsj", "{'type':'tileset','name':'t','tilewidth':2,'tileheight':2,'image':'t.png',"
                        "'wangsets':[{'name':'w','colors':[{'name':'sand'}],"
                        "'wangtiles':[{'tileid':0,'wangid':[0, 1,0,1,0,1,0,1]}]}]}");
    edit("t.tsj", "u.tsj", "[0, 1", "[1, 1");
    assert_faults("t.tsj", 0, "");
    assert_diff("t.tsx t.tsj", "");
    assert_diff("t.tsj u.tsj",
                "wangset \"w\" > wangtile \"0\": wangid: 0,1,0,1,0,1,0,1 -> 1,1,0,1,0,1,0,1\n");
}

DEFINE_TEST(an_image_is_known_by_its_path_and_its_bytes)
{
    write_old_map("a/map.tmx");
    write_old_map("b/map.tmx");
    edit("a/map.tmx", "moved.tmx", "t.png", "a/t.png");
    assert_diff("a/map.tmx b/map.tmx", "");
    assert_diff("a/map.tmx moved.tmx", "");
    write_png("b/t.png", "wwww", 2);
    g_autoptr(Outcome) outcome = run_diorama("diff a/map.tmx b/map.tmx");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->out, "tileset \"t\": image: \"t.png (SHA-1 ");
}

DEFINE_TEST(a_missing_tileset_is_said_and_stands_for_itself)
{
    write_tmx("old.tmx", SQUARES(1, 1),
              "<tileset firstgid='1' source='gone.tsx'/>" LAYER_WITH("name='a'", "1"));
    edit("old.tmx", "new.tmx", ">1<", ">2<");
    g_autoptr(Outcome) outcome = run_diorama("diff old.tmx new.tmx");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "cannot read the tileset \"gone.tsx\"");
    assert_string_equal(outcome->out, "layer \"a\": cell 0,0: gone.tsx:0 -> gone.tsx:1\n");
}

DEFINE_TEST(a_world_holds_its_maps)
{
    write_old_map("a/cave.tmx");
    write_json("a/w.world", "{'type':'world','maps':[{'fileName':'cave.tmx','x':0,'y':0}]}");
    write_old_map("b/cave.tmx");
    edit("a/cave.tmx", "b/cave.tmx", "1,1<", "1,2<");
    edit("a/w.world", "b/w.world", "\"x\":0", "\"x\":8");
    assert_diff("a/w.world b/w.world", "map \"cave\": moved: 0,0 -> 8,0\n"
                                       "map \"cave\" > layer \"ground\": cell 3,1: t:0 -> t:1\n");
}

DEFINE_TEST(a_scenes_rules_count)
{
    write_text("old.xml", "<scene version='1' width='8' height='8'><var name='score' value='0'/>\n"
                          "<rect id='ball' x='1' width='2' height='2'/>\n"
                          "<on every='1s'><add var='score' value='1'/></on></scene>");
    edit("old.xml", "same.xml", "x='1' width='2'", "width='2'\n  x='1.0'", "<on", "<!-- a --><on");
    edit("old.xml", "new.xml", "x='1'", "x='3'", "value='1'", "value='5'");
    assert_diff("old.xml same.xml", "");
    assert_diff("old.xml new.xml",
                "rect \"ball\": moved: 1,0 -> 3,0\non (line 3) > add: value: 1 -> 5\n");
}

DEFINE_TEST(a_scene_that_includes_itself_ends)
{
    write_text("a.xml", "<scene version='1' width='8' height='8'><include src='a.xml'/></scene>");
    assert_diff("a.xml a.xml", "");
}

DEFINE_TEST(ldtk_has_cells_entities_and_fields)
{
    write_json("old.ldtk",
               "{'nextUid':5,'defs':{'layers':[{'identifier':'Walls','uid':1,'gridSize':2}]},"
               "'levels':[{'identifier':'One','iid':'a','layerInstances':["
               "{'__identifier':'Walls','__gridSize':2,'__cWid':2,'intGridCsv':[1,0,0,0],"
               "'gridTiles':[],'entityInstances':[{'__identifier':'Door','iid':'d','px':[2,4],"
               "'fieldInstances':[{'__identifier':'key','__value':'red'}]}]}]}]}");
    edit("old.ldtk", "same.ldtk", ":5,", ":6,", "[2,4]", "[ 2, 4 ]", "[1,0,", "[\n1, 0,");
    edit("old.ldtk", "new.ldtk", "0,0]", "0,2]", "[2,4]", "[0,4]", "red", "blue", "[]",
         "[{\"px\":[2,0],\"src\":[4,0],\"t\":2,\"f\":1}]", "\"gridSize\":2", "\"gridSize\":4");
    assert_diff("old.ldtk same.ldtk", "");
    assert_diff("old.ldtk new.ldtk",
                "definitions > layer \"Walls\": gridSize: 2 -> 4\n"
                "level \"One\" > layer \"Walls\" > values: cell 1,1: empty -> 2\n"
                "level \"One\" > layer \"Walls\" > tiles: cell 1,0: empty -> 2 (4,0) flip-x\n"
                "level \"One\" > layer \"Walls\" > entity \"Door\" #d: moved: 2,4 -> 0,4\n"
                "level \"One\" > layer \"Walls\" > entity \"Door\" #d > field \"key\": value: red "
                "-> blue\n");
}

DEFINE_TEST(an_ldtk_level_may_be_a_file)
{
    write_json("in.ldtk", "{'defs':{},'levels':[{'identifier':'A','worldX':0,'pxWid':8}]}");
    write_json("a.ldtkl", "{'identifier':'A','worldX':0,'pxWid':8,'layerInstances':[]}");
    edit("in.ldtk", "out.ldtk", "\"pxWid\":8", "\"externalRelPath\":\"a.ldtkl\"");
    edit("out.ldtk", "moved.ldtk", ":0", ":16");
    edit("a.ldtkl", "b.ldtkl", ":8", ":4");
    assert_diff("in.ldtk out.ldtk", "");
    assert_diff("out.ldtk moved.ldtk", "level \"A\": worldX: 0 -> 16\n");
    assert_diff("a.ldtkl b.ldtkl", "level \"A\": resized: 8x0 -> 4x0\n");
}

DEFINE_TEST(an_object_without_a_size_has_that_of_its_tile_or_template)
{
    write_png("wide.png", "rgb", 2);
    write_text("box.tx", "<template><object width='5' height='7'/></template>");
    write_tmx("old.tmx", SQUARES(1, 1),
              SHEET "<tileset firstgid='9' name='c' tilewidth='9' tileheight='9'>"
                    "<tile id='0'><image source='wide.png'/></tile></tileset><objectgroup name='o'>"
                    "<object id='1' gid='1'/><object id='2' gid='9'/>"
                    "<object id='3' template='box.tx'/></objectgroup>");
    edit("old.tmx", "new.tmx", " gid='1'", " gid='1' width='2' height='2.0'", " gid='9'",
         " gid='9' width='6' height='0'", "id='3'", "id='3' width='0' height='0'");
    assert_diff("old.tmx new.tmx", "");
    edit("new.tmx", "wider.tmx", "width='6'", "width='9'");
    assert_diff("old.tmx wider.tmx", "layer \"o\" > object #2: width: 6 -> 9\n");
}

DEFINE_TEST(the_types_that_a_map_takes_from_its_project_count)
{
    write_tmx("a/m.tmx", SQUARES(1, 1), "<objectgroup><object id='1' type='door'/></objectgroup>");
    write_json("a/p.tiled-project",
               "{'propertyTypes':[{'type':'class','name':'door','members':["
               "{'name':'key','type':'string','propertyType':'metal','value':'tin'}]},"
               "{'type':'enum','name':'metal','values':['tin','gold']},"
               "{'type':'class','name':'idle','color':'#111111'}]}");
    edit("a/m.tmx", "b/m.tmx", "door", "door");
    write_png("b/t.png", "rgby", 2);
    assert_diff("a/m.tmx b/m.tmx", "");
    edit("a/p.tiled-project", "b/p.tiled-project", "tin", "lead", "gold", "iron", "#111111",
         "#222222");
#define USED                                                                                       \
    "type \"door\" > property \"key\": value: tin -> lead\n"                                       \
    "type \"metal\": values: \"tin, gold\" -> \"tin, iron\"\n"
    assert_diff("a/m.tmx b/m.tmx", USED);
    assert_diff("a/p.tiled-project b/p.tiled-project",
                USED "type \"idle\": color: #111111 -> #222222\n");
}

DEFINE_TEST(a_worlds_pattern_has_its_limit_here_too)
{
    write_cell("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.tmx", 'r');
    write_json("a.world", "{'patterns':[{'regexp':'^(a+)+(a+)+$'}]}");
    assert_trouble("a.world a.world", "past the limit of 100000 steps");
}

DEFINE_TEST(tileds_rounding_to_six_digits_is_no_change_but_a_small_edit_is)
{
    write_json("old.tmj",
               "{" JSON_SQUARES(1, 1) "'layers':[{'type':'objectgroup','name':'o','opacity':0."
                                      "649999976158142,'offsetx':1234567.8,"
                                      "'objects':[{'x':13.6666666666667,'y':1000.125,'width':0."
                                      "333333333333,'rotation':33.3333333333,"
                                      "'properties':[{'name':'n','type':'int','value':1234567}]},{'"
                                      "polygon':[{'x':0.1234567,'y':-9.87654321}]}]}]}");
    write_tmx(
        "new.tmx", SQUARES(1, 1),
        "<objectgroup name='o' opacity='0.65' offsetx='1.23457e+06'>"
        "<object x='13.6667' y='1000.12' width='0.333333' rotation='33.3333'><properties><property "
        "name='n' type='int' value='1234567'/></properties></object>"
        "<object><polygon points='0.123457,-9.87654'/></object></objectgroup>");
    assert_diff("old.tmj new.tmx", "");
    assert_diff("new.tmx old.tmj", "");
    edit("old.tmj", "finer.tmj", "1000.125", "1000.12");
    edit("new.tmx", "whole.tmx", "'1234567'", "'1234570'");
    static const char *const pairs[] = {"old.tmj finer.tmj", "old.tmj whole.tmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(Outcome) outcome = run_diorama("diff %s", pairs[i]);
        assert_int_equal(outcome->status, 1);
    }
}

DEFINE_TEST(an_image_layers_old_position_is_its_offset)
{
    write_tmx("old.tmx", SQUARES(1, 1),
              "<imagelayer name='i' x='5' y='6'><image source='t.png' width='9'/></imagelayer>");
    edit("old.tmx", "saved.tmx", "y='6'", "y='6' offsetx='5' offsety='6'", "'9'", "'4'");
    edit("old.tmx", "moved.tmx", "x='5' y='6'", "offsetx='5' offsety='7'");
    assert_diff("old.tmx saved.tmx", "");
    assert_diff("old.tmx moved.tmx", "layer \"i\": offsety: 6 -> 7\n");
}

DEFINE_TEST(a_null_in_an_ldtk_array_has_a_place)
{
    write_json("old.ldtk", "{'defs':{},'levels':[{'fieldInstances':[{'__identifier':'f','__type':'"
                           "Array<String>','__value':['a',null]}]}]}");
    edit("old.ldtk", "new.ldtk", "\"a\",null", "null,\"a\"");
    g_autoptr(Outcome) outcome = run_diorama("diff old.ldtk new.ldtk");
    assert_int_equal(outcome->status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(json_says_what_tmx_does),
        TEST(a_tileset_or_a_template_may_be_a_file),
        TEST(terrains_count_in_both_spellings),
        TEST(an_image_is_known_by_its_path_and_its_bytes),
        TEST(a_missing_tileset_is_said_and_stands_for_itself),
        TEST(a_world_holds_its_maps),
        TEST(a_scenes_rules_count),
        TEST(a_scene_that_includes_itself_ends),
        TEST(ldtk_has_cells_entities_and_fields),
        TEST(an_ldtk_level_may_be_a_file),
        TEST(an_object_without_a_size_has_that_of_its_tile_or_template),
        TEST(the_types_that_a_map_takes_from_its_project_count),
        TEST(a_worlds_pattern_has_its_limit_here_too),
        TEST(tileds_rounding_to_six_digits_is_no_change_but_a_small_edit_is),
        TEST(an_image_layers_old_position_is_its_offset),
        TEST(a_null_in_an_ldtk_array_has_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

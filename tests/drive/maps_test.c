#include "support/driven.h"

#include <stdio.h>

static void write_tiled(const char *orientation, const char *cells)
{
    write_png("tiles.png", "rgby", 8);
    write_text(
        "next",
        "<map orientation='%s' width='3' height='2' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='5' name='set' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
        "<tile id='3' class='rock'><properties><property name='solid' type='bool' value='true'/>"
        "</properties></tile></tileset>"
        "<layer id='1' name='the ground' width='3' height='2'><data "
        "encoding='csv'>%s</data></layer>"
        "<objectgroup id='2' name='things'><object id='1' name='door' class='exit' x='4' y='2' "
        "width='3' height='5'>"
        "<properties><property name='keys' type='int' value='2'/><property name='to' "
        "value='7'/></properties>"
        "</object><object id='2' x='10' y='1'><polygon points='0,0 4,0 "
        "0,3'/></object></objectgroup></map>",
        orientation, cells);
    assert_int_equal(rename("next", "map.tmx"), 0);
}

static Driven *drive_map(const char *orientation)
{
    write_tiled(orientation, "5,5,5,6,6,6");
    return drive("map.tmx");
}

DEFINE_TEST(a_map_is_seen_through_the_camera)
{
    Driven *game = drive_map("orthogonal");
    assert_shoots(game, 8, "rrr ggg");
    tell(game, "'op':'window','width':32,'height':16");
    tell(game, "'op':'camera','x':16,'y':8,'zoom':2");
    assert_shoots(game, 8, "ggkk ggkk");
    tell(game, "'op':'input','action':'mouse_motion','x':6,'y':2");
    assert_contains(await_line(game, "mouse_motion"), "'world_x':19,'world_y':9");
}

DEFINE_TEST(set_tiles_show_are_told_and_go_at_a_restart)
{
    Driven *game = drive_map("orthogonal");
    demand(game, "'op':'set_tiles','layer':'the "
                 "ground','column':1,'row':0,'tiles':[[2,-1],[null,3]],'flip':'x'");
    assert_shoots(game, 8, "rbk ggy");
    assert_contains(
        demand(game, "'op':'tile','x':16,'y':8"),
        "'tiles':[{'layer':'the ground','serial':3,'column':2,'row':1,'tileset':'set','tile':3,"
        "'flip':'x','solid':true,'class':'rock','properties':{'solid':true}}]");
    assert_contains(demand(game, "'op':'tiles','layer':3,'column':1"),
                    "'column':1,'row':0,'cells':[[1,0],[2,3]],'legend':[null,{'tileset':'set','"
                    "tile':2,'flip':'x',");
    assert_contains(demand(game, "'op':'tile','x':16,'y':7.9"), "'tiles':[]");
    assert_contains(refusal(game, "'op':'set_tiles','layer':3,'column':2,'row':0,'tiles':[[0,0]]"),
                    "column 3, row 0 is outside");
    assert_contains(refusal(game, "'op':'set_tiles','layer':3,'column':0,'row':0,'tiles':[[1,4]]"),
                    "no tile 4 in set");
    assert_contains(
        refusal(game,
                "'op':'set_tiles','layer':3,'column':0,'row':0,'tiles':[[1]],'tileset':'sett'"),
        "did you mean 'set'?");
    assert_contains(refusal(game, "'op':'set_tiles','layer':3,'column':0,'row':0,'tiles':[1]"),
                    "list of rows");
    assert_shoots(game, 8, "rbk ggy");
    tell(game, "'op':'restart'");
    assert_shoots(game, 8, "rrr ggg");
}

DEFINE_TEST(set_tiles_outlast_a_save_unless_it_changes_the_same_cell)
{
    Driven *game = drive_map("orthogonal");
    demand(game, "'op':'set_tiles','layer':'the ground','column':0,'row':0,'tiles':[[2,2,-1]]");
    write_tiled("orthogonal", "5,8,5,6,6,5");
    await_line(game, "reloaded");
    assert_shoots(game, 8, "byk ggr");
}

DEFINE_TEST(a_tile_that_is_set_blocks)
{
    Driven *game = drive_map("orthogonal");
    tell(game, "'op':'set_tiles','layer':'the ground','column':2,'row':0,'tiles':[[3]]");
    tell(game, "'op':'add','kind':'rect','id':'r','width':4,'height':4,'children':[{'kind':'move','"
               "vx':60},"
               "{'kind':'block','by':'solid'},{'kind':'on','touch':'rock'}]");
    tell(game, "'op':'step','ticks':60");
    assert_contains(await_line(game, "touch"), "'tile':'rock','node':'r'");
    assert_near(node_number(game, "r", "x"), 12, 0.01);
}

DEFINE_TEST(the_walker_bears_new_tiles_new_nodes_and_its_own_removal)
{
    write_tiled("orthogonal", "5,5,5,8,8,8");
    Driven *game = drive("map.tmx --walk=platform");
    demand(game, "'op':'set_tiles','layer':'the ground','column':0,'row':0,'tiles':[[1,2,1]]");
    demand(game, "'op':'add','kind':'group'");
    demand(game, "'op':'step','ticks':30,'keys':['Right']");
    assert_true(node_number(game, "player", "y") < 8);
    demand(game, "'op':'remove','node':'player'");
    demand(game, "'op':'step','ticks':30");
    assert_int_equal(finish(game), 0);
}

DEFINE_TEST(a_point_finds_its_cell_on_an_isometric_map)
{
    Driven *game = drive_map("isometric");
    assert_contains(demand(game, "'op':'tile','x':8,'y':1"), "'column':0,'row':0");
    assert_contains(demand(game, "'op':'tile','x':4,'y':8"), "'column':0,'row':1");
    assert_contains(demand(game, "'op':'tile','x':1,'y':1"), "'tiles':[]");
}

DEFINE_TEST(objects_come_with_typed_properties_and_points)
{
    Driven *game = drive_map("orthogonal");
    const char *all = demand(game, "'op':'objects'");
    assert_contains(all,
                    "{'id':'door','serial':5,'kind':'shape','x':4,'y':2,'width':3,'height':5,");
    assert_contains(all, "'layer':'things','class':'exit','properties':{'keys':2,'to':'7'}}");
    assert_contains(all, "'points':[[10,1],[14,1],[10,4]]");
    tell(game, "'op':'remove','node':'door'");
    assert_null(strstr(demand(game, "'op':'objects','in':'things'"), "door"));
}

#define LEVEL(name, x)                                                                             \
    "{'identifier':'" name "','worldX':" #x                                                        \
    ",'worldY':0,'pxWid':6,'pxHei':2,'layerInstances':[{'__identifier':'Ground',"                  \
    "'__type':'IntGrid','layerDefUid':1,'__gridSize':2,'__cWid':3,'__cHei':1,'intGridCsv':[1,0,5]" \
    ","

static Driven *drive_project(const char *levels)
{
    write_png("tiles.png", "gy", 2);
    g_autofree char *project =
        g_strdup_printf("{'worldLayout':'Free','defs':{'tilesets':[{'uid':2,'identifier':'Art','"
                        "relPath':'tiles.png','tileGridSize':2}],"
                        "'layers':[{'uid':1,'intGridValues':[{'value':1,'color':'#dc1e1e'},"
                        "{'value':5,'identifier':'water','color':'#283ce6'}]}]},'levels':[%s]}",
                        levels);
    write_text("p.ldtk", "%s", g_strdelimit(project, "'", '"'));
    return drive("p.ldtk");
}

DEFINE_TEST(an_int_grid_takes_its_values)
{
    Driven *game = drive_project(LEVEL("One", 0) "'iid':'a'}]}");
    demand(game, "'op':'set_tiles','layer':'Ground','column':0,'row':0,'tiles':[[-1,5,1]]");
    assert_shoots(game, 2, "kbr");
    const char *reply = demand(game, "'op':'tile','x':3,'y':1");
    assert_contains(reply, "'layer':'Ground'");
    assert_contains(reply, "'tile':5,'flip':'','solid':false,'class':'water'");
}

DEFINE_TEST(a_tileset_chooses_the_art_of_an_int_grid_through_all_its_stack)
{
    Driven *game = drive_project(
        LEVEL("One", 0) "'__tilesetDefUid':2,'autoLayerTiles':["
                        "{'px':[0,0],'src':[0,0],'t':0},{'px':[0,0],'src':[2,0],'t':1}]}]}");
    assert_shoots(game, 2, "ykk");
    demand(
        game,
        "'op':'set_tiles','layer':'Ground','tileset':'Art','column':0,'row':0,'tiles':[[-1,0,1]]");
    assert_shoots(game, 2, "kgy");
}

DEFINE_TEST(in_a_world_a_layer_goes_by_its_serial_and_a_restart_keeps_the_view)
{
    Driven *game = drive_project(LEVEL("One", -6) "'iid':'a'}]}," LEVEL("Two", 0) "'iid':'b'}]}");
    assert_contains(refusal(game, "'op':'tiles','layer':'Ground'"), "several layers");
    g_autofree char *reply = g_strdup(demand(game, "'op':'tile','x':1,'y':1"));
    demand(game, "'op':'set_tiles','layer':%.0f,'column':1,'row':0,'tiles':[[1]]",
           json_field(g_strdelimit(reply, "'", '"'), "serial"));
    assert_shoots(game, 2, "rkbrrb");
    tell(game, "'op':'restart'");
    assert_shoots(game, 2, "rkbrkb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_map_is_seen_through_the_camera),
        WINDOW_TEST(set_tiles_show_are_told_and_go_at_a_restart),
        WINDOW_TEST(set_tiles_outlast_a_save_unless_it_changes_the_same_cell),
        WINDOW_TEST(a_tile_that_is_set_blocks),
        WINDOW_TEST(the_walker_bears_new_tiles_new_nodes_and_its_own_removal),
        WINDOW_TEST(a_point_finds_its_cell_on_an_isometric_map),
        WINDOW_TEST(objects_come_with_typed_properties_and_points),
        WINDOW_TEST(an_int_grid_takes_its_values),
        WINDOW_TEST(a_tileset_chooses_the_art_of_an_int_grid_through_all_its_stack),
        WINDOW_TEST(in_a_world_a_layer_goes_by_its_serial_and_a_restart_keeps_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

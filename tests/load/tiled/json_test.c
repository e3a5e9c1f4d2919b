#include "support/map_fixtures.h"

#include "load/load.h"

#define TILES(members) "{'type':'tilelayer'," members "}"
#define OBJECTS(objects) "{'type':'objectgroup','objects':[" objects "]}"

/* The two maps must give one picture, which is not blank. */
static void assert_json_draws_like_xml(void)
{
    assert_render_says("a.tmx a.tmj --shapes --advance-animations 100 -o out", 0, "Drew 2 of 2*");
    assert_same_bytes("out/a.tmx.png", "out/a.tmj.png");
    g_autoptr(Image) image = read_png("out/a.tmj.png");
    assert_true(count_pixels(image, CLEAR) < image->canvas.width * image->canvas.height);
}

DEFINE_TEST(every_encoding_gives_the_same_cells)
{
    const char *encodings[] = {
        "'data':[1, 0,\r\n 4, 2147483650]",
        "'encoding':'csv','data':[1,0,4,2147483650]",
        "'encoding':'base64','compression':'','data':'AQAAAAAAAAAEAAAAAgAAgA=='",
        "'encoding':'base64','compression':'zlib','data':'eJxjZIAAFiBmYmBoAAAAyACI'",
        ("'encoding':'base64','compression':'gzip',"
         "'data':'H4sIAAAAAAACA2NkgAAWIGZiYGgAAJWfKIEQAAAA'"),
        "'encoding':'base64','compression':'zstd','data':'KLUv\\/SAQgQAAAQAAAAAAAAAEAAAAAgAAgA=='",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        write_json("a.tmj",
                   "{" JSON_SQUARES(2, 2) "'tilesets':[" JSON_SHEET "],'layers':[" TILES("%s") "]}",
                   encodings[i]);
        assert_renders("a.tmj", 2, "r. yg");
    }
}

DEFINE_TEST(layers_and_objects_draw_as_in_xml)
{
    const char *cases[][2] = {
        {"<group offsetx='3' opacity='0.5' tintcolor='#ff8000'>" LAYER_WITH("mode='add'", "1")
             LAYER_WITH("visible='0'", "2") "</group>",
         "{'type':'group','offsetx':3,'opacity':0.5,'tintcolor':'#ff8000','layers':[" TILES(
             "'mode':'add','data':[1]") "," TILES("'visible':false,'data':[2]") "]}"},
        {"<imagelayer repeatx='1' offsety='-1'><image source='t.png' trans='dc1e1e'/></imagelayer>",
         "{'type':'imagelayer','repeatx':true,'repeaty':false,'x':0,'y':0,'offsety':-1,'image':'t."
         "png','transparentcolor':'#dc1e1e'},{'type':'imagelayer','image':''}"},
        {"<objectgroup color='#00ff00' draworder='index'><object gid='1' x='9' y='9.5' width='8' "
         "height='8' rotation='30'/><object gid='2' x='9' y='9' opacity='0.5'/><object x='30' "
         "y='30'/></objectgroup>",
         "{'type':'objectgroup','color':'#00ff00','draworder':'index','objects':[{'gid':1,'x':9,'y'"
         ":95e-1,'width':8,'height':8,'rotation':30},{'gid':2,'x':9,'y':9,'opacity':0.5},{'x':30,'"
         "y':30,'ellipse':false,'properties':[],'name':null}]}"},
        {"<objectgroup><object width='30' height='20'><ellipse/></object><object y='30' width='30' "
         "height='20'><capsule/></object><object x='50' y='40'><point/></object></objectgroup>",
         OBJECTS("{'width':30,'height':20,'ellipse':true},{'y':30,'width':30,'height':20,'capsule':"
                 "true},{'x':50,'y':40,'point':true}")},
        {"<objectgroup><object><polygon points='0,0 30,5 9,20'/></object><object y='40'><polyline "
         "points='0,0 30,-5.5 9,20'/></object></objectgroup>",
         OBJECTS("{'polygon':[{'x':0,'y':0},{'x':30,'y':5},{'x':9,'y':20}]},{'y':40,'polyline':[{'"
                 "x':0,'y':0},{'x':30,'y':-5.5},{'x':9,'y':20}]}")},
        {"<objectgroup><object width='60' height='60'><text bold='1' wrap='1' pixelsize='12' "
         "halign='right' color='#ff0000'>\u00e9 &amp;\nb</text></object></objectgroup>",
         OBJECTS("{'width':60,'height':60,'text':{'bold':true,'wrap':true,'pixelsize':12,'halign':'"
                 "right','color':'#ff0000','text':'\\u00e9 &\\nb'}}")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_tmx("a.tmx", GRID(orthogonal, 1, 1, 64, 64), SHEET "%s", cases[i][0]);
        write_json("a.tmj",
                   "{'orientation':'orthogonal','width':1,'height':1,'tilewidth':64,'tileheight':"
                   "64,'tilesets':[" JSON_SHEET "],'layers':[%s]}",
                   cases[i][1]);
        assert_json_draws_like_xml();
    }
}

DEFINE_TEST(tilesets_old_and_new_draw_as_in_xml)
{
    const char *animated =
        "tilewidth='2' tileheight='2'><image source='t.png'/><tile id='0'><animation><frame "
        "tileid='1' duration='100'/><frame tileid='2' duration='100'/></animation></tile>";
    const char *cases[][2] = {
        {"tilewidth='1' tileheight='1' margin='1' spacing='1'><tileoffset x='1' y='-1'/><image "
         "source='t.png' trans='dc1e1e'/>",
         "'tilewidth':1,'tileheight':1,'margin':1,'spacing':1,'tileoffset':{'x':1,'y':-1},'image':'"
         "t.png','transparentcolor':'#dc1e1e'"},
        {"tilerendersize='grid'><tile id='0' x='1' width='2' height='4'><image "
         "source='t.png'/></tile><tile id='1'><image source='t.png'/></tile>",
         "'tilerendersize':'grid','tiles':[{'id':1,'image':'t.png'},{'id':0,'x':1,'width':2,'"
         "height':4,'image':'t.png'}]"},
        {"><tile id='0'><image source='t.png'/></tile><tile id='1'><image source='t.png'/></tile>",
         "'tiles':{'0':{'image':'t.png'},'1':{'image':'t.png'}}"},
        {animated, "'tilewidth':2,'tileheight':2,'image':'t.png','tiles':[{'id':0,'animation':[{'"
                   "tileid':1,'duration':100},{'tileid':2,'duration':100}]}]"},
        {animated, "'tilewidth':2,'tileheight':2,'image':'t.png','tiles':{'0':{'terrain':[0,0,-1,0]"
                   ",'animation':[{'tileid':1,'duration':100},{'tileid':2,'duration':100}]}}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_tmx("a.tmx", SQUARES(2, 1), "<tileset firstgid='1' %s</tileset>" LAYER("1,2"),
                  cases[i][0]);
        write_json("a.tmj",
                   "{" JSON_SQUARES(2, 1) "'tilesets':[{'firstgid':1,%s}],'layers':[" TILES(
                       "'data':[1,2]") "]}",
                   cases[i][1]);
        assert_json_draws_like_xml();
    }
}

DEFINE_TEST(an_infinite_hexagonal_map_draws_as_in_xml)
{
    write_tmx("a.tmx",
              GRID(hexagonal, 1, 1, 4,
                   2) "infinite='1' staggeraxis='x' staggerindex='even' hexsidelength='2'",
              SHEET LAYER("<chunk x='-16' y='0' width='2' height='1'>1,2</chunk>"));
    write_json("a.tmj",
               "{'orientation':'hexagonal','width':1,'height':1,'tilewidth':4,'tileheight':2,'"
               "infinite':true,'staggeraxis':'x','staggerindex':'even','hexsidelength':2,"
               "'tilesets':[" JSON_SHEET "],'layers':[" TILES(
                   "'startx':-16,'width':16,'height':16,'chunks':[{'x':-16,'y':0,'width':2,'height'"
                   ":1,'data':[1,2]}]") "," TILES("'chunks':[]") "]}");
    assert_json_draws_like_xml();
}

DEFINE_TEST(xml_and_json_use_each_others_tilesets_and_templates)
{
    write_text("s.tsx", "<tileset tilewidth='2' tileheight='2'><image source='t.png'/></tileset>");
    write_json("s.json", "{'name':'s','tilewidth':2,'tileheight':2,'image':'t.png'}");
    write_text("o.tx",
               "<template><tileset firstgid='1' source='s.json'/><object gid='3'/></template>");
    write_json("o.tj",
               "{'type':'template','tileset':{'firstgid':1,'source':'s.tsx'},'object':{'gid':4}}");
    write_tmx("a.tmx", SQUARES(2, 1),
              "<tileset firstgid='1' source='s.json'/>" LAYER(
                  "1,0") "<objectgroup><object template='o.tj' x='2' y='2'/></objectgroup>");
    write_json(
        "a.tmj",
        "{" JSON_SQUARES(2, 1) "'tilesets':[{'firstgid':1,'source':'s.tsx'}],'layers':[" TILES(
            "'data':[2,0]") "," OBJECTS("{'template':'o.tx','x':2,'y':2}") "]}");
    assert_renders("a.tmx", 2, "ry");
    assert_renders("a.tmj", 2, "gb");
}

/* Those of the map a.tmj, as "name:type=value ". */
static void assert_properties(const char *wanted)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Load) load = load_level(assets, &(LoadOptions){"a.tmj"});
    assert_non_null(load->scene);
    const GArray *properties = node_child(load->scene->written, 0)->properties;
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        g_string_append_printf(found, "%s:%s=%s ", property->name, property->type, property->value);
    }
    assert_string_equal(found->str, wanted);
}

DEFINE_TEST(properties_keep_their_types_and_classes_and_lists_are_flattened)
{
    write_json("a.tmj",
               "{" JSON_SQUARES(
                   1, 1) "'layers':[],'properties':{'n':3,'s':'x'},'propertytypes':{'n':'int'}}");
    assert_properties("n:int=3 s:string=x ");

    write_json("a.tiled-project",
               "{'propertyTypes':[{'type':'class','name':'pair','members':[{'name':'a','type':'int'"
               ",'value':1},{'name':'b','type':'int','value':2}]}]}");
    write_json(
        "a.tmj",
        "{" JSON_SQUARES(1, 1) "'layers':[],'properties':[{'name':'f','type':'bool','value':true},"
                               "{'name':'p','type':'class','propertytype':'pair','value':{'a':'5'}}"
                               ",{'name':'l','type':'list','value':[{'type':'float','value':0.5},{'"
                               "type':'file','value':'no.png'}]}]}");
    assert_properties("f:bool=true p.a:string=5 p.b:int=2 l.0:float=0.5 l.1:file=no.png ");
}

DEFINE_TEST(a_fault_has_its_line_and_column)
{
    const char *cases[][2] = {
        {"'layers':[] 'x':1}", "a.tmj:2:13: error: broken JSON: *"},
        {"'layers':[]} x", "a.tmj:2:14: error: broken JSON: *"},
        {"'layers':[\n", "a.tmj:3:1: error: the file ends before the [ on line 2 is closed"},
        {"<<<<<<< HEAD\n", "a.tmj:2:1: error: *merge conflict*"},
        {"'class':'\u00e9', 'renderorder':'up','layers':[]}",
         "a.tmj:2:14: error: \"renderorder\": \"up\"*"},
        {"'layers':[" TILES("'name':'g',\n 'data':[1,1]") "]}",
         "a.tmj:3:2: error: layer \"g\" has 2 cells*"},
        {"'layers':[" TILES("'name':'g',\n 'data':[9]") "]}",
         "a.tmj:3:2: error: layer \"g\" uses tile id 9*"},
        {"'layers':[" TILES("\n'data':['x']") "]}", "a.tmj:3:9: error: *only tile ids"},
        {"'layers':[{'type':'imagelayer',\n  'image':'no.png'}]}",
         "a.tmj:3:3: error: *\"no.png\"*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_json("a.tmj", "{" JSON_SQUARES(1, 1) "'tilesets':[" JSON_SHEET "],\n%s", cases[i][0]);
        assert_faults("a.tmj", 1, cases[i][1]);
    }
}

DEFINE_TEST(endless_nesting_is_refused)
{
    g_autofree char *brackets = g_strnfill(100000, '[');
    write_json("a.tmj", "{'layers':%s", brackets);
    assert_faults("a.tmj", 1, "a.tmj:1:*: error: values are nested deeper than the limit*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_encoding_gives_the_same_cells),
        TEST(layers_and_objects_draw_as_in_xml),
        TEST(tilesets_old_and_new_draw_as_in_xml),
        TEST(an_infinite_hexagonal_map_draws_as_in_xml),
        TEST(xml_and_json_use_each_others_tilesets_and_templates),
        TEST(properties_keep_their_types_and_classes_and_lists_are_flattened),
        TEST(a_fault_has_its_line_and_column),
        TEST(endless_nesting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/ldtk_project.h"
#include "support/nodes.h"

#define ENTITY(width, height, more)                                                                \
    "{" more "'__identifier':'Door','defUid':1,'px':[0,0],'__pivot':[0,0],'width':" #width         \
    ",'height':" #height "}"
#define ENTITIES(...) LAYER("'__type':'Entities','entityInstances':[" LIST(__VA_ARGS__) "],")
#define SHAPE(more) "{" more "'uid':1,'color':" HEX_RED ",'tileOpacity':1,'lineOpacity':0}"
#define TILED(mode) SHAPE("'renderMode':'Tile','fillOpacity':0,'tileRenderMode':'" mode "',")
#define FOUR_COLOURS "'__tile':{'tilesetUid':1,'x':6,'y':0,'w':2,'h':2},"

DEFINE_TEST(a_plain_entity_is_a_shape_of_its_colour_about_its_pivot)
{
    write_level(SHAPE(""), 4, 3, ENTITIES(ENTITY(2, 2, "'px':[2,3],'__pivot':[0.5,1],")));
    assert_shows("One", 1, ".... .rr. .rr.");
    write_level(SHAPE(""), 2, 1, ENTITIES(ENTITY(1, 1, "'__smartColor':" HEX_BLUE ",")));
    assert_shows("One", 1, "b.");
}

DEFINE_TEST(ellipses_crosses_and_hollow_shapes)
{
    write_level(SHAPE("'renderMode':'Ellipse',"), 30, 30, ENTITIES(ENTITY(30, 30, "")));
    assert_shows("One", 6, ".rrr. rrrrr rrrrr rrrrr .rrr.");
    write_level(SHAPE("'renderMode':'Cross','lineOpacity':1,"), 30, 30,
                ENTITIES(ENTITY(30, 30, "")));
    assert_shows("One", 10, "r.r .r. r.r");
    write_level(SHAPE("'hollow':true,'lineOpacity':1,'color':'#ffffff',"), 4, 3,
                ENTITIES(ENTITY(3, 3, "")));
    assert_shows("One", 1, "www. w.w. www.");
}

DEFINE_TEST(a_built_in_icon_is_a_shape_and_no_fault)
{
    write_level(TILED("FitInside"), 3, 3,
                ENTITIES(ENTITY(3, 3, "'__tile':{'tilesetUid':2,'x':32,'y':0,'w':16,'h':16},")));
    assert_shows("One", 3, "r");
}

DEFINE_TEST(a_tile_is_stretched_fitted_or_made_to_cover)
{
    write_level(TILED("Stretch"), 4, 2, ENTITIES(ENTITY(4, 2, FOUR_COLOURS)));
    assert_shows("One", 1, "rrgg bbyy");
    write_level(TILED("FitInside"), 4, 2,
                ENTITIES(ENTITY(4, 2, FOUR_COLOURS "'px':[4,0],'__pivot':[1,0],")));
    assert_shows("One", 1, "..rg ..by");
    write_level(TILED("Cover"), 4, 4,
                ENTITIES(ENTITY(4, 3, FOUR_COLOURS "'px':[0,3],'__pivot':[0,1],")));
    assert_shows("One", 1, "rrgg bbyy bbyy ....");
}

DEFINE_TEST(a_tile_is_repeated_or_kept_at_its_size)
{
    write_level(TILED("Repeat"), 4, 3, ENTITIES(ENTITY(3, 3, FOUR_COLOURS)));
    assert_shows("One", 1, "rgr. byb. rgr.");
    write_level(TILED("FullSizeCropped"), 3, 2, ENTITIES(ENTITY(3, 1, FOUR_COLOURS)));
    assert_shows("One", 1, "rg. ...");
    write_level(TILED("FullSizeUncropped"), 3, 2, ENTITIES(ENTITY(3, 1, FOUR_COLOURS)));
    assert_shows("One", 1, "rg. by.");
}

DEFINE_TEST(a_nine_slice_repeats_its_edges_and_centre)
{
    write_png("other.png", "rgbkk ywkrg gbyrr", 1);
    write_level(SHAPE("'tileRenderMode':'NineSlice','nineSliceBorders':[1,2,1,1],"), 6, 4,
                ENTITIES(ENTITY(6, 4, "'__tile':{'tilesetUid':3,'x':0,'y':0,'w':5,'h':3},")));
    assert_shows("One", 1, "rgbgkk ywkwrg ywkwrg gbybrr");
}

DEFINE_TEST(a_tile_has_an_opacity_and_lies_over_the_fill)
{
    write_level(SHAPE("'tileOpacity':0.5,'color':'#000000',"), 2, 2,
                ENTITIES(ENTITY(2, 2, FOUR_COLOURS)));
    g_autoptr(Image) image = picture_of("One");
    assert_true(pixels_are_near(pixel_at(image, 0, 0), 0xff6e0f0f, 1));
}

DEFINE_TEST(a_project_of_version_0_9_3_spells_tiles_its_own_way)
{
    write_level("{'uid':1,'color':" HEX_RED ",'renderMode':'Tile','fillOpacity':1,'lineOpacity':1}",
                2, 2, ENTITIES(ENTITY(2, 2, "'__tile':{'tilesetUid':1,'srcRect':[6,0,2,2]},")));
    assert_shows("One", 1, "rg by");
}

static void assert_property(const Node *node, const char *name, const char *type, const char *value)
{
    const Property *property = property_find(node->properties, name);
    if (!property)
        fail_msg("there is no property %s", name);
    assert_string_equal(property->type, type);
    assert_string_equal(property->value, value);
}

DEFINE_TEST(an_entity_is_an_object_with_a_class_tags_and_properties)
{
    write_level(
        SHAPE("'tags':['solid','wood'],"), 2, 2,
        ENTITIES(ENTITY(
            2, 2,
            "'iid':'a-1','fieldInstances':["
            "{'__identifier':'life','__type':'Int','__value':3},"
            "{'__identifier':'none','__type':'String','__value':null},"
            "{'__identifier':'odds','__type':'Array<Float>','__value':[0.5, null, 2]},"
            "{'__identifier':'loot','__type':'Array<LocalEnum.Item>','__value':['Bow',null,'Key']},"
            "{'__identifier':'path','__type':'Array<Point>','__value':[null,{'cx':4,'cy':5}]},"
            "{'__identifier':'key','__type':'EntityRef','__value':{'entityIid':'b-2'}}],")));
    g_autoptr(Load) load = load_cleanly("One");
    const Node *door = scene_find(load->scene, "Door");
    assert_true(node_is_object(door) && door->parent->layer.holds_objects);
    assert_string_equal(door->class_name, "Door");
    assert_true(node_answers_to(door, NAME_SOLID) && node_answers_to(door, name_intern("wood")));
    assert_property(door, "life", "int", "3");
    assert_property(door, "odds.2", "float", "2");
    assert_property(door, "loot.2", "string", "Key");
    assert_property(door, "path.1.cy", "int", "5");
    assert_property(door, "key", "object", "b-2");
    assert_property(door, "iid", "string", "a-1");
    assert_null(property_find(door->properties, "none"));
}

DEFINE_TEST(wrong_entities_are_reported)
{
    write_level(SHAPE(""), 2, 2,
                ENTITIES(ENTITY(2, 2, "'defUid':7,"), "\n" ENTITY(0, 2, ""),
                         "\n" ENTITY(2, 2, "'__tile':{'tilesetUid':1,'x':60,'y':0,'w':2,'h':2},")));
    assert_faults("p.ldtk", 1,
                  "p.ldtk:2:*: error: \"defUid\": 7 should be the uid of *entities\n"
                  "p.ldtk:3:*: error: \"width\": 0 should be*\n"
                  "p.ldtk:4:*: error: the tile of 2x2 at 60,0 is not in the tileset's image*");
}

DEFINE_TEST(a_tile_whose_tileset_was_deleted_leaves_the_plain_shape)
{
    write_level(SHAPE(""), 8, 8, ENTITIES(ENTITY(8, 8, "")));
    g_autoptr(Image) plain = rendered("p.ldtk");
    write_level(SHAPE(""), 8, 8,
                ENTITIES(ENTITY(8, 8, "'__tile':{'tilesetUid':null,'x':0,'y':0,'w':2,'h':2},")));
    g_autoptr(Image) without_tile = picture_of(NULL);
    assert_memory_equal(without_tile->canvas.pixels, plain->canvas.pixels, sizeof(Pixel) * 8 * 8);
    write_level(SHAPE(""), 8, 8,
                ENTITIES(ENTITY(8, 8, "'__tile':{'tilesetUid':99,'x':0,'y':0,'w':2,'h':2},")));
    assert_faults("p.ldtk", 0, "p.ldtk:2:*: warning: this tile is of the tileset 99, *");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_plain_entity_is_a_shape_of_its_colour_about_its_pivot),
        TEST(ellipses_crosses_and_hollow_shapes),
        TEST(a_built_in_icon_is_a_shape_and_no_fault),
        TEST(a_tile_is_stretched_fitted_or_made_to_cover),
        TEST(a_tile_is_repeated_or_kept_at_its_size),
        TEST(a_nine_slice_repeats_its_edges_and_centre),
        TEST(a_tile_has_an_opacity_and_lies_over_the_fill),
        TEST(a_project_of_version_0_9_3_spells_tiles_its_own_way),
        TEST(an_entity_is_an_object_with_a_class_tags_and_properties),
        TEST(wrong_entities_are_reported),
        TEST(a_tile_whose_tileset_was_deleted_leaves_the_plain_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Clicks, hover events and the inspector agree on what is under the pointer. */
#include "support/game.h"

#include "scene/hit_test.h"
#include "viewer/inspector/pick.h"

static bool is_clicked(double x, double y)
{
    double before = value("n");
    click(x, y);
    ticks(1);
    return value("n") > before;
}

static bool is_inspected(const Node *wanted, double x, double y)
{
    View view = view_of_whole(game_scene());
    view_add_parallax(&view, game_scene());
    return pick_at(game_scene(), &view, (Vec){x, y}, 0).node == wanted;
}

#define ON_CLICK "<on click='a'>" COUNT "</on>"

DEFINE_TEST(a_node_is_hit_where_it_is_drawn)
{
    static const struct {
        const char *nodes;
        Vec on, off;
    } cases[] = {
        {"<rect id='a' x='50' y='95' width='100' height='10' rotation='90'/>",
         {100, 60},
         {60, 100}},
        {"<sprite id='a' src='a.png' x='50' y='50' width='40' height='40' rotation='45'/>",
         {70, 45},
         {52, 52}},
        {"<ellipse id='a' width='200' height='20'/>", {100, 2}, {12, 2}},
        {"<group rotation='90' x='100'><rect id='a' width='50' height='10'/></group>",
         {95, 40},
         {140, 5}},
        {"<rect id='a' x='10' y='10' " TEN " fixed='true'/><rect x='900' " TEN "><camera/></rect>",
         {10, 10},
         {20, 10}},
    };
    write_png("a.png", "r", 8);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play("%s" ON_CLICK, cases[i].nodes);
        for (int is_on = 0; is_on < 2; is_on++) {
            Vec at = is_on ? cases[i].on : cases[i].off;
            assert_int_equal(node_is_under_pointer(game_scene(), node("a"), at), is_on);
            assert_int_equal(is_clicked(at.x, at.y), is_on);
            assert_int_equal(is_inspected(node("a"), at.x, at.y), is_on);
        }
    }
}

DEFINE_TEST(a_click_follows_a_layers_parallax)
{
    write_png("t.png", "r", 16);
    write_text(
        "map.tmx",
        "<map orientation='orthogonal' width='100' height='15' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image "
        "source='t.png'/></tileset>"
        "<objectgroup parallaxx='0.5'><object id='1' name='a' gid='1' x='100' y='32' width='16' "
        "height='16'/>"
        "</objectgroup></map>");
    play("<map src='map.tmx'/><rect x='155' y='200' " TEN "><camera/></rect>" ON_CLICK);
    assert_false(is_clicked(108, 24));
    assert_true(is_clicked(188, 24));
    assert_true(is_inspected(node("a"), 188, 24));
}

DEFINE_TEST(only_the_inspector_sees_through_clear_pixels_and_past_a_body)
{
    write_png("a.png", "r.", 10);
    write_png("b.png", "rr", 10);
    play("<sprite id='a' src='a.png'/>" ON_CLICK);
    assert_true(is_clicked(15, 5));
    assert_false(is_inspected(node("a"), 15, 5));

    play("<sprite id='a' src='b.png' flip-x='true'><body " TEN "/></sprite>" ON_CLICK);
    assert_true(is_clicked(15, 5));
    assert_false(is_clicked(5, 5));
    assert_true(is_inspected(node("a"), 5, 5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_node_is_hit_where_it_is_drawn),
        PLAY_TEST(a_click_follows_a_layers_parallax),
        PLAY_TEST(only_the_inspector_sees_through_clear_pixels_and_past_a_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

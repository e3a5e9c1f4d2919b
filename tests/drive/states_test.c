#include "support/driven.h"

#include "support/window_levels.h"

#define WINDOW "'window':{'width':32,'height':8},"
#define SPRITE(id, images, x, more)                                                                \
    "{'id':'" id "','images':[" images "],'location':{'x':" #x ",'y':0}" more "}"

static Driven *drive_with_images(const char *arguments)
{
    write_png("images/r.png", "r", 8);
    write_png("images/g.png", "g", 8);
    write_png("images/b.png", "b", 2);
    return drive(arguments);
}

DEFINE_TEST(sprites_draw_in_order_at_their_sizes_over_the_background)
{
    Driven *game = drive_with_images("");
    tell(game,
         "'window':{'width':32,'height':8,'background':'b.png'},'unknown':[{}],'sprites':[" SPRITE(
             "a", "'r.png'", 0,
             ",'size':{'width':24,'height':8},'hp':{'a':[1]}") "," SPRITE("b", "'images/g.png'", 8,
                                                                          "") "," SPRITE("c", "", 0,
                                                                                         "") "]");
    assert_shoots(game, 8, "rgrb");
    tell(game, "'window':{'width':32,'height':8,'background':''},'sprites':[" SPRITE(
                   "b", "'g.png'", 8, "") "," SPRITE("a", "'r.png'", 0,
                                                     ",'size':{'width':16,'height':8}") "]");
    assert_shoots(game, 8, "rrkk");
    tell(game, "'window':{'width':16,'height':8},'sprites':[" SPRITE(
                   "b", "'g.png'", 0, "") "," SPRITE("b", "'r.png'", 8, "") "]");
    assert_shoots(game, 8, "gr");
    assert_null(strstr(game->log->str, "error"));
}

DEFINE_TEST(an_animation_keeps_its_place_by_id)
{
#define BLINKER(id, x) SPRITE(id, "'r.png','g.png'", x, ",'frame_delay':500")
    Driven *game = drive_with_images("");
    tell(game, WINDOW "'sprites':[" BLINKER("a", 0) "," BLINKER("b", 8) "]");
    tell(game, "'op':'step','ticks':29");
    tell(game, WINDOW "'sprites':[" BLINKER("c", 0) "," BLINKER("a", 16) "]");
    assert_shoots(game, 8, "rkrk");
    tell(game, "'op':'step'");
    tell(game, WINDOW "'sprites':[" BLINKER("b", 8) "," BLINKER("c", 0) "," BLINKER("a", 16) "]");
    assert_shoots(game, 8, "rrgk");
}

DEFINE_TEST(text_is_plain_and_black_unless_coloured)
{
#define TEXT(more)                                                                                 \
    "'text':[{'id':'t','content':'<i>{M}','size':30,'location':{'x':0,'y':0}" more "}]"
    Driven *game = drive_with_images("");
    tell(game, "'window':{'width':200,'height':40,'background':'b.png'}," TEXT(""));
    assert_true(count_pixels(shoot(game), BLACK) > 100);
    tell(game, "'default_font':'Gone.ttf'," TEXT(",'color':{'r':220,'g':30,'b':30}"));
    assert_contains(await_line(game, "warning"), "cannot read the font 'Gone.ttf'");
    assert_true(count_pixels(shoot(game), RED) > 100);
    assert_contains(demand(game, "'op':'node','node':'t'"), "'text':'<i>{M}'");
}

DEFINE_TEST(a_state_replaces_only_what_states_made)
{
    write_scene("scene.xml", 32, 8, "<rect width='16' height='8' fill='#f0c814'/>");
    Driven *game = drive_with_images("scene.xml");
    tell(game, "'window':{'background':'b.png'},'sprites':[" SPRITE("a", "'r.png'", 8, "") "]");
    tell(game, "'op':'add','kind':'sprite','src':'g.png','x':24");
    assert_shoots(game, 8, "yrbg");
    tell(game, "'sprites':[]");
    assert_shoots(game, 8, "yykg");
    tell(game, "'sprites':[" SPRITE("a", "'r.png'", 16, "") "]");
    tell(game, "'op':'restart'");
    assert_shoots(game, 8, "yyrk");
}

DEFINE_TEST(a_state_that_makes_the_scene_restart_without_end_stops_play)
{
    Driven *game = drive_with_images("");
    tell(game, "'op':'add','kind':'on','when':'count(a)','children':[{'kind':'restart'}]");
    tell(game, "'sprites':[" SPRITE("a", "'r.png'", 0, "") "]");
    tell(game, "'op':'step'");
    assert_contains(await_line(game, "error"), "leaves the scene as soon as it starts");
    assert_int_equal(finish(game), 0);
}

DEFINE_TEST(an_image_is_reported_once_and_follows_its_file)
{
    Driven *game = drive_with_images("");
    for (int i = 0; i < 3; i++)
        ask(game, WINDOW
            "'sprites':[" SPRITE("a", "'new.png'", 0, ",'size':{'width':8,'height':8}") "," SPRITE(
                "b", "'g.png'", 8, "") "]");
    assert_int_equal(count_text(game->log->str, "'action':'error'"), 1);
    assert_contains(game->log->str, "'line':1,'message':'cannot read the image \\'new.png\\'");
    assert_shoots(game, 8, "?gkk");
    write_png("images/new.png", "y", 8);
    await_line(game, "reloaded");
    assert_shoots(game, 8, "ygkk");
    write_png("images/g.png", "b", 8);
    AWAIT(pixel_at(shoot(game), 12, 4) == BLUE);
}

DEFINE_TEST(what_commands_did_to_a_states_nodes_outlasts_a_save)
{
    Driven *game = drive_with_images("");
    tell(game,
         WINDOW "'sprites':[%s,%s],'text':[{'id':'t','content':'old','location':{'x':40,'y':0}}]",
         SPRITE("a", "'r.png'", 0, ""), SPRITE("b", "'g.png'", 8, ""));
    tell(game, "'op':'move','node':'a','to':[16,0]");
    tell(game, "'op':'remove','node':'b'");
    demand(game, "'op':'set','node':'t','text':'new'");
    write_png("images/r.png", "y", 8);
    await_line(game, "reloaded");
    assert_shoots(game, 8, "kkyk");
    assert_contains(demand(game, "'op':'node','node':'t'"), "'text':'new'");
}

DEFINE_TEST(only_a_sprite_without_a_size_grows_with_its_present_art)
{
#define SIZED ",'size':{'width':8,'height':8}"
    Driven *game = drive_with_images("");
    demand(game, WINDOW "'sprites':[%s,%s]", SPRITE("a", "'r.png'", 0, ""),
           SPRITE("b", "'g.png'", 16, SIZED));
    demand(game, WINDOW "'sprites':[%s,%s]", SPRITE("a", "'r.png'", 0, SIZED),
           SPRITE("b", "'r.png'", 16, ""));
    write_png("images/r.png", "yy", 8);
    await_line(game, "reloaded");
    assert_shoots(game, 8, "ykyy");
}

DEFINE_TEST(images_dir_names_the_second_place)
{
    write_png("art/r.png", "y", 8);
    write_png("g.png", "w", 8);
    g_setenv("IMAGES_DIR", "art", TRUE);
    Driven *game = drive_with_images("");
    g_unsetenv("IMAGES_DIR");
    tell(game,
         WINDOW "'sprites':[" SPRITE("a", "'r.png'", 0, "") "," SPRITE("b", "'g.png'", 8, "") "]");
    assert_shoots(game, 8, "ywkk");
}

DEFINE_TEST(a_bad_line_names_its_number_and_cause_and_leaves_the_last_state)
{
    static const char *const cases[][2] = {
        {"not base64!", "neither a JSON object nor Base64, from byte 4"},
        {"e30", "as Base64 it is cut short"},
        {"//4=", "nor is what it holds as Base64"},
        {"[1]", "neither a JSON object"},
        {"{", "ends before its JSON is closed"},
        {"{'a':1,}", "broken JSON near byte 8"},
        {"{'op':'step'} 1", "something follows the object"},
        {"{'a':'\xff'}", "not UTF-8, from byte 7"},
        {"{'opp':'step'}", "a command needs 'op'"},
        {"{'sprites':3}", "sprites should be a list"},
        {"{'sprites':[[]]}", "sprites[0] should be an object"},
        {"{'sprites':[" SPRITE("a", "", 0, "") ",{'images':[]}]}",
         "sprites[1].location is missing"},
        {"{'sprites':[" SPRITE("a", "'r.png',2", 0, "") "]}",
         "sprites[0].images[1] should be a file's name"},
        {"{'sprites':[" SPRITE("a", "", 1e99, "") "]}",
         "sprites[0].location.x should be a number from"},
        {"{'window':{'width':0}}", "window.width should be a number from 1 to 16384"},
        {"{'text':[{'content':1}]}", "text[0].content should be a string"},
    };
    Driven *game = drive_with_images("");
    tell(game, WINDOW "'sprites':[" SPRITE("a", "'r.png'", 8, "") "]");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strdelimit(g_strconcat(cases[i][0], "\n\n", NULL), "'", '"');
        send_bytes(game, line, strlen(line));
        const char *error = await_line(game, "error");
        g_autofree char *number = g_strdup_printf("'line':%zu,", 2 + 2 * i);
        assert_contains(error, number);
        assert_contains(error, cases[i][1]);
    }
    assert_shoots(game, 8, "krkk");
}

DEFINE_TEST(base64_line_ends_and_a_byte_order_mark_make_no_difference)
{
    Driven *game = drive_with_images("--screenshot last.png");
    g_autofree char *json = g_strdelimit(
        g_strdup("\n{" WINDOW "\n'sprites':[" SPRITE("a", "'r.png'", 8, "") "]}\n"), "'", '"');
    g_autofree char *encoded = g_base64_encode((const guchar *)json, strlen(json));
    g_autofree char *lines = g_strconcat("\xef\xbb\xbf{\"op\":\"step\"}\r\n \r\n", encoded, NULL);
    send_bytes(game, lines, strlen(lines));
    assert_int_equal(finish(game), 0);
    assert_null(strstr(game->log->str, "error"));
    g_autoptr(Image) picture = read_png("last.png");
    assert_letters(picture, 8, "krkk");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(sprites_draw_in_order_at_their_sizes_over_the_background),
        WINDOW_TEST(an_animation_keeps_its_place_by_id),
        WINDOW_TEST(text_is_plain_and_black_unless_coloured),
        WINDOW_TEST(a_state_replaces_only_what_states_made),
        WINDOW_TEST(a_state_that_makes_the_scene_restart_without_end_stops_play),
        WINDOW_TEST(an_image_is_reported_once_and_follows_its_file),
        WINDOW_TEST(what_commands_did_to_a_states_nodes_outlasts_a_save),
        WINDOW_TEST(only_a_sprite_without_a_size_grows_with_its_present_art),
        WINDOW_TEST(images_dir_names_the_second_place),
        WINDOW_TEST(a_bad_line_names_its_number_and_cause_and_leaves_the_last_state),
        WINDOW_TEST(base64_line_ends_and_a_byte_order_mark_make_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

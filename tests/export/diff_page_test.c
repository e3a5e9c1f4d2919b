/* The page that `diff -o review.html` writes. */
#include "support/diffing.h"

static char *review(const char *operands, int status)
{
    g_autoptr(Outcome) outcome = run_diorama("diff %s -o review.html", operands);
    assert_int_equal(outcome->status, status);
    return read_text("review.html");
}

static guint count_of(const char *page, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(page, part, -1);
    return g_strv_length(pieces) - 1;
}

/* The colour at the middle of the first picture with that text for its `alt`. */
static Pixel middle_of(const char *page, const char *alt)
{
    g_autofree char *attribute = g_strdup_printf("alt=\"%s\"", alt);
    assert_contains(page, attribute);
    const char *start = strstr(strstr(page, attribute), "base64,") + strlen("base64,");
    g_autofree char *encoded = g_strndup(start, strcspn(start, "\""));
    size_t size = 0;
    const guchar *bytes = g_base64_decode_inplace(encoded, &size);
    write_bytes("decoded.png", bytes, size);
    g_autoptr(Image) picture = read_png("decoded.png");
    return pixel_at(picture, picture->canvas.width / 2, picture->canvas.height / 2);
}

/* One row of red tiles, but for those given. */
static void write_row(const char *path, const char *attributes, int first, int last)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int i = 0; i < 100; i++)
        g_string_append_printf(cells, "%s%d", i ? "," : "", i == 10 ? first : i == 90 ? last : 1);
    write_tmx(path, SQUARES(100, 1),
              SHEET "<layer name='a' %s><data encoding='csv'>%s</data></layer>", attributes,
              cells->str);
}

DEFINE_TEST(changes_far_apart_have_a_close_up_each)
{
    write_row("old.tmx", "", 2, 1);
    write_row("new.tmx", "", 3, 4);
    g_autofree char *page = review("old.tmx new.tmx", 1);
    assert_int_equal(count_of(page, "<article>"), 2);
    assert_int_equal(middle_of(page, "Before"), GREEN);
    assert_int_equal(middle_of(page, "After"), BLUE);
    assert_contains(page, "cell 10,0: <del>t:1</del> &rarr; <ins>t:2</ins>");
    assert_contains(page, "No new faults");
    assert_int_equal(count_of(page, "src=\""), count_of(page, "src=\"data:"));
}

DEFINE_TEST(a_hidden_layer_shows_where_it_changed)
{
    write_row("old.tmx", "visible='0'", 2, 1);
    write_row("new.tmx", "visible='0'", 3, 1);
    g_autofree char *page = review("old.tmx new.tmx", 1);
    assert_int_not_equal(middle_of(page, "Before"), middle_of(page, "After"));
}

DEFINE_TEST(before_and_after_line_up_across_a_resize)
{
    write_tmx("old.tmx", SQUARES(4, 1), SHEET LAYER("1,2,1,4"));
    write_tmx("new.tmx", SQUARES(7, 1), SHEET LAYER("0,0,0,1,3,1,4"));
    g_autofree char *page = review("old.tmx new.tmx", 1);
    const char *close_up = strstr(page, "</article>");
    assert_int_equal(middle_of(close_up, "Before"), GREEN);
    assert_int_equal(middle_of(close_up, "After"), BLUE);
}

DEFINE_TEST(names_stay_text)
{
    write_old_map("old/<i>.tmx");
    write_old_map("new/<i>.tmx");
    edit("new/<i>.tmx", "new/<i>.tmx", "'lever'", "'&lt;script>'", "'gate'", "'&lt;i>'",
         "name='spare'", "name='spare' opacity='&lt;i>'");
    g_autofree char *page = review("old new", 1);
    assert_contains(page, "&lt;script&gt;");
    assert_contains(page, "New faults: 1");
    assert_int_equal(count_of(page, "<script") + count_of(page, "<i>"), 0);
}

/* The walker starts at the left of a corridor, and a door to b.tmx is at its right. */
static void write_game(const char *folder, const char *walls, const char *other_map)
{
    g_autofree char *settings = g_build_filename(folder, "diorama.xml", NULL);
    write_text(settings,
               "<project version='1'><walk mode='top-down'/><door property='to'/></project>");
    g_autofree char *first = g_build_filename(folder, "a.tmx", NULL);
    write_tmx(
        first, GRID(orthogonal, 6, 1, 16, 16),
        SHEET LAYER_WITH(
            "name='ground' opactiy='1'",
            "1,1,1,1,1,1") "<layer name='collision'><data "
                           "encoding='csv'>%s</data></layer><objectgroup>\n"
                           "<object id='1' name='player' x='0' y='0' width='16' height='16'/>\n"
                           "<object id='2' x='80' y='0' width='16' height='16'><properties>"
                           "<property name='to' "
                           "value='b.tmx'/></properties></object></objectgroup>",
        walls);
    g_autofree char *second = g_build_filename(folder, other_map, NULL);
    write_cell(second, 'r');
}

DEFINE_TEST(only_what_the_change_broke_is_listed)
{
    write_game("old", "0,0,0,0,0,0", "b.tmx");
    write_game("walled", "0,0,0,1,0,0", "b.tmx");
    write_game("renamed", "0,0,0,0,0,0", "c.tmx");
    g_autofree char *walled = review("old walled", 1);
    assert_contains(walled, "Goals that can no longer be reached: 1");
    assert_int_equal(count_of(walled, "class=\"broken\""), 1);
    g_autofree char *renamed = review("old renamed", 1);
    assert_contains(renamed, "Broken doors: 1");
    assert_int_equal(count_of(renamed, "class=\"broken\""), 1);
    write_game("thicker", "0,0,1,1,0,0", "b.tmx");
    g_autofree char *lost_before = review("walled/a.tmx thicker/a.tmx", 1);
    assert_contains(lost_before, "No new faults");
}

DEFINE_TEST(a_page_is_written_for_no_change_and_for_a_broken_file)
{
    write_old_map("old/a.tmx");
    write_old_map("new/a.tmx");
    g_autofree char *same = review("old new", 0);
    assert_contains(same, "No level has changed");
    write_text("new/a.tmx", "<map");
    g_autofree char *broken = review("old new", 2);
    assert_contains(broken, "not compared");
    assert_contains(broken, "[syntax]");
}

DEFINE_TEST(it_replaces_only_another_review)
{
    write_old_map("old/a.tmx");
    write_old_map("new/a.tmx");
    write_text("mine.html", "<!DOCTYPE html><title>Mine</title>");
    assert_trouble("old new -o mine.html", "mine.html");
    assert_trouble("old/a.tmx new/a.tmx -o mine.html", "mine.html");
    g_autofree char *kept = read_text("mine.html");
    assert_contains(kept, "Mine");
}

DEFINE_TEST(each_outline_has_the_number_of_its_entry)
{
    static const char map[] = "<objectgroup name='o'><object id='1' name='a' x='%d' y='40' "
                              "width='%d' height='16'/>%s</objectgroup>";
    write_tmx("old.tmx", GRID(orthogonal, 10, 10, 16, 16), map, 20, 16, "");
    write_tmx("new.tmx", GRID(orthogonal, 10, 10, 16, 16), map, 24, 20,
              "<object id='2' name='b' x='100' y='40' width='16' height='16'/>");
    g_autofree char *page = review("old.tmx new.tmx", 1);
    assert_contains(page, "<li><b class=\"number\">1</b>moved");
    assert_contains(page, "<li>width");
    assert_contains(page, "<li><b class=\"number\">2</b><ins>added");

    /* At three times their size, the two objects are 76 * 3 pixels apart. */
    const char *after = strstr(page, "<span class=\"after\">");
    assert_contains(after, "left:calc(186*100%/640);top:calc(148*100%/348)\">1</b>");
    assert_contains(after, "left:calc(414*100%/640);top:calc(148*100%/348)\">2</b>");
    assert_int_equal(count_of(page, "<b class=\"number\" style"), 3);

    /* The other way round, the second object is gone, and both pictures mark where it was. */
    g_autofree char *undone = review("new.tmx old.tmx", 1);
    assert_int_equal(count_of(undone, "left:calc(414*100%/640);top:calc(148*100%/348)"), 2);

    write_tmx("one.tmx", GRID(orthogonal, 10, 10, 16, 16), map, 24, 20, "");
    g_autofree char *alone = review("old.tmx one.tmx", 1);
    assert_int_equal(count_of(alone, "class=\"number\""), 0);
}

DEFINE_TEST(a_change_millions_of_pixels_away_is_in_its_close_up)
{
    write_tmx("old.tmx", SQUARES(1, 1), SHEET "<objectgroup name='o'/>");
    write_tmx("new.tmx", SQUARES(1, 1),
              SHEET "<objectgroup name='o'><object id='1' gid='2' x='9000000' y='0' width='16' "
                    "height='16'/></objectgroup>");
    g_autofree char *page = review("old.tmx new.tmx", 1);
    assert_int_equal(middle_of(page, "After"), GREEN);
}

DEFINE_TEST(no_folder_of_the_machine_is_on_the_page)
{
    g_autofree char *here = g_get_current_dir();
    write_png("new/art.png", "r", 2);
    write_tmx("old/maps/a.tmx", SQUARES(1, 1), "%s", "");
    write_tmx("new/maps/a.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../ART.png'/></imagelayer>");
    g_autofree char *operands = g_strdup_printf("%s/old/maps/a.tmx %s/new/maps/a.tmx", here, here);
    g_autofree char *page = review(operands, 1);
    assert_contains(page, "[path-case]");
    assert_int_equal(count_of(page, here), 0);
}

DEFINE_TEST(the_page_says_if_a_change_may_hide_outside_the_root)
{
    write_tmx("old/a.tmx", SQUARES(1, 1), "<imagelayer><image source='../t.png'/></imagelayer>");
    write_tmx("far/new/a.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../t.png'/></imagelayer>");
    g_autofree char *page = review("old far/new", 2);
    assert_contains(page, "could not be compared in full");
    assert_int_equal(count_of(page, "the folder given by --root"), 0); /* none was given */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(changes_far_apart_have_a_close_up_each),
        TEST(a_hidden_layer_shows_where_it_changed),
        TEST(before_and_after_line_up_across_a_resize),
        TEST(names_stay_text),
        TEST(only_what_the_change_broke_is_listed),
        TEST(a_page_is_written_for_no_change_and_for_a_broken_file),
        TEST(it_replaces_only_another_review),
        TEST(each_outline_has_the_number_of_its_entry),
        TEST(a_change_millions_of_pixels_away_is_in_its_close_up),
        TEST(no_folder_of_the_machine_is_on_the_page),
        TEST(the_page_says_if_a_change_may_hide_outside_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

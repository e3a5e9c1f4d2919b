/* A level reaches nothing but plain files, and with --root only those in that folder. */
#include "support/capped.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define IMAGE(path) "<imagelayer><image source='" path "'/></imagelayer>"
#define TILESET(path) "<tileset firstgid='1' source='" path "'/>" LAYER("1")

DEFINE_TEST(entities_are_not_expanded)
{
    g_autoptr(GString) entities = g_string_new("<!ENTITY e0 'ha'>");
    for (int i = 1; i <= 30; i++)
        g_string_append_printf(entities, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    write_text("a.xml", "<!DOCTYPE scene [%s]>" SCENE("<text>&e30;</text>"), entities->str);
    assert_refused(LITTLE_MEGABYTES, "a.xml", "entity declarations are not allowed");
    write_text("a.xml", "<!DOCTYPE scene [<!ATTLIST group %s>]>" SCENE("<group/>"),
               repeated(60000, "a# CDATA 'x' "));
    assert_refused(LITTLE_MEGABYTES, "a.xml", "attribute declarations are not allowed");
    write_text("a.xml", "<!DOCTYPE scene [<!ENTITY %% e SYSTEM 'a.dtd'>%%e;]>" SCENE(""));
    assert_refused(LITTLE_MEGABYTES, "a.xml", "entity declarations are not allowed");
}

DEFINE_TEST(no_url_is_fetched)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(listener, 8), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d/a", ntohs(address.sin_port));

    write_text("a.tmx",
               "<!DOCTYPE map SYSTEM '%s'><map " SQUARES(
                   1, 1) "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
                         "xsi:noNamespaceSchemaLocation='%s'/>",
               url, url);
    assert_capped(LITTLE_MEGABYTES, "check a.tmx", 0, "");
    write_tmx("a.tmx", SQUARES(1, 1), TILESET("%s") IMAGE("%s"), url, url);
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "there is no such file");
    assert_int_equal(accept4(listener, NULL, NULL, SOCK_CLOEXEC), -1);
    close(listener);
}

/* Nothing ever writes to the pipe, so a read of it would never end. */
DEFINE_TEST(a_pipe_or_a_device_is_not_read)
{
    static const char words[] = "it is a pipe or a device";
    static const char *const bodies[] = {TILESET("pipe"), IMAGE("pipe"), TILESET("/dev/zero"),
                                         IMAGE("/dev/zero"),
                                         "<objectgroup><object template='pipe'/></objectgroup>"};
    assert_int_equal(mkfifo("pipe", 0600), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        write_tmx("a.tmx", SQUARES(1, 1), "%s", bodies[i]);
        assert_refused(LITTLE_MEGABYTES, "a.tmx", words);
    }
    write_text("a.xml", SCENE("<include src='pipe'/>"));
    assert_refused(LITTLE_MEGABYTES, "a.xml", words);
    write_text("a.xml", "<!DOCTYPE scene SYSTEM 'pipe'>" SCENE(""));
    assert_capped(LITTLE_MEGABYTES, "check a.xml", 0, "");
}

DEFINE_TEST(the_root_holds_against_dots_and_links)
{
    static const char words[] = "outside the folder given by --root";
    static const char *const bodies[] = {
        IMAGE("../t.png"),       IMAGE("link.png"),   IMAGE("up/t.png"),
        IMAGE("..\\t.png"),      IMAGE("../T.PNG"),   IMAGE("LINK.png"),
        IMAGE("../inner/t.png"), TILESET("../t.tsx"), TILESET("up/t.tsx"),
    };
    write_png("t.png", "r", 2);
    write_png("inner/t.png", "r", 2);
    write_text("t.tsx",
               "<tileset name='t' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>");
    write_cell("in/a.tmx", 'r');
    assert_int_equal(symlink("../t.png", "in/link.png"), 0);
    assert_int_equal(symlink("..", "in/up"), 0);
    assert_capped(LITTLE_MEGABYTES, "check in/a.tmx --root in", 0, "");
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        write_tmx("in/a.tmx", SQUARES(1, 1), "%s", bodies[i]);
        assert_capped(LITTLE_MEGABYTES, "check in/a.tmx", 0, "");
        assert_refused(LITTLE_MEGABYTES, "in/a.tmx --root in", words);
    }
    write_cell("outside.tmx", 'r');
    assert_int_equal(symlink("../outside.tmx", "in/linked.tmx"), 0);
    assert_refused(LITTLE_MEGABYTES, "in/linked.tmx --root in", words);
}

/* The kernel follows links to any depth of folders, where realpath gives up at PATH_MAX. */
DEFINE_TEST(the_root_holds_against_a_link_too_deep_to_resolve)
{
    enum { DEPTH = 20 };
    const char *long_name = repeated(250, "d");
    g_autofree char *outside = g_canonicalize_filename("t.png", NULL);
    write_png(outside, "r", 2);
    write_tmx("in/a.tmx", SQUARES(1, 1), IMAGE("%slink.png"), repeated(DEPTH, "s/"));
    assert_int_equal(chdir("in"), 0);
    for (int i = 0; i < DEPTH; i++)
        assert_false(mkdir(long_name, 0700) || symlink(long_name, "s") || chdir("s"));
    assert_int_equal(symlink(outside, "link.png"), 0);
    assert_int_equal(chdir(*state), 0);

    assert_capped(LITTLE_MEGABYTES, "check in/a.tmx", 0, "");
    assert_refused(LITTLE_MEGABYTES, "in/a.tmx --root in", "outside the folder given by --root");
    outcome_free(run_script("rm -r in")); /* which is too deep for the usual clearing up */
}

DEFINE_TEST(a_path_of_endless_folders_is_refused)
{
    write_tmx("a.tmx", SQUARES(1, 1), IMAGE("%st.png"), repeated(200000, "a/"));
    assert_refused(LITTLE_MEGABYTES, "a.tmx --root .", "cannot read the image");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(entities_are_not_expanded),
        TEST(no_url_is_fetched),
        TEST(a_pipe_or_a_device_is_not_read),
        TEST(the_root_holds_against_dots_and_links),
        TEST(the_root_holds_against_a_link_too_deep_to_resolve),
        TEST(a_path_of_endless_folders_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

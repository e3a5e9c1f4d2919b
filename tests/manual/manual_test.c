#include "support/page.h"

static void assert_then(const char *commands, const char *pattern)
{
    g_autofree char *output = page_then(commands);
    if (!g_pattern_match_simple(pattern, output))
        fail_msg("%s\nprinted\n%s\nnot\n%s", commands, output, pattern);
}

DEFINE_TEST(the_readme_works)
{
    page_follow("README.md");
    assert_then("ls pics/index.html pics/level.tmx.png | wc -l", "2");
}

DEFINE_TEST(a_level_is_previewed_and_walked)
{
    page_follow("docs/previewing.md");
}

DEFINE_TEST(the_first_game_is_won_lost_and_restarted)
{
    page_follow("docs/first-game.md");
    assert_then("sweep 4800 | play_gold 4800", "lives:3 lost:false score:10 won:true");
    assert_then("press Up 0 1 | play_gold 900", "lives:0 lost:true score:? won:false");
    assert_then("press Space 900 901 | play_gold 910", "lives:3 lost:false score:0 won:false");
}

DEFINE_TEST(the_platformer_has_coins_and_leads_to_its_next_level)
{
    page_follow("docs/platformer.md");
    assert_then(
        "drive_mine '{\"op\":\"step\",\"ticks\":170,\"keys\":[\"Right\"]}' \"$(visit 2040 180)\"",
        "*summit-2.tmx\nvars: coins: 2");
}

DEFINE_TEST(the_quest_keeps_its_key_through_a_door)
{
    page_follow("docs/many-maps.md");
    assert_then("sed -i s/doorstop/doorstep/ lantern-house.tmx;"
                "drive_mine \"$(visit 91 158)\" \"$(visit 242 100)\" \"$(visit 152 168)\"",
                "*lantern-house.tmx lantern-village.tmx\nvars: has-key: 1*");
}

#define WORKFLOW "run_workflow .github/workflows/maps.yml"

DEFINE_TEST(the_workflow_draws_changes_and_stops_a_fault)
{
    need_program("git");
    page_follow("docs/ci.md");
    assert_then(WORKFLOW, "*maps/cave.tmx*moved: 48,112 -> 112,136*");
    assert_then("(cd ~/review; grep -c '<h2>maps/cave.tmx' changes.html; ls "
                "gallery/*.tmx.png gallery/*.html)",
                "1\n"
                "gallery/cave.tmx.png\ngallery/harbour.tmx.png\ngallery/index.html");

    /* A warning stops neither the hook nor the workflow, and neither lists it. */
    assert_then(
        "sed -i 's/<layer /&opactiy=\"1\" /' maps/harbour.tmx; git commit -qam Typo;" WORKFLOW
        " >~/log 2>&1; grep -c ::warning ~/log || true",
        "2 files checked: 0 errors, ? warning*\n0");

    /* With main moved up, the only change is to art. */
    assert_then("git branch -f main; "
                "diorama render maps/cave.tmx --size 512 -o ~/other.png; cp ~/other.png "
                "assets/arena/arena.png;"
                "git commit -qam Art --no-verify; " WORKFLOW " >~/log 2>&1 || true;"
                "grep -o '<h2>[^<]*' ~/review/changes.html",
                "*maps/cave.tmx");

    assert_then(
        "git rm --quiet --cached assets/arena/arena.png; git commit -m Lose || echo refused",
        "*arena.png*[missing-file]*refused");
    assert_then("git commit --quiet --no-verify -m Lose; " WORKFLOW " || echo failed",
                "*::error file=assets/arena/arena.tsx,line=3*failed");
    assert_then("cd ~/review; ls gallery/*.html; grep -o 'New faults' changes.html",
                "*index.html\nNew faults");
}

DEFINE_TEST(each_side_of_a_conflict_is_shown)
{
    need_program("git");
    page_follow("docs/ci.md");
    assert_then(
        "git switch -q main; sed -i 's/x=\"48\" y=\"112\"/x=\"64\" y=\"112\"/' maps/cave.tmx;"
        "git commit -qam Move; git switch -q review; git merge main >/dev/null || true;"
        "git diff :1:maps/cave.tmx :3:maps/cave.tmx; git diff :1:maps/cave.tmx :2:maps/cave.tmx",
        "*moved: 48,112 -> 64,112*moved: 48,112 -> 112,136");
}

DEFINE_TEST(two_branches_are_merged_and_a_conflict_is_settled)
{
    need_program("git");
    page_follow("docs/merging.md");
    assert_then("git status --short; git diff main -- maps | cat",
                "?? conflicts.png\n*summary: 3 cells in 1 layer*\"chest\"*");
    assert_then("grep -c 'x=\"112\" y=\"96\"' maps/cave.tmx", "1");
}

DEFINE_TEST(maps_are_drawn_singly_and_in_batches)
{
    page_follow("docs/tmxrasterizer.md");
    assert_then("ls new.png same.png small/*/*", "new.png\nsame.png\nsmall/maps/cave.tmx.png");
}

static Image *drawn_by(const char *command)
{
    g_autofree char *commands = g_strconcat(command, " drawn.png", NULL);
    g_free(page_then(commands));
    return read_png("drawn.png");
}

static int count_differences(const char *command, const char *other)
{
    g_autoptr(Image) a = drawn_by(command);
    g_autoptr(Image) b = drawn_by(other);
    assert_size(a, b->canvas.width, b->canvas.height);
    int count = 0;
    for (int y = 0; y < a->canvas.height; y++)
        for (int x = 0; x < a->canvas.width; x++)
            count += !pixels_are_near(pixel_at(a, x, y), pixel_at(b, x, y), 16);
    return count;
}

static void assert_option_matches(const char *arguments, const char *option)
{
    g_autofree char *theirs = g_strconcat("tmxrasterizer ", arguments, NULL);
    g_autofree char *ours = g_strconcat("diorama render ", arguments, NULL);
    g_autofree char *matched = g_strjoin(" ", "diorama render", option, arguments, NULL);
    int before = count_differences(theirs, ours);
    int after = count_differences(theirs, matched);
    if (after >= before / 2)
        fail_msg("%d pixels differ with %s, and %d without", after, option, before);
}

DEFINE_TEST(tmxrasterizer_differs_as_its_guide_says)
{
    need_program("tmxrasterizer");
    g_free(page_then("some_maps;"
                     "sed 's/<map /&backgroundcolor=\"#ff0000\" /' maps/cave.tmx >maps/red.tmx;"
                     "sed 's/arena.tsx/gone.tsx/' maps/cave.tmx >maps/broken.tmx"));
    assert_option_matches("--scale 2 --hide-layer actors maps/cave.tmx", "--smoothing");
    assert_option_matches("--show-layer actors maps/cave.tmx", "--shapes");
    assert_option_matches("--show-layer walls maps/red.tmx", "--background transparent");
    assert_then("tmxrasterizer maps/broken.tmx a.png; diorama render maps/broken.tmx b.png || "
                "echo $? ?.png",
                "*broken.tmx:3:*\n1 a.png");
}

/* The reference pages show commands for developers, and driving.md has a test of its own. */
DEFINE_TEST(no_new_page_goes_untested)
{
    assert_prints("ls \"$TOP/docs\" | sed -n 's/\\.md$//p' | "
                  "grep -vxE 'architecture|driving|formats|fuzzing|speed|walking' | xargs",
                  "ci first-game many-maps merging platformer previewing projects publishing "
                  "tmxrasterizer");
}

DEFINE_TEST(every_link_leads_to_a_file)
{
    assert_prints("cd \"$TOP\"; for page in README.md docs/*.md; do"
                  "  grep -o '](\\([^):#]*\\)[)#]' $page | tr -d ']()#' | while read -r link; do"
                  "    test -e \"$(dirname $page)/$link\" || echo \"$page: $link\"; done; done",
                  "");
}

DEFINE_TEST(every_picture_is_shown_and_can_be_made_again)
{
    assert_prints(
        "cd \"$TOP/docs\"; for picture in *.png *.gif; do"
        "  grep -q \"[(/]$picture)\" ../README.md *.md &&"
        "  grep -q \"\\\"$picture\\\"\" ../tests/manual/pictures.c || echo $picture; done",
        "");
}

#define BLOCK(words, body) "```" words "\n" body "\n```\n"
#define SCENE "<scene version='1' width='8' height='8'>\n</scene>"

DEFINE_TEST(a_broken_or_untested_block_is_a_fault)
{
    const char *pages[][2] = {
        {BLOCK("sh", "diorama play paddle --wlak\ntrue"), "1: *gave 1, not 0*--wlak*"},
        {BLOCK("sh", "diorama rendr && true"), "1: *gave 2, not 0*"},
        {BLOCK("sh", "./quickstart bild"), "1: *gave 1, not 0*"},
        {BLOCK("sh", "sudo true"), "1: *gave 1, not 0*"},
        {BLOCK("sh status=1", "true"), "1: *gave 0, not 1*"},
        {BLOCK("sh", "echo a") BLOCK("text", "b"), "4: the real output is\na\n"},
        {BLOCK("xml file=a.xml", SCENE) BLOCK("xml add=a.xml", "<rct/>"), "5: *unknown-element*"},
        {BLOCK("xml", SCENE), "1: nothing tests*"},
        {BLOCK("", "true"), "1: nothing tests*"},
        {BLOCK("sh skip", "true"), "1: \"skip\" means nothing*"},
        {"Run:\n\n    true\n", "3: only blocks*"},
        {"- Run:\n  ```sh\n  true\n  ```\n", "2: only blocks*"},
        {"```sh\ntrue\n", "1: the block has no end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        write_text("page.md", "%s", pages[i][0]);
        g_autofree char *fault = page_find_fault("page.md");
        g_autofree char *pattern = g_strconcat("page.md:", pages[i][1], NULL);
        if (!fault || !g_pattern_match_simple(pattern, fault))
            fail_msg("%sgave %s", pages[i][0], fault ? fault : "no fault");
    }
}

DEFINE_TEST(a_whole_game_is_linked_set_up_and_held_to_rules)
{
    page_follow("docs/projects.md");
}

DEFINE_TEST(levels_and_play_are_filmed)
{
    page_follow("docs/publishing.md");
    assert_then("ls *.gif *.apng | xargs", "cave.gif harbour.apng route.gif run.gif");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_readme_works),
        TEST(a_level_is_previewed_and_walked),
        TEST(the_first_game_is_won_lost_and_restarted),
        TEST(the_platformer_has_coins_and_leads_to_its_next_level),
        TEST(the_quest_keeps_its_key_through_a_door),
        TEST(the_workflow_draws_changes_and_stops_a_fault),
        TEST(each_side_of_a_conflict_is_shown),
        TEST(two_branches_are_merged_and_a_conflict_is_settled),
        TEST(maps_are_drawn_singly_and_in_batches),
        TEST(tmxrasterizer_differs_as_its_guide_says),
        TEST(no_new_page_goes_untested),
        TEST(every_link_leads_to_a_file),
        TEST(every_picture_is_shown_and_can_be_made_again),
        TEST(a_broken_or_untested_block_is_a_fault),
        TEST(a_whole_game_is_linked_set_up_and_held_to_rules),
        TEST(levels_and_play_are_filmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

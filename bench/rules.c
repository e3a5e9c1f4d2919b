/* `check` of a whole game with doors and ten rules, against the same game with no settings. */
#include "bench.h"

enum { RUNS = 9, MAPS = 400, SIDE = 48, OBJECTS = 40 };

static const char SETTINGS[] = "<project version='1'>\n"
                               "<door property='to' at='{self.at}'/>\n"
                               "<rule name='player' of='player' count='1'/>\n"
                               "<rule name='layer' each='layer' of='things' count='1'/>\n"
                               "<rule name='tileset' each='tile' be='*:0-607'/>\n"
                               "<rule name='border' each='cell' if='edge' be='*:*'/>\n"
                               "<rule name='holes' each='cell' be='*:*'/>\n"
                               "<rule name='classes' be='player, door, sign'/>\n"
                               "<rule name='placed' must='on-grid and inside'/>\n"
                               "<rule name='text' of='sign' must='self.text'/>\n"
                               "<rule name='icon' of='door' value='{self.icon}' file-in='.'/>\n"
                               "<rule name='connected' reached-from='map0.tmx'/>\n"
                               "</project>\n";

static void write_room(unsigned number)
{
    g_autofree char *path = g_strdup_printf("game/map%u.tmx", number);
    write_map(path, SIDE, 4, number);
    g_autoptr(GString) objects =
        g_string_new("<objectgroup name='things'><object type='player'/>\n");
    g_string_append_printf(
        objects,
        "<object type='door'><properties><property name='to' value='map%u'/><property name='at' "
        "value='player'/><property name='icon' value='tiles.png'/></properties></object>\n",
        (number + 1) % MAPS);
    for (int i = 0; i < OBJECTS; i++)
        g_string_append_printf(objects,
                               "<object type='sign' x='%d' y='16'><properties><property "
                               "name='text' value='Sign %d'/></properties></object>\n",
                               16 * i, i);
    g_string_append(objects, "</objectgroup></map>");
    g_autofree char *plain = NULL;
    if (!g_file_get_contents(path, &plain, NULL, NULL))
        g_error("cannot read %s", path);
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "</map>", objects->str, 1);
    write_file(path, text);
}

void bench_rules(void)
{
    time_command("mkdir -p game && cp tiles.png game");
    for (unsigned i = 0; i < MAPS; i++)
        write_room(i);
    g_autoptr(GString) settings = g_string_new(SETTINGS);
    double plain[RUNS];
    double ours[RUNS];
    for (int run = 0; run < RUNS; run++) {
        write_file("game/diorama.xml", settings);
        ours[run] = time_command("\"$DIORAMA\" check game 2>/dev/null");
        time_command("rm game/diorama.xml");
        plain[run] = time_command("\"$DIORAMA\" check game 2>/dev/null");
    }
    printf("rules: %d maps with ten rules in %.2f s, %.2fx the time of a check without settings\n",
           MAPS, median(ours, RUNS), median(ours, RUNS) / median(plain, RUNS));
}

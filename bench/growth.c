/* What ten times the input costs, through the whole program. Its peer is itself. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { RUNS = 3 };

#define MAP "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
#define TILESET(first)                                                                             \
    "<tileset firstgid='" first                                                                    \
    "' name='t' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>"
#define SCENE "<scene version='1' width='256' height='256'>"

/* The file is `start`, many of `piece` with each # as its number, and `end`. */
typedef struct {
    const char *name;
    int count;
    const char *start, *piece, *end;
} Input;

static const Input INPUTS[] = {
    {"cells", 4000000},
    {"objects", 20000, MAP TILESET("1") "<objectgroup>",
     "<object id='#' name='o#' gid='1' x='#' y='16'/>", "</objectgroup></map>"},
    {"layers", 5000, MAP TILESET("1"),
     "<layer id='#' name='l#'><data encoding='csv'>1</data></layer>", "</map>"},
    {"tilesets", 10000, MAP, TILESET("#000") "<objectgroup><object gid='#000'/></objectgroup>",
     "</map>"},
    {"properties", 50000, MAP "<properties>", "<property name='p#' value='#'/>",
     "</properties></map>"},
    {"scene nodes", 20000, SCENE, "<rect id='n#' x='#' width='8' height='8'/>", "</scene>"},
    {"templates", 5000, SCENE, "<template name='t#'><group/></template><use template='t#'/>",
     "</scene>"},
};

typedef struct {
    double seconds, megabytes;
} Cost;

static void write_input(const Input *input, int count)
{
    remove("grown.xml");
    if (!input->piece) {
        write_map("grown.xml", (int)sqrt(count), 1, 1);
        return;
    }
    g_autoptr(GString) text = g_string_new(input->start);
    g_auto(GStrv) parts = g_strsplit(input->piece, "#", -1);
    for (int i = 1; i <= count; i++) {
        g_autofree char *number = g_strdup_printf("%d", i);
        g_autofree char *piece = g_strjoinv(number, parts);
        g_string_append(text, piece);
    }
    write_file("grown.xml", g_string_append(text, input->end));
}

/* Processor time, which other programs disturb less than they do the clock. */
static Cost cost_of(const Input *input, int count)
{
    write_input(input, count);
    double seconds[RUNS];
    double megabytes[RUNS];
    for (int run = 0; run < RUNS; run++) {
        time_command("/usr/bin/time -f '%%U %%S %%M' -o cost \"$DIORAMA\" render grown.xml --size "
                     "256 -o grown.png");
        g_autofree char *line = NULL;
        g_file_get_contents("cost", &line, NULL, NULL);
        char *rest = line;
        seconds[run] = g_ascii_strtod(rest, &rest);
        seconds[run] += g_ascii_strtod(rest, &rest);
        megabytes[run] = g_ascii_strtod(rest, NULL) / 1024;
    }
    return (Cost){median(seconds, RUNS), median(megabytes, RUNS)};
}

void bench_growth(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(INPUTS); i++) {
        const Input *input = &INPUTS[i];
        Cost base = cost_of(input, 1);
        Cost small = cost_of(input, input->count);
        Cost large = cost_of(input, 10 * input->count);
        printf("growth: %d %s in %.2f s and %.0f MB; past start-up, %.1fx the time and %.1fx the "
               "memory of a tenth as many\n",
               10 * input->count, input->name, large.seconds, large.megabytes,
               (large.seconds - base.seconds) / (small.seconds - base.seconds),
               (large.megabytes - base.megabytes) / (small.megabytes - base.megabytes));
        fflush(stdout);
    }
}

/* Maps with more than tiles on them, against tmxrasterizer with its own defaults, and how the time
 * grows with their objects. These are processor times. */
#include "bench.h"

#include <stdio.h>
#include <sys/resource.h>

#include "base/random.h"

enum { RUNS = 3, CELL = 16, SIDE = 256, STICKERS = 6, FIRST_STICKER = 1000 };

#define RENDER "\"$DIORAMA\" render --shapes --smoothing --background transparent"

typedef enum { NO_OBJECTS, RESIZED, TURNED, SHAPES, TEXT } Objects;

typedef struct {
    const char *name;
    Objects objects;
    int count, smallest, largest; /* of the objects */
    const char *options, *more_layers, *orientation;
    int side; /* in cells, if not SIDE */
} Kind;

static const Kind KINDS[] = {
    {"resized art", RESIZED, 600, 100, 400},
    {"turned art", TURNED, 10000, 16, 64},
    {"shapes", SHAPES, 10000, 16, 128},
    {"text", TEXT, 5000, 60, 128},
    {"a repeating image",
     .more_layers = "<imagelayer repeatx='1' repeaty='1'><image source='dot.png'/></imagelayer>"},
    {"isometric", .orientation = "isometric"},
    {"enlarged", .options = "--scale 1.5"},
    {"shrunken", .options = "--scale 0.3"},
    {"a thumbnail of resized art", RESIZED, 600, 100, 400, "--size 600"},
    {"shrunken shapes", SHAPES, 10000, 16, 128, "--scale 0.2"},
    {"shrunken text", TEXT, 5000, 60, 128, "--scale 0.2"},
    {"a small map", .side = 32},
};

static double seconds_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static double processor_seconds(const char *command, const char *options)
{
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = seconds_of_children();
        time_command("%s %s", command, options ? options : "");
        seconds[run] = seconds_of_children() - start;
    }
    return median(seconds, RUNS);
}

static void write_picture(const char *path, int side, const char *nodes)
{
    g_autoptr(GString) scene = g_string_new(NULL);
    g_string_printf(scene, "<scene width='%d' height='%d'>%s</scene>", side, side, nodes);
    write_file("art.xml", scene);
    time_command("\"$DIORAMA\" render art.xml --background transparent -o %s", path);
}

/* Returns the tileset of them. */
static GString *write_stickers(void)
{
    GString *tileset = g_string_new(NULL);
    g_string_printf(tileset, "<tileset firstgid='%d' tilewidth='1024' tileheight='1024'>",
                    FIRST_STICKER);
    for (int i = 0; i < STICKERS; i++) {
        g_autofree char *path = g_strdup_printf("sticker%d.png", i);
        g_autofree char *nodes =
            g_strdup_printf("<ellipse width='1024' height='1024' fill='#000'/><ellipse x='20' "
                            "y='20' width='984' height='984' fill='#%x94'/>",
                            2 * i);
        write_picture(path, 1024, nodes);
        g_string_append_printf(tileset, "<tile id='%d'><image source='%s'/></tile>", i, path);
    }
    return g_string_append(tileset, "</tileset>");
}

static void add_object(GString *text, const Kind *kind, int index, int side, Random *random)
{
    double sizes = kind->largest - kind->smallest;
    g_string_append_printf(text, "<object x='%.0f'", random_fraction(random) * side * CELL);
    g_string_append_printf(text, " y='%.0f'", random_fraction(random) * side * CELL);
    g_string_append_printf(text, " width='%.0f'", kind->smallest + random_fraction(random) * sizes);
    g_string_append_printf(text, " height='%.0f'",
                           kind->smallest + random_fraction(random) * sizes);
    if (kind->objects == RESIZED)
        g_string_append_printf(text, " gid='%d'>", FIRST_STICKER + index % STICKERS);
    else if (kind->objects == TURNED)
        g_string_append_printf(text, " gid='%d' rotation='%d'>", 1 + index % DEMO_TILES,
                               index % 359);
    else if (kind->objects == TEXT)
        g_string_append_printf(text, "><text wrap='1'>Sign number %d</text>", index);
    else
        g_string_append(text, index % 2 ? "><ellipse/>" : ">");
    g_string_append(text, "</object>\n");
}

/* The objects lie as densely on a map of any side. */
static void write_kind(const Kind *kind, int side)
{
    g_autoptr(GString) text = map_begin(side, side, 2, 1);
    if (kind->orientation)
        g_string_replace(text, "orthogonal", kind->orientation, 1);
    if (kind->objects == RESIZED) {
        g_autoptr(GString) stickers = write_stickers();
        g_string_append(text, stickers->str);
    }
    g_string_append(text, "<objectgroup>");
    Random random = {1};
    for (int i = 0; i < (int64_t)kind->count * side * side / SIDE / SIDE; i++)
        add_object(text, kind, i, side, &random);
    g_string_append_printf(text, "</objectgroup>%s</map>\n",
                           kind->more_layers ? kind->more_layers : "");
    write_file("kind.tmx", text);
}

static double seconds_to_render(const Kind *kind, int side)
{
    write_kind(kind, side);
    return processor_seconds(RENDER " kind.tmx -o ours.png", kind->options);
}

void bench_kinds(void)
{
    write_picture("dot.png", 2, "<rect width='2' height='2' fill='#005ac85a'/>");
    for (const Kind *kind = KINDS; kind < KINDS + G_N_ELEMENTS(KINDS); kind++) {
        double ours = seconds_to_render(kind, kind->side ? kind->side : SIDE);
        double peer = processor_seconds("tmxrasterizer kind.tmx peer.png", kind->options);
        printf("kinds: %s in %.0f ms, %.1fx as fast as tmxrasterizer\n", kind->name, ours * 1000,
               peer / ours);
    }
}

static double seconds_to_spawn_and_remove(int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            text, "{\"op\":\"spawn\",\"template\":\"coin\",\"id\":\"c%d\",\"x\":%d,\"y\":%d}\n", i,
            i % 640, i % 479);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "{\"op\":\"remove\",\"node\":\"c%d\"}\n", i);
    write_file("commands", text);
    write_file("coins.xml",
               g_string_assign(text, "<scene width='640' height='480'><template name='coin'>"
                                     "<rect width='4' height='4'/></template></scene>"));
    return processor_seconds("\"$DIORAMA\" drive coins.xml --headless <commands >events", NULL);
}

void bench_objects(void)
{
    enum { SMALL_SIDE = 160, LARGE_SIDE = 506 }; /* which has ten times the area */
    for (const Kind *kind = KINDS; kind < KINDS + G_N_ELEMENTS(KINDS); kind++) {
        if (kind->objects == NO_OBJECTS || kind->options)
            continue;
        double small = seconds_to_render(kind, SMALL_SIDE);
        double large = seconds_to_render(kind, LARGE_SIDE);
        printf("objects: ten times the map with %s takes %.1fx the time (%.2f s)\n", kind->name,
               large / small, large);
    }
    double few = seconds_to_spawn_and_remove(5000);
    double many = seconds_to_spawn_and_remove(50000);
    printf("objects: 50,000 spawns and removals take %.1fx the time of 5,000 (%.2f s)\n",
           many / few, many);
}

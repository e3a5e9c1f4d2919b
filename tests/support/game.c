#include "support/game.h"

#include "load/load.h"
#include "session/merge.h"

static struct {
    Load *load;
    Sim *sim;
    Controls controls;
} game;

static void end_game(void)
{
    g_clear_pointer(&game.sim, sim_free);
    g_clear_pointer(&game.load, load_free);
}

int game_leave(void **state)
{
    end_game();
    return scratch_leave(state);
}

G_GNUC_PRINTF(1, 0)
static Load *load_scene(const char *format, va_list arguments)
{
    g_autofree char *content = g_strdup_vprintf(format, arguments);
    write_text("scene.xml",
               "<scene version='1' width='320' height='240'>%s"
               "<var name='n' value='0'/><var name='m' value='0'/></scene>",
               content);
    g_autoptr(AssetCache) assets = asset_cache_create((ReadMode)0);
    return load_level(assets, &(LoadOptions){"scene.xml"});
}

static const char *lines_of(const Faults *faults)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < faults_count(faults); i++)
        g_string_append_printf(lines, "%s\n", faults_get(faults, i)->line);
    return g_intern_string(lines->str);
}

static void take_over(Load *load)
{
    end_game();
    game.load = load;
    assert_string_equal(lines_of(load->faults), "");
    game.sim = sim_create(load->scene, &game.controls);
}

void play(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Load *load = load_scene(format, arguments);
    va_end(arguments);
    game.controls = (Controls){0};
    take_over(load);
}

void reload(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Load *load = load_scene(format, arguments);
    va_end(arguments);
    assert_non_null(load->scene);
    merge_play(load->scene, game.load->scene);
    take_over(load);
}

const char *faults_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(Load) load = load_scene(format, arguments);
    va_end(arguments);
    return lines_of(load->faults);
}

void write_wall_map(const char *rows, const char *objects)
{
    static const char tiles[] = ".#_^";
    g_autoptr(GString) cells = g_string_new(NULL);
    int count = 0;
    for (const char *at = rows; *at; at++)
        if (*at != ' ')
            g_string_append_printf(cells, "%s%td", count++ ? "," : "", strchr(tiles, *at) - tiles);
    int width = (int)strcspn(rows, " ");
    write_png("tiles.png", "rgb", 16);
    write_text("map.tmx",
               "<map version='1.10' orientation='orthogonal' width='%d' height='%d' "
               "tilewidth='16' tileheight='16'>"
               "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='3' "
               "columns='3'><image source='tiles.png' width='48' height='16'/>"
               "<tile id='0'><properties><property name='solid' type='bool' value='true'/>"
               "</properties></tile>"
               "<tile id='1'><objectgroup><object id='1' x='0' y='8' width='16' height='8'/>"
               "</objectgroup></tile><tile id='2' type='spikes'/></tileset>"
               "<layer id='1' name='ground' width='%d' height='%d'><data encoding='csv'>%s</data>"
               "</layer><objectgroup id='2' name='things'>%s</objectgroup></map>",
               width, count / width, width, count / width, cells->str, objects);
}

Scene *game_scene(void)
{
    return game.load->scene;
}

Sim *game_sim(void)
{
    return game.sim;
}

void ticks(Tick count)
{
    sim_advance(game.sim, count);
}

static void send(InputKind kind, const char *name)
{
    InputEvent event = {kind, key_from_name(name), .in_scene = game.controls.pointer};
    assert_int_not_equal(event.key, KEY_NONE);
    controls_apply(&game.controls, &event);
}

void press(const char *key)
{
    send(INPUT_PRESS, key);
}

void release(const char *key)
{
    send(INPUT_RELEASE, key);
}

void tap(const char *key)
{
    press(key);
    release(key);
}

void point_at(double x, double y)
{
    controls_apply(&game.controls, &(InputEvent){INPUT_MOTION, .in_scene = {x, y}});
}

void click(double x, double y)
{
    point_at(x, y);
    tap("Mouse Left");
}

static void gather(Node *from, Name name, GPtrArray *found)
{
    if (node_answers_to(from, name))
        g_ptr_array_add(found, from);
    for (size_t i = 0; i < node_child_count(from); i++)
        gather(node_child(from, i), name, found);
}

Node *nth_node(const char *name, int index)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    gather(game_scene()->root, name_intern(name), found);
    if (index >= (int)found->len)
        fail_msg("there are only %u of \"%s\"", found->len, name);
    return found->pdata[index];
}

Node *node(const char *name)
{
    return nth_node(name, 0);
}

int count_of(const char *name)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    gather(game_scene()->root, name_intern(name), found);
    return (int)found->len;
}

double value(const char *path)
{
    const char *dot = strchr(path, '.');
    g_autofree char *name = g_strndup(path, strcspn(path, "."));
    const Node *holder = dot ? node(name) : game_scene()->root;
    if (dot && field_named(dot + 1))
        return field_get(&holder->now, field_named(dot + 1));
    const Variable *variable = node_find_variable(holder, name_intern(dot ? dot + 1 : path));
    assert_non_null(variable);
    return variable->value.number;
}

const char *halt_message(void)
{
    return lines_of(sim_faults(game.sim));
}

/* The commands that look at play. Each first lets it take in all that came before. */
#include "base/path.h"
#include "player/drive/parts.h"
#include "wire/map_dump.h"
#include "wire/state_dump.h"

/* A rule that comes due may go to another scene, which may fail to load. */
static bool settle(Call *call)
{
    Run *run = call->driver->run;
    run_settle(run);
    call->scene = live_level_scene(run->level);
    call->sim = run->sim;
    return call->sim ||
           message_fail(call->message, "the scene has gone to one that cannot be loaded");
}

void op_state(Call *call)
{
    if (settle(call))
        dump_play(call->reply, call->scene);
}

void op_node(Call *call)
{
    g_autoptr(GPtrArray) nodes = settle(call) ? call_select(call, "node") : NULL;
    if (!nodes)
        return;
    json_open_array(call->reply, "nodes");
    for (guint i = 0; i < nodes->len; i++) {
        json_open_object(call->reply, NULL);
        dump_node(call->reply, nodes->pdata[i]);
        json_close_object(call->reply);
    }
    json_close_array(call->reply);
}

void op_tile(Call *call)
{
    Vec point = {message_number(call->message, "x", 0, -LIMIT_COORDINATE, LIMIT_COORDINATE),
                 message_number(call->message, "y", 0, -LIMIT_COORDINATE, LIMIT_COORDINATE)};
    if (message_has_failed(call->message) || !settle(call))
        return;
    json_open_array(call->reply, "tiles");
    dump_tiles_at(call->reply, call->scene->root, point);
    json_close_array(call->reply);
}

void op_objects(Call *call)
{
    if (!settle(call))
        return;
    bool has_top = message_value(call->message, "in") != NULL;
    g_autoptr(GPtrArray) tops = has_top ? call_select(call, "in") : NULL;
    if (has_top && !tops)
        return;
    json_open_array(call->reply, "objects");
    for (guint i = 0; i < (tops ? tops->len : 1); i++)
        dump_objects(call->reply, tops ? tops->pdata[i] : call->scene->root);
    json_close_array(call->reply);
}

void op_screenshot(Call *call)
{
    const char *file = message_text(call->message, "file");
    g_autoptr(GError) error = NULL;
    if (file && !path_has_extension(file, ".png"))
        message_fail(call->message, "\"file\" should end in .png");
    else if (file && settle(call) && !run_write_picture(call->driver->run, file, &error))
        message_fail(call->message, "%s", error->message);
}

/* The commands that look at play. Play has caught up with all that came before them. */
#include "base/path.h"
#include "drive/parts.h"
#include "wire/map_dump.h"
#include "wire/state_dump.h"

void op_state(Call *call)
{
    dump_play(call->reply, call->scene);
}

void op_node(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select(call, "node");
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
    if (message_has_failed(call->message))
        return;
    json_open_array(call->reply, "tiles");
    dump_tiles_at(call->reply, call->scene->root, point);
    json_close_array(call->reply);
}

void op_objects(Call *call)
{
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
    const DriverOptions *options = &call->driver->options;
    const char *file = message_text(call->message, "file");
    g_autoptr(GError) error = NULL;
    if (file && !path_has_extension(file, ".png"))
        message_fail(call->message, "\"file\" should end in .png");
    else if (file && !options->write_picture(options->context, file, &error))
        message_fail(call->message, "%s", error->message);
}

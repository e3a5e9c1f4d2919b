/* The list of commands. A new one is a row here, its function, and its place in
 * schemas/protocol.schema.json and diorama-protocol(7). */
#include <string.h>

#include "drive/parts.h"

static const Op OPS[] = {
    {"load", op_load, "", "file level scene", NEEDS_NO_SCENE},
    {"restart", op_restart, "", ""},
    {"quit", op_quit, "", "", NEEDS_NO_SCENE},
    {"step", op_step, "", "ticks keys", NEEDS_NO_SCENE},
    {"input", op_input, "action", "action key button x y dx dy", NEEDS_NO_SCENE},
    {"window", op_window, "", "title width height background icon fps"},
    {"add", op_add, "kind"},
    {"spawn", op_spawn, "template"},
    {"sound", op_sound, "src"},
    {"place", op_place, "node"},
    {"animate", op_animate, "node name"},
    {"tween", op_tween, "node"},
    {"set", op_set, ""},
    {"remove", op_remove, "node", "node"},
    {"move", op_move, "node to", "node to"},
    {"camera", op_camera, "", "x y zoom"},
    {"set_tiles", op_set_tiles, "layer column row tiles", "layer column row tiles tileset flip"},
    {"state", op_state, "", "", IS_QUESTION | CATCHES_UP},
    {"node", op_node, "node", "node", IS_QUESTION | CATCHES_UP},
    {"tile", op_tile, "x y", "x y", IS_QUESTION | CATCHES_UP},
    {"tiles", op_tiles, "layer", "layer column row columns rows", IS_QUESTION},
    {"objects", op_objects, "", "in", IS_QUESTION | CATCHES_UP},
    {"screenshot", op_screenshot, "file", "file", CATCHES_UP},
};

const Op *op_find(Message *message)
{
    const char *name = message_text(message, "op");
    const char *names[G_N_ELEMENTS(OPS) + 1] = {0};
    for (size_t i = 0; name && i < G_N_ELEMENTS(OPS); i++) {
        names[i] = OPS[i].name;
        if (strcmp(name, OPS[i].name) == 0)
            return &OPS[i];
    }
    if (!message_has_failed(message))
        message_fail_unknown(message, "op", name ? name : "", names);
    return NULL;
}

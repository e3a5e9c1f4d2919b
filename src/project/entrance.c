#include "project/entrance.h"

#include "base/text.h"

/* A walker that crosses from a neighbour may come in a little outside. */
static bool is_near_level(const Scene *scene, Vec point)
{
    enum { MARGIN_TILES = 4 };
    Vec margin = {MARGIN_TILES * (double)scene->tile.width,
                  MARGIN_TILES * (double)scene->tile.height};
    return boxes_meet(
        node_scene_bounds(scene->level),
        (Box){point.x - margin.x, point.y - margin.y, point.x + margin.x, point.y + margin.y});
}

bool entrance_locate(const Scene *scene, const Entrance *entrance, Box *box)
{
    const Node *object = entrance->at ? node_find_object(scene->level, entrance->at) : NULL;
    if (object) {
        *box = node_scene_bounds(object);
        return true;
    }
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    if (entrance->at && maps->len > 0 && cell_is_called(maps->pdata[0], entrance->at, box) &&
        is_near_level(scene, box_centre(*box)))
        return true;
    Vec point = entrance->point;
    *box = (Box){point.x, point.y, point.x, point.y};
    return entrance->has_point && is_near_level(scene, point);
}

char *entrance_in_words(const Entrance *entrance)
{
    g_assert(entrance_names_place(entrance));
    if (!entrance->at)
        return g_strdup_printf("the point %g, %g", entrance->point.x, entrance->point.y);
    int column = 0;
    int row = 0;
    return text_to_cell(entrance->at, &column, &row)
               ? g_strdup_printf("the cell %d, %d", column, row)
               : text_quoted(entrance->at);
}

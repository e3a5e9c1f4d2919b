#include "reach/wall_cover.h"

#include "sim/obstacles.h"

bool holds_all_over(Box box, Size tile, PointTest test, void *context)
{
    enum { FEWEST_ACROSS = 3, MOST_ACROSS = 32 };
    Vec size = {box.right - box.left, box.bottom - box.top};
    double tiles = greater(size.x / tile.width, size.y / tile.height);
    int across = floor_to_int(CLAMP(2 * tiles, FEWEST_ACROSS, MOST_ACROSS));
    for (int row = 0; row < across; row++)
        for (int column = 0; column < across; column++)
            if (!test(context, (Vec){box.left + size.x * (column + 0.5) / across,
                                     box.top + size.y * (row + 0.5) / across}))
                return false;
    return true;
}

static bool is_in_wall(void *sim, Vec point)
{
    return obstacles_overlap(&(Context){sim}, NULL, &(Shape){point, {0.5, 0.5}},
                             (Name[]){NAME_WALK_WALL, NULL});
}

bool walls_cover(Sim *sim, Box box)
{
    return holds_all_over(box, sim->scene->tile, is_in_wall, sim);
}

#include "viewer/jump_trail.h"

void jump_trail_clear(JumpTrail *trail)
{
    *trail = (JumpTrail){0};
}

static void add_point(JumpTrail *trail, Vec point)
{
    int *count = &trail->arcs[trail->newest].count;
    if (*count < TRAIL_POINTS)
        trail->arcs[trail->newest].points[(*count)++] = point;
}

void jump_trail_follow(JumpTrail *trail, const Scene *scene)
{
    const Node *walker =
        scene->walk_mode == WALK_PLATFORM ? scene_find_in_play(scene, scene->walker) : NULL;
    if (!walker)
        return;
    const Behaviour *platformer = node_find_behaviour(walker, BEHAVIOUR_PLATFORMER);
    Box box = node_scene_bounds(walker);
    Vec feet = {box_centre(box).x, box.bottom};
    bool is_in_air = !walker->state.is_grounded &&
                     !node_behaviour_memory(walker, platformer)->gait.jump.is_climbing;
    /* Being put elsewhere is no jump, and nor is the drop that follows. */
    if (fabs(feet.x - trail->last.x) > 2 * scene->tile.width ||
        fabs(feet.y - trail->last.y) > 4 * scene->tile.height)
        trail->has_stood = false;
    if (trail->has_stood && is_in_air && !trail->is_in_air) {
        trail->newest = (trail->newest + 1) % TRAIL_ARCS;
        trail->arcs[trail->newest].count = 0;
        add_point(trail, trail->last);
    }
    if (trail->has_stood && (is_in_air || trail->is_in_air))
        add_point(trail, feet);
    trail->has_stood |= !is_in_air;
    trail->is_in_air = is_in_air;
    trail->last = feet;
}

void jump_trail_draw(const JumpTrail *trail, Stage *stage, const Transform *to_view)
{
    Pen pen = pen_at(TRANSFORM_IDENTITY);
    for (int age = TRAIL_ARCS - 1; age >= 0; age--) {
        int arc = (trail->newest - age + TRAIL_ARCS) % TRAIL_ARCS;
        uint8_t alpha = (uint8_t)(255 - 80 * age);
        for (int i = 0; i < trail->arcs[arc].count; i++) {
            Vec at = transform_point(to_view, trail->arcs[arc].points[i]);
            stage_fill(stage, &pen, (Box){at.x - 2, at.y - 2, at.x + 2, at.y + 2},
                       (Colour){26, 20, 35, alpha});
            stage_fill(stage, &pen, (Box){at.x - 1, at.y - 1, at.x + 1, at.y + 1},
                       (Colour){255, 214, 102, alpha});
        }
    }
}

char *jump_trail_measure(const JumpTrail *trail, Size tile)
{
    const Vec *points = trail->arcs[trail->newest].points;
    int count = trail->arcs[trail->newest].count;
    if (count == 0)
        return NULL;
    double top = points[0].y;
    for (int i = 1; i < count; i++)
        top = lesser(top, points[i].y);
    return g_strdup_printf("Last jump: %.1f tiles across, %.1f up.",
                           fabs(points[count - 1].x - points[0].x) / tile.width,
                           (points[0].y - top) / tile.height);
}

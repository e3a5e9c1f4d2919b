#include "sim/sim.h"

static Vec steering(const Behaviour *behaviour, const Controls *controls)
{
    const Key *keys = behaviour->steer.keys;
    Vec way = {controls_is_down(controls, keys[RIGHT]) - controls_is_down(controls, keys[LEFT]),
               controls_is_down(controls, keys[DOWN]) - controls_is_down(controls, keys[UP])};
    double speed = behaviour->steer.speed / greater(vec_length(way), 1);
    return (Vec){way.x * speed, way.y * speed};
}

static Vec velocity(const Node *node, const Controls *controls)
{
    Vec sum = {node->now.vx, node->now.vy};
    for (size_t i = 0; i < node_behaviour_count(node); i++) {
        if (node_behaviour(node, i)->kind == BEHAVIOUR_STEER) {
            Vec steered = steering(node_behaviour(node, i), controls);
            sum = (Vec){sum.x + steered.x, sum.y + steered.y};
        }
    }
    return sum;
}

/* How far to jump, once [low, high] has wholly left [0, length] and is not on its way in. */
static double wrap_jump(double low, double high, double length, double heading)
{
    double lap = length + high - low;
    if (low >= length && heading > 0)
        return -lap * (floor((low - length) / lap) + 1);
    if (high <= 0 && heading < 0)
        return lap * (floor(-high / lap) + 1);
    return 0;
}

static void wrap(const Scene *scene, Node *node, Vec step)
{
    Transform to_scene = node_scene_transform(node->parent);
    Vec heading = transform_vector(&to_scene, step);
    Box box = node_scene_bounds(node);
    Vec jump = {wrap_jump(box.left, box.right, scene->bounds.right, heading.x),
                wrap_jump(box.top, box.bottom, scene->bounds.bottom, heading.y)};
    Transform to_parent;
    if ((jump.x == 0 && jump.y == 0) || !transform_invert(&to_scene, &to_parent))
        return;
    jump = transform_vector(&to_parent, jump);
    node->now.x += jump.x;
    node->now.y += jump.y;
}

static void tick(Scene *scene, const Controls *controls)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        Node *node = scene->actors->pdata[i];
        Vec speed = velocity(node, controls);
        node->now.x += speed.x / TICKS_PER_SECOND;
        node->now.y += speed.y / TICKS_PER_SECOND;
        if (node_behaviour(node, node_behaviour_count(node) - 1)->kind == BEHAVIOUR_WRAP)
            wrap(scene, node, speed);
    }
}

bool sim_is_still(const Scene *scene, const Controls *controls)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        Vec speed = velocity(scene->actors->pdata[i], controls);
        if (speed.x != 0 || speed.y != 0)
            return false;
    }
    return true;
}

bool sim_advance(Scene *scene, Controls *controls, Tick ticks)
{
    Tick done = 0;
    for (; done < ticks && !sim_is_still(scene, controls); done++) {
        tick(scene, controls);
        controls_end_tick(controls);
        scene->age++;
    }
    if (done < ticks)
        controls_end_tick(controls);
    scene->age += ticks - done;
    return done > 0;
}

#include "scene/animation.h"

Animation *animation_create(void)
{
    Animation *animation = g_new(Animation, 1);
    *animation = (Animation){g_array_new(FALSE, FALSE, sizeof(AnimationFrame)), true};
    return animation;
}

void animation_free(Animation *animation)
{
    if (!animation)
        return;
    g_array_unref(animation->frames);
    g_free(animation);
}

double animation_duration(const Animation *animation)
{
    size_t count = animation->frames->len;
    return count ? animation_frame(animation, count - 1)->end : 0;
}

void animation_add(Animation *animation, Art art, double milliseconds)
{
    AnimationFrame frame = {art, animation_duration(animation) + milliseconds};
    g_array_append_val(animation->frames, frame);
}

/* `*end` becomes the time at which the frame ends, or infinity if it never does. */
static size_t find_frame(const Animation *animation, double time, double *end)
{
    size_t last = animation->frames->len - 1;
    *end = INFINITY;
    if (last == 0 || animation_duration(animation) <= 0)
        return last;

    double now = time + 1e-4; /* so that rounding never shows a frame a tick late */
    double start = animation->loops ? now - fmod(now, animation_duration(animation)) : 0;
    size_t low = 0;
    for (size_t high = last; low < high;) {
        size_t middle = (low + high) / 2;
        if (start + animation_frame(animation, middle)->end <= now)
            low = middle + 1;
        else
            high = middle;
    }
    if (animation->loops || low < last)
        *end = start + animation_frame(animation, low)->end;
    return low;
}

size_t animation_index_at(const Animation *animation, Tick age, Tick *next_change)
{
    double end = 0;
    size_t index = find_frame(animation, ticks_to_milliseconds(age), &end);
    *next_change = isinf(end) ? TICK_NEVER : MAX(ticks_from_milliseconds(end), age + 1);
    return index;
}

size_t animation_index_at_time(const Animation *animation, double time)
{
    double end = 0;
    return find_frame(animation, time, &end);
}

double animation_next_change(const Animation *animation, double time)
{
    double end = 0;
    find_frame(animation, time, &end);
    return end;
}

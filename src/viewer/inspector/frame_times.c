#include "viewer/inspector/frame_times.h"

enum { BAR = 2, GRAPH_HEIGHT = 36, PADDING = HUD_PADDING };

/* One tick lies half way up the graph. */
static const double TICK_MS = 1000.0 / TICKS_PER_SECOND;

static const Colour IN_TIME = {110, 220, 130, 255};
static const Colour LATE = {255, 110, 100, 255};

void frame_times_add(FrameTimes *times, int64_t build_us, int64_t paint_us, size_t quads)
{
    size_t slot = times->count++ % FRAMES_TIMED;
    times->frames[slot].build = (double)build_us / 1000;
    times->frames[slot].paint = (double)paint_us / 1000;
    times->quads = quads;
}

void frame_times_draw(const FrameTimes *times, Hud *hud, Box room)
{
    size_t count = MIN(times->count, FRAMES_TIMED);
    double build = 0;
    double paint = 0;
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        build += times->frames[i].build / (double)count;
        paint += times->frames[i].paint / (double)count;
        longest = greater(longest, times->frames[i].build + times->frames[i].paint);
    }
    g_autofree char *mean = g_strdup_printf("%.1f ms a frame", build + paint);
    g_autofree char *parts = g_strdup_printf("build %.1f, paint %.1f\nlongest %.1f, %zu quads",
                                             build, paint, longest, times->quads);
    const TextBlock *title = hud_label(hud, mean, LABEL_BOLD, INFINITY);
    const TextBlock *detail = hud_label(hud, parts, LABEL_SMALL, INFINITY);

    double inner_height = text_block_size(title).y + text_block_size(detail).y + 6 + GRAPH_HEIGHT;
    Box panel = hud_avoid_walker(hud,
                                 (Box){room.right - FRAMES_TIMED * BAR - 2 * PADDING, room.top,
                                       room.right, room.top + inner_height + 2 * PADDING},
                                 room);
    double right = panel.right - PADDING;
    Vec at = {panel.left + PADDING, panel.top + PADDING};
    double below_title = at.y + text_block_size(title).y + 2;
    double base = panel.bottom - PADDING;
    hud_fill(hud, panel, HUD_PANEL);
    hud_write(hud, title, at, HUD_ACCENT);
    hud_write(hud, detail, (Vec){at.x, below_title}, HUD_BRIGHT);
    hud_fill(hud, (Box){at.x, base - GRAPH_HEIGHT, right, base}, (Colour){255, 255, 255, 14});
    for (size_t ago = 0; ago < count; ago++) {
        size_t slot = (times->count - 1 - ago) % FRAMES_TIMED;
        double ticks = (times->frames[slot].build + times->frames[slot].paint) / TICK_MS;
        double height = CLAMP(ticks * GRAPH_HEIGHT / 2, 1, GRAPH_HEIGHT);
        double edge = right - (double)ago * BAR;
        hud_fill(hud, (Box){edge - BAR, base - height, edge, base}, ticks > 1 ? LATE : IN_TIME);
    }
    double middle = base - GRAPH_HEIGHT / 2.0;
    hud_fill(hud, (Box){at.x, middle, right, middle + 1}, (Colour){255, 255, 255, 70});
}

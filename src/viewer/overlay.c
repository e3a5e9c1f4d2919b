#include "viewer/overlay.h"

enum { PADDING = HUD_PADDING, MOST_BANNER_FAULTS = 3 };

static const Colour BANNER = {150, 24, 36, 244};
static const Colour ADVICE = {235, 205, 205, 255};

static char *list_errors(const Faults *faults, size_t most)
{
    GString *lines = g_string_new(NULL);
    size_t listed = 0;
    for (size_t i = 0; i < faults_count(faults) && listed < most; i++) {
        const Fault *fault = faults_get(faults, i);
        if (fault->severity != SEVERITY_ERROR)
            continue;
        /* The folders would push the cause out of sight; stderr has them. */
        g_autofree char *line = fault_format_briefly(fault);
        g_string_append_printf(lines, "%s%s", listed++ ? "\n" : "", line);
    }
    if (faults_count_of(faults, SEVERITY_ERROR) > listed)
        g_string_append_printf(lines, "\nand %zu more",
                               faults_count_of(faults, SEVERITY_ERROR) - listed);
    return g_string_free(lines, FALSE);
}

/* As many errors as fit in a third of the window, but at least one. */
static const TextBlock *errors_that_fit(Hud *hud, const Faults *faults)
{
    for (unsigned most = MOST_BANNER_FAULTS;; most--) {
        g_autofree char *errors = list_errors(faults, most);
        const TextBlock *block = hud_label(hud, errors, LABEL_PLAIN, hud->room.x - 2 * PADDING);
        if (most == 1 || text_block_size(block).y <= hud->room.y / 3 - 2 * PADDING)
            return block;
    }
}

/* What is left of the room above or below a panel, whichever is more. */
static Box room_past(Box room, Box panel)
{
    if (panel.top - room.top < room.bottom - panel.bottom)
        room.top = panel.bottom;
    else
        room.bottom = panel.top;
    return room;
}

/* This and the next return the room that they leave. */
static Box draw_banner(Hud *hud, Box room, const OverlayContent *content)
{
    const char *advice = !content->has_scene ? "Waiting for the next save."
                         : content->is_stale ? "Showing the last good save."
                                             : "Showing the rest of the level.";
    const TextBlock *first = errors_that_fit(hud, content->faults);
    const TextBlock *second = hud_label(hud, advice, LABEL_PLAIN, hud->room.x - 2 * PADDING);
    double middle = PADDING + text_block_size(first).y + 2;
    double height = middle + text_block_size(second).y + PADDING;
    Box banner = hud_avoid_walker(hud, (Box){0, 0, hud->room.x, height}, room);
    hud_fill(hud, banner, BANNER);
    hud_write(hud, first, (Vec){banner.left + PADDING, banner.top + PADDING}, HUD_BRIGHT);
    hud_write(hud, second, (Vec){banner.left + PADDING, banner.top + middle}, ADVICE);
    return room_past(room, banner);
}

/* In the bottom right corner, unless the walker is there. */
static Box draw_line(Hud *hud, Box room, const char *words)
{
    const TextBlock *block = hud_label(hud, words, LABEL_PLAIN, hud->room.x - 4 * PADDING);
    Vec size = text_block_size(block);
    Box inner = hud_box_grown(room, -PADDING);
    Box panel = {inner.right - size.x - 2 * PADDING, inner.bottom - size.y - PADDING, inner.right,
                 inner.bottom};
    panel = hud_avoid_walker(hud, panel, inner);
    hud_fill(hud, panel, HUD_PANEL);
    hud_write(hud, block, (Vec){panel.left + PADDING, panel.top + PADDING / 2.0}, HUD_BRIGHT);
    return room_past(room, hud_box_grown(panel, -PADDING / 2.0));
}

Box overlay_draw_messages(Hud *hud, const OverlayContent *content)
{
    Box rest = {0, 0, hud->room.x, hud->room.y};
    if (faults_first_error(content->faults))
        rest = draw_banner(hud, rest, content);
    if (content->status)
        rest = draw_line(hud, rest, content->status);
    if (content->notice)
        rest = draw_line(hud, rest, content->notice);
    return rest;
}

void overlay_draw_keys(Hud *hud, const Scene *scene, KeyLayout layout)
{
    static const struct {
        const char *keys, *meanings;
        Command first, end;
    } columns[] = {
        {"Drag\nWheel", "Pan\nZoom at the pointer", COMMAND_NONE, COMMAND_INSPECT},
        {"Right drag", "Measure", COMMAND_INSPECT, COMMAND_COUNT},
    };
    const double margin = 1.5 * PADDING;
    const TextBlock *blocks[2 * G_N_ELEMENTS(columns)];
    double lefts[G_N_ELEMENTS(blocks)];
    Vec size = {margin, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_autoptr(GString) keys = g_string_new(columns[i].keys);
        g_autoptr(GString) meanings = g_string_new(columns[i].meanings);
        shortcuts_list(scene, layout, columns[i].first, columns[i].end, keys, meanings);
        blocks[2 * i] = hud_label(hud, keys->str, LABEL_FLUSH_RIGHT, INFINITY);
        blocks[2 * i + 1] = hud_label(hud, meanings->str, LABEL_PLAIN, INFINITY);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        lefts[i] = size.x;
        size.x += text_block_size(blocks[i]).x + (i % 2 ? margin : PADDING);
        size.y = greater(size.y, text_block_size(blocks[i]).y + 2 * margin);
    }

    /* The whole list shrinks if it must. */
    Size window = hud->stage->frame.size;
    Hud fitted = *hud;
    fitted.scale = lesser(
        hud->scale, lesser(window.width / (size.x + margin), window.height / (size.y + margin)));
    Vec at = {(window.width / fitted.scale - size.x) / 2,
              (window.height / fitted.scale - size.y) / 2};
    hud_fill(&fitted, (Box){at.x, at.y, at.x + size.x, at.y + size.y}, HUD_PANEL);
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        hud_write(&fitted, blocks[i], (Vec){at.x + lefts[i], at.y + margin},
                  i % 2 ? HUD_BRIGHT : HUD_ACCENT);
}

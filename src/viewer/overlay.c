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

/* Returns its height. */
static double draw_banner(Hud *hud, const OverlayContent *content)
{
    const char *advice = !content->has_scene ? "Waiting for the next save."
                         : content->is_stale ? "Showing the last good save."
                                             : "Showing the rest of the level.";
    const TextBlock *first = errors_that_fit(hud, content->faults);
    const TextBlock *second = hud_label(hud, advice, LABEL_PLAIN, hud->room.x - 2 * PADDING);
    double middle = PADDING + text_block_size(first).y + 2;
    double height = middle + text_block_size(second).y + PADDING;
    hud_fill(hud, (Box){0, 0, hud->room.x, height}, BANNER);
    hud_write(hud, first, (Vec){PADDING, PADDING}, HUD_BRIGHT);
    hud_write(hud, second, (Vec){PADDING, middle}, ADVICE);
    return height;
}

/* In the right-hand corner above `bottom`. Returns the height that is left above it. */
static double draw_line(Hud *hud, double bottom, const char *words)
{
    const TextBlock *block = hud_label(hud, words, LABEL_PLAIN, hud->room.x - 4 * PADDING);
    Vec size = text_block_size(block);
    Box panel = {hud->room.x - size.x - 3 * PADDING, bottom - size.y - 2 * PADDING,
                 hud->room.x - PADDING, bottom - PADDING};
    hud_fill(hud, panel, HUD_PANEL);
    hud_write(hud, block, (Vec){panel.left + PADDING, panel.top + PADDING / 2.0}, HUD_BRIGHT);
    return panel.top + PADDING / 2.0;
}

Box overlay_draw_messages(Hud *hud, const OverlayContent *content)
{
    Box rest = {0, 0, hud->room.x, hud->room.y};
    if (faults_first_error(content->faults))
        rest.top = draw_banner(hud, content);
    if (content->status)
        rest.bottom = draw_line(hud, rest.bottom, content->status);
    if (content->notice)
        rest.bottom = draw_line(hud, rest.bottom, content->notice);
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

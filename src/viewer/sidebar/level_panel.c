/* Draws the list of levels, and the buttons below it. */
#include <string.h>

#include "viewer/inspector/context.h"
#include "viewer/sidebar/level_list.h"

enum { PADDING = HUD_PADDING, THUMBNAIL_WIDTH = 72, THUMBNAIL_HEIGHT = 48, GAP = 4 };

static const Colour BLANK = {16, 16, 20, 255};
static const Colour BUTTON = {44, 46, 60, 255};
static const Colour DISABLED = {92, 95, 112, 255};
static const Colour ERROR = {255, 110, 100, 255};
static const Colour WARNING = {235, 170, 80, 255};

/* `left` and `right` are shares of the footer's width. */
static const struct {
    const char *label;
    Command command;
    double left, right;
} BUTTONS[] = {
    {"▲", COMMAND_PREVIOUS_LEVEL, 0, 0.15},
    {"▼", COMMAND_NEXT_LEVEL, 0.15, 0.3},
    {"Back", COMMAND_BACK, 0.3, 0.54},
    {"Follow saves", COMMAND_FOLLOW_SAVES, 0.54, 1},
};

static Box button_box(const Picker *picker, size_t index)
{
    double left = picker->field.left;
    double width = picker->field.right - left + GAP;
    return (Box){round(left + BUTTONS[index].left * width), picker->rows.bottom + 7,
                 round(left + BUTTONS[index].right * width) - GAP, picker->panel.bottom - 6};
}

Command level_panel_button(const LevelList *list)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++)
        if (hud_box_holds(button_box(&list->picker, i), list->picker.pointer))
            return BUTTONS[i].command;
    return COMMAND_NONE;
}

static void draw_buttons(const LevelList *list, Hud *hud)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++) {
        Command command = BUTTONS[i].command;
        bool is_on = command == COMMAND_FOLLOW_SAVES && list->follows_saves;
        bool is_disabled = command == COMMAND_BACK && !list->can_go_back;
        Box box = button_box(&list->picker, i);
        hud_fill(hud, box, BUTTON);
        if (is_on)
            hud_fill(hud, (Box){box.left, box.bottom - 2, box.right, box.bottom}, HUD_ACCENT);
        if (level_panel_button(list) == command && !is_disabled)
            hud_fill(hud, box, HUD_HOVERED);
        const TextBlock *label =
            hud_short_label(hud, BUTTONS[i].label, LABEL_SMALL, box.right - box.left);
        Vec at = vec_subtract(box_centre(box), vec_scale(text_block_size(label), 0.5));
        hud_write(hud, label, (Vec){round(at.x), round(at.y)},
                  is_on         ? HUD_ACCENT
                  : is_disabled ? DISABLED
                                : HUD_BRIGHT);
    }
}

static void draw_thumbnail(const LevelList *list, Hud *hud, const Image *image, Vec at)
{
    Pen pen = pen_at(TRANSFORM_IDENTITY);
    Vec corner = {snap(at.x * hud->scale), snap(at.y * hud->scale)};
    Box box = {corner.x, corner.y, corner.x + list->thumbnail_size.width,
               corner.y + list->thumbnail_size.height};
    stage_fill(hud->stage, &pen, box, BLANK);
    if (image)
        stage_art_in_box(hud->stage, &pen, &(Art){image, image_rect(image), COVERAGE_PARTIAL},
                         &box);
}

static void draw_row(const LevelList *list, Hud *hud, const ListedLevel *level, Box box)
{
    bool is_current = g_strcmp0(level->name, list->current) == 0;
    if (is_current)
        hud_fill(hud, (Box){box.left, box.top, box.left + 3, box.bottom}, HUD_ACCENT);
    draw_thumbnail(list, hud, level->thumbnail, (Vec){box.left + PADDING - 1, box.top + GAP});

    const char *slash = strrchr(level->name, '/');
    size_t faults = level->errors ? level->errors : level->warnings;
    double left = box.left + PADDING + THUMBNAIL_WIDTH + 8;
    double room = box.right - PADDING - left;
    double top = box.top + 20 - 7 * ((slash != NULL) + (faults > 0));
    g_autofree char *file = label_text(slash ? slash + 1 : level->name);
    hud_write(hud, hud_abridged_label(hud, file, LABEL_PLAIN, room), (Vec){left, top},
              is_current ? HUD_ACCENT : HUD_BRIGHT);
    top += 17;
    if (slash) {
        g_autofree char *path = g_path_get_dirname(level->name);
        g_autofree char *folder = label_text(path);
        hud_write(hud, hud_abridged_label(hud, folder, LABEL_SMALL, room), (Vec){left, top},
                  HUD_DIM);
        top += 14;
    }
    if (faults > 0) {
        g_autofree char *words =
            g_strdup_printf("%s %zu %s%s", level->errors ? "●" : "▲", faults,
                            level->errors ? "error" : "warning", faults > 1 ? "s" : "");
        hud_write(hud, hud_short_label(hud, words, LABEL_SMALL, room), (Vec){left, top},
                  level->errors ? ERROR : WARNING);
    }
}

void level_panel_draw(LevelList *list, Hud *hud, Box panel)
{
    Picker *picker = &list->picker;
    guint total = list->levels->len;
    guint checked = 0;
    guint broken = 0;
    for (guint i = 0; i < total; i++) {
        const ListedLevel *level = list->levels->pdata[i];
        checked += level->is_checked;
        broken += level->errors > 0;
    }
    g_autoptr(GString) summary = g_string_new(NULL);
    if (picker->text->len > 0)
        g_string_printf(summary, "%d of ", picker->count);
    g_string_append_printf(summary, "%u level%s", total, total == 1 ? "" : "s");
    if (broken > 0 && picker->text->len == 0)
        g_string_append_printf(summary, ", %u broken", broken);

    /* A bare panel needs no font, which keeps the first frame as quick as that of one file. */
    picker_draw(picker, hud, panel, list->title, summary->str,
                picker->has_focus ? "Type to filter" : "Filter (Ctrl+P)");
    list->thumbnail_size = (Size){MAX(1, floor_to_int(THUMBNAIL_WIDTH * hud->scale)),
                                  MAX(1, floor_to_int(THUMBNAIL_HEIGHT * hud->scale))};
    if (!list->title)
        return;
    for (int row = picker->first; row < picker_end(picker); row++)
        draw_row(list, hud, list->matches->pdata[row], picker_row_box(picker, row));
    if (checked < total) /* how far the search for faults has got */
        hud_fill(hud,
                 (Box){panel.left, picker->rows.bottom,
                       panel.left + (panel.right - panel.left) * checked / total,
                       picker->rows.bottom + 2},
                 HUD_DIM);
    draw_buttons(list, hud);
}

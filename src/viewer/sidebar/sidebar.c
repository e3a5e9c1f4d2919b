#include "viewer/sidebar/sidebar.h"

#include <string.h>

Sidebar *sidebar_create(void)
{
    return g_memdup2(&(Sidebar){level_list_create(), object_search_create(), .scale = 1},
                     sizeof(Sidebar));
}

void sidebar_free(Sidebar *sidebar)
{
    level_list_free(sidebar->levels);
    object_search_free(sidebar->search);
    g_free(sidebar);
}

static Picker *shown_picker(const Sidebar *sidebar)
{
    return sidebar->is_searching ? &sidebar->search->picker : &sidebar->levels->picker;
}

bool sidebar_is_shown(const Sidebar *sidebar)
{
    return sidebar->lists_levels || sidebar->is_searching;
}

bool sidebar_is_typing(const Sidebar *sidebar)
{
    return sidebar_is_shown(sidebar) && shown_picker(sidebar)->has_focus;
}

void sidebar_dismiss(Sidebar *sidebar)
{
    sidebar->is_searching = false;
    sidebar->levels->picker.has_focus = false;
}

bool sidebar_clear_filter(Sidebar *sidebar)
{
    GString *filter = sidebar->levels->picker.text;
    if (filter->len == 0 || !sidebar_is_shown(sidebar))
        return false;
    g_string_truncate(filter, 0);
    level_list_filter(sidebar->levels);
    return true;
}

static void refresh(Sidebar *sidebar, const Scene *scene)
{
    if (sidebar->is_searching)
        object_search_run(sidebar->search, scene);
    else
        level_list_filter(sidebar->levels);
}

void sidebar_command(Sidebar *sidebar, const Scene *scene, Command command)
{
    if (command == COMMAND_LEVELS) {
        sidebar->lists_levels = sidebar->is_searching || !sidebar->lists_levels;
        sidebar_dismiss(sidebar);
    } else if (command == COMMAND_FILTER_LEVELS || command == COMMAND_SEARCH) {
        sidebar->is_searching = command == COMMAND_SEARCH;
        sidebar->lists_levels |= command == COMMAND_FILTER_LEVELS;
        shown_picker(sidebar)->has_focus = true;
        g_string_truncate(shown_picker(sidebar)->text, 0);
        refresh(sidebar, scene);
    }
}

void sidebar_note_load(Sidebar *sidebar, const Scene *scene)
{
    if (sidebar->is_searching)
        object_search_run(sidebar->search, scene);
}

static SidebarResponse respond(Sidebar *sidebar, const Scene *scene, PickerAction action)
{
    SidebarResponse response = {true};
    if (action == PICKER_NOTHING)
        return response;
    if (action == PICKER_EDITED || action == PICKER_CANCELLED) {
        refresh(sidebar, scene);
    } else if (sidebar->is_searching) {
        response.object = object_search_selected(sidebar->search);
    } else if (action != PICKER_MOVED) {
        const LevelList *list = sidebar->levels;
        response.level = ((const ListedLevel *)list->matches->pdata[list->picker.selected])->name;
    }
    if (action == PICKER_ENTERED || action == PICKER_CANCELLED)
        sidebar_dismiss(sidebar);
    return response;
}

static SidebarResponse point(Sidebar *sidebar, const Scene *scene, const InputEvent *event)
{
    Picker *picker = shown_picker(sidebar);
    Vec pointer = vec_scale(event->pointer, 1 / sidebar->scale);
    bool is_dragging =
        memchr(sidebar->owns + KEY_MOUSE_LEFT, true, KEY_MOUSE_LAST - KEY_MOUSE_LEFT + 1) != NULL;
    bool is_over = sidebar_is_shown(sidebar) && hud_box_holds(picker->panel, pointer);
    bool is_taken = event->kind == INPUT_RELEASE
                        ? sidebar->owns[event->key]
                        : is_dragging || (is_over && !sidebar->is_dragging_scene);
    if (event->kind == INPUT_PRESS || event->kind == INPUT_RELEASE) {
        sidebar->owns[event->key] = is_taken && event->kind == INPUT_PRESS;
        sidebar->is_dragging_scene = !is_taken && event->kind == INPUT_PRESS;
    }
    sidebar->is_pointed_at = is_taken;
    if (!is_taken) {
        picker->pointer = (Vec){-1, -1};
        picker->has_focus &= event->kind != INPUT_PRESS;
        return (SidebarResponse){0};
    }
    SidebarResponse response = respond(sidebar, scene, picker_point(picker, event, pointer));
    if (event->kind == INPUT_PRESS && event->key == KEY_MOUSE_LEFT && !sidebar->is_searching)
        response.command = level_panel_button(sidebar->levels);
    return response;
}

SidebarResponse sidebar_input(Sidebar *sidebar, const Scene *scene, const InputEvent *event)
{
    if (input_has_pointer(event))
        return point(sidebar, scene, event);
    if (event->kind == INPUT_QUIT || key_device(event->key) != DEVICE_KEYBOARD)
        return (SidebarResponse){0};

    /* A key that was down before the typing began is still released in play. */
    bool was_owned = sidebar->owns[event->key];
    sidebar->owns[event->key] = event->kind == INPUT_PRESS && sidebar_is_typing(sidebar);
    return event->kind == INPUT_PRESS ? sidebar_repeat(sidebar, scene, event)
                                      : (SidebarResponse){was_owned};
}

SidebarResponse sidebar_repeat(Sidebar *sidebar, const Scene *scene, const InputEvent *event)
{
    if (!sidebar_is_typing(sidebar))
        return (SidebarResponse){sidebar->owns[event->key]};
    return respond(sidebar, scene, picker_press(shown_picker(sidebar), event->symbol));
}

void sidebar_type(Sidebar *sidebar, const Scene *scene, const char *text)
{
    if (!sidebar_is_typing(sidebar))
        return;
    picker_type(shown_picker(sidebar), text);
    refresh(sidebar, scene);
}

void sidebar_draw(Sidebar *sidebar, Hud *hud, Box panel)
{
    g_assert(sidebar_is_shown(sidebar));
    sidebar->scale = hud->scale;
    if (sidebar->is_searching)
        object_search_draw(sidebar->search, hud, panel);
    else
        level_panel_draw(sidebar->levels, hud, panel);
}

/* The strip at the right of the window, which lists a folder's levels or the objects that a search
 * finds. The scene gets the rest of the window, so the strip covers nothing. While its field has
 * the focus, it takes every key. */
#pragma once

#include "viewer/sidebar/level_list.h"
#include "viewer/sidebar/object_search.h"

enum { SIDEBAR_WIDTH = 290 }; /* in points */

typedef struct {
    LevelList *levels;
    ObjectSearch *search;
    bool lists_levels, is_searching; /* a search shows in place of the levels */

    double scale;         /* pixels to a point, as it was last drawn */
    bool owns[KEY_COUNT]; /* it took the press, so it takes the repeats and the release too */
    bool is_pointed_at;
    bool is_dragging_scene; /* with a button that was pressed outside it */
} Sidebar;

/* What an input asks of the sidebar's owner. The pointers last until the next call. */
typedef struct {
    bool is_taken;     /* so nothing else may see the input */
    Command command;   /* of a button that was clicked */
    const char *level; /* the name of one to open, or NULL */
    const Pin *object; /* one to take the view to, or NULL */
} SidebarResponse;

Sidebar *sidebar_create(void);
void sidebar_free(Sidebar *sidebar);

bool sidebar_is_shown(const Sidebar *sidebar);
bool sidebar_is_typing(const Sidebar *sidebar);

/* The scene may be NULL, here and below. */
void sidebar_command(Sidebar *sidebar, const Scene *scene, Command command);
void sidebar_note_load(Sidebar *sidebar, const Scene *scene);

/* Ends any search and any typing. */
void sidebar_dismiss(Sidebar *sidebar);

/* Returns whether the list of levels was shown with a filter. */
bool sidebar_clear_filter(Sidebar *sidebar);

SidebarResponse sidebar_input(Sidebar *sidebar, const Scene *scene, const InputEvent *event);
SidebarResponse sidebar_repeat(Sidebar *sidebar, const Scene *scene, const InputEvent *event);
void sidebar_type(Sidebar *sidebar, const Scene *scene, const char *text);

/* The panel is in points. */
void sidebar_draw(Sidebar *sidebar, Hud *hud, Box panel);

/* The window as a driver wants it, and the scene made fit for a driver. */
#include "player/drive/parts.h"

static WindowWish over(WindowWish upper, WindowWish lower)
{
    return (WindowWish){upper.title ? upper.title : lower.title,
                        upper.icon && *upper.icon ? upper.icon : lower.icon,
                        {upper.size.width ? upper.size.width : lower.size.width,
                         upper.size.height ? upper.size.height : lower.size.height},
                        upper.fps > 0 ? upper.fps : lower.fps};
}

static WindowWish wish_of(const Driver *driver)
{
    WindowWish wish = over(driver->commanded, driver->scenes_own);
    if (!driver->state)
        return wish;
    const StateItem *window = &driver->state->state->window;
    Size size = {isnan(window->width) ? 0 : (int)window->width,
                 isnan(window->height) ? 0 : (int)window->height};
    return over((WindowWish){window->title, window->icon, size, window->fps}, wish);
}

static void give_to_scene(const Driver *driver, WindowWish wish, Scene *scene)
{
    scene->title = wish.title;
    scene->bounds = (Box){0, 0, wish.size.width, wish.size.height};
    if (driver->has_background)
        scene->background = driver->background;
}

/* A map is seen through a camera, as a game would have it, and not fitted whole to the window. */
static void frame_map(const Run *run, Scene *scene)
{
    Size whole = scene_size(scene);
    Size size = run->walk.given[WALK_VIEW] ? run->walk.view
                : run->options->size.width ? run->options->size
                                           : (Size){MIN(whole.width, 1280), MIN(whole.height, 720)};
    scene->is_bare_map = false;
    scene->play.camera = scene->first_camera = (Vec){scene->bounds.left, scene->bounds.top};
    scene->bounds = (Box){0, 0, size.width, size.height};
    scene->background = scene->background.alpha ? scene->background : COLOUR_BLACK;
}

/* All keys are the game's, but for the function keys that leave play alone or only pause it. */
static void claim_keys(const Run *run, Scene *scene)
{
    static const char *const viewers[] = {"F1", "F3", "F8", "F9", "F10", "F11", "F12", "F6", "F7"};
    bool is_spared[KEY_COUNT] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(viewers) - (run->options->is_lockstep ? 2 : 0); i++)
        is_spared[key_from_name(viewers[i])] = true;
    for (int key = 0; key < KEY_COUNT; key++)
        scene->uses_key[key] |= !is_spared[key];
}

void driver_fit_scene(void *context, Scene *fresh)
{
    Driver *driver = context;
    Run *run = driver->run;
    if (run->sim) /* or the merge would bring back what has just been removed */
        sim_tidy(run->sim);
    if (fresh->is_bare_map)
        frame_map(run, fresh);
    claim_keys(run, fresh);
    driver->scenes_own = (WindowWish){g_string_chunk_insert_const(driver->words, fresh->title),
                                      .size = scene_size(fresh)};
    give_to_scene(driver, wish_of(driver), fresh);
}

/* An icon that cannot be had is only a warning. */
static void set_icon(Driver *driver, const char *file, Message *message)
{
    Message quiet = {message ? message->place : (Place){message_file()}, faults_create()};
    g_autofree char *images = g_strconcat(file, "\n", NULL);
    const Node *look = driver_look(driver, &quiet, &(StateItem){.images = images});
    const Image *icon = look ? animation_frame(look->sprite.animation, 0)->art.image : NULL;
    if (icon && driver->run->window)
        window_set_icon(driver->run->window, icon);
    for (size_t i = 0; message && i < faults_count(quiet.faults); i++)
        faults_warning(message->faults, faults_get(quiet.faults, i)->kind, message->place, "%s",
                       faults_get(quiet.faults, i)->message);
    faults_free(quiet.faults);
}

void driver_grant_wishes(Driver *driver, Message *message)
{
    Run *run = driver->run;
    Scene *scene = live_level_scene(run->level);
    WindowWish wish = wish_of(driver);
    Size size = scene_size(scene);
    bool is_new = g_strcmp0(scene->title, wish.title) != 0 || size.width != wish.size.width ||
                  size.height != wish.size.height;
    give_to_scene(driver, wish, scene);
    if (is_new)
        run_fit_window(run);
    if (wish.icon && g_strcmp0(wish.icon, driver->icon) != 0) {
        set_icon(driver, wish.icon, message);
        g_free(driver->icon);
        driver->icon = g_strdup(wish.icon);
    }
    if (wish.fps != driver->fps)
        run->frame_due = 0;
    driver->fps = wish.fps;
    sim_note_scene_change(run->sim, false);
}

void op_window(Call *call)
{
    Driver *driver = call->driver;
    Message *message = call->message;
    WindowWish wish = {message_text(message, "title"),
                       message_text(message, "icon"),
                       {(int)message_integer(message, "width", 0, 1, LIMIT_VIEW_SIDE),
                        (int)message_integer(message, "height", 0, 1, LIMIT_VIEW_SIDE)},
                       message_number(message, "fps", 0, 1, 1000)};
    const char *background = message_text(message, "background");
    Colour colour = driver->background;
    if (background && !colour_parse_css(background, &colour))
        message_fail(message, "\"background\" should be a colour: #rgb, #rrggbb or #rrggbbaa");
    if (message_has_failed(message))
        return;
    driver->background = colour;
    driver->has_background |= background != NULL;

    /* The words move to new memory, so that a title that counts the score takes no more and more.
     */
    G_GNUC_UNUSED g_autoptr(GStringChunk) old_words = driver->words;
    driver->words = g_string_chunk_new(256);
    driver->commanded = over(wish, driver->commanded);
    const char **kept[] = {&driver->commanded.title, &driver->commanded.icon,
                           &driver->scenes_own.title};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        *kept[i] = *kept[i] ? g_string_chunk_insert_const(driver->words, *kept[i]) : NULL;
    driver_grant_wishes(driver, message);
}

/* The window as a driver wants it, and the changes that any scene needs to be driven. */
#include "drive/parts.h"

static WindowConfig over(WindowConfig upper, WindowConfig lower)
{
    return (WindowConfig){upper.title ? upper.title : lower.title,
                          upper.icon && *upper.icon ? upper.icon : lower.icon,
                          {upper.size.width ? upper.size.width : lower.size.width,
                           upper.size.height ? upper.size.height : lower.size.height},
                          upper.fps > 0 ? upper.fps : lower.fps};
}

static WindowConfig config_of(const Driver *driver)
{
    WindowConfig config = over(driver->window.commanded, driver->window.scenes_own);
    if (!driver->state.message)
        return config;
    const StateItem *window = &driver->state.message->state->window;
    Size size = {isnan(window->width) ? 0 : (int)window->width,
                 isnan(window->height) ? 0 : (int)window->height};
    return over((WindowConfig){window->title, window->icon, size, window->fps}, config);
}

static void give_to_scene(const Driver *driver, WindowConfig config, Scene *scene)
{
    scene->title = config.title;
    scene->viewport = (Vec){config.size.width, config.size.height};
    if (driver->window.has_background)
        scene->background = driver->window.background;
}

/* A map is seen through a camera, as a game would have it, and not fitted whole to the window. */
static void frame_map(const Driver *driver, Scene *scene)
{
    Size whole = scene_picture_size(scene);
    Size size = driver->options.map_size.width
                    ? driver->options.map_size
                    : (Size){MIN(whole.width, 1280), MIN(whole.height, 720)};
    Box extent = scene->level->map->bounds;
    scene->play.camera = scene->first_camera = (Vec){extent.left, extent.top};
    scene->viewport = (Vec){size.width, size.height};
    scene->level = NULL; /* it is now a scene that holds a map */
    scene->background = scene->background.alpha ? scene->background : COLOUR_BLACK;
}

/* All keys are the game's, but for the function keys that leave play alone or only pause it. */
static void claim_keys(const Driver *driver, Scene *scene)
{
    static const char *const viewers[] = {"F1", "F3", "F8", "F9", "F10", "F11", "F12", "F6", "F7"};
    bool is_spared[KEY_COUNT] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(viewers) - (driver->options.is_lockstep ? 2 : 0); i++)
        is_spared[key_from_name(viewers[i])] = true;
    for (int key = 0; key < KEY_COUNT; key++)
        scene->uses_key[key] |= !is_spared[key];
}

void driver_adapt_scene(Driver *driver, Scene *fresh)
{
    if (!scene_has_viewport(fresh))
        frame_map(driver, fresh);
    claim_keys(driver, fresh);
    driver->window.scenes_own =
        (WindowConfig){g_string_chunk_insert_const(driver->window.words, fresh->title),
                       .size = scene_picture_size(fresh)};
    give_to_scene(driver, config_of(driver), fresh);
}

/* An icon that cannot be read is only a warning. */
static void set_icon(Driver *driver, const char *file, Message *message)
{
    Message quiet = {message ? message->place : (Place){message_file()}, faults_create()};
    g_autofree char *images = g_strconcat(file, "\n", NULL);
    const Node *look = driver_look(driver, &quiet, &(StateItem){.images = images});
    const Image *icon = look ? animation_frame(look->sprite.animation, 0)->art.image : NULL;
    if (icon) {
        image_unref(driver->status.new_icon);
        driver->status.new_icon = image_ref((Image *)icon);
    }
    for (size_t i = 0; message && i < faults_count(quiet.faults); i++)
        faults_warning(message->faults, faults_get(quiet.faults, i)->kind, message->place, "%s",
                       faults_get(quiet.faults, i)->message);
    faults_free(quiet.faults);
}

void driver_apply_window(Driver *driver, Message *message)
{
    WindowConfig config = config_of(driver);
    give_to_scene(driver, config, session_scene(driver->options.session));
    if (config.icon && g_strcmp0(config.icon, driver->window.icon) != 0) {
        set_icon(driver, config.icon, message);
        g_free(driver->window.icon);
        driver->window.icon = g_strdup(config.icon);
    }
    driver->status.fps = config.fps;
    sim_note_scene_change(session_sim(driver->options.session), false);
}

void op_window(Call *call)
{
    Driver *driver = call->driver;
    Message *message = call->message;
    WindowConfig config = {message_text(message, "title"),
                           message_text(message, "icon"),
                           {(int)message_integer(message, "width", 0, 1, LIMIT_VIEW_SIDE),
                            (int)message_integer(message, "height", 0, 1, LIMIT_VIEW_SIDE)},
                           message_number(message, "fps", 0, 1, 1000)};
    const char *background = message_text(message, "background");
    Colour colour = driver->window.background;
    if (background && !colour_parse_css(background, &colour))
        message_fail(message, "\"background\" should be a colour: #rgb, #rrggbb or #rrggbbaa");
    if (message_has_failed(message))
        return;
    driver->window.background = colour;
    driver->window.has_background |= background != NULL;

    /* The old texts are freed, or a title that shows the score would use ever more memory. */
    G_GNUC_UNUSED g_autoptr(GStringChunk) old_words = driver->window.words;
    driver->window.words = g_string_chunk_new(256);
    driver->window.commanded = over(config, driver->window.commanded);
    const char **kept[] = {&driver->window.commanded.title, &driver->window.commanded.icon,
                           &driver->window.scenes_own.title};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        *kept[i] = *kept[i] ? g_string_chunk_insert_const(driver->window.words, *kept[i]) : NULL;
    driver_apply_window(driver, message);
}

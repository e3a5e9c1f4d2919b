#include "support/play.h"

#include <X11/Xutil.h>
#include <fcntl.h>
#include <unistd.h>

static void play_free(void *data)
{
    Play *play = data;
    g_free(play->log_path);
    g_free(play->log);
    g_free(play->errors);
    image_unref(play->picture);
    g_free(play);
}

/* What goes before the program's name. */
static char *environment(void)
{
#ifdef __SANITIZE_ADDRESS__
    g_autofree char *common = read_text(project_path("tests/leaks.supp"));
    g_autofree char *own = read_text(project_path("tests/support/window_leaks.supp"));
    if (!g_file_test(".leaks.supp", G_FILE_TEST_EXISTS))
        write_text(".leaks.supp", "%s\n%s", common, own);
    g_autofree char *build = g_path_get_dirname(PROGRAM_PATH);
    g_autofree char *quoted = g_shell_quote(build);
    return g_strdup_printf("env LD_PRELOAD=%s/tests/support/resident.so "
                           "ASAN_OPTIONS=verify_asan_link_order=0 "
                           "LSAN_OPTIONS=suppressions=.leaks.supp:print_suppressions=0 ",
                           quoted);
#else
    return g_strdup("");
#endif
}

Play *play_of_child(Child *child)
{
    Play *play = desktop_keep(g_new0(Play, 1), play_free);
    play->child = child;
    child->must_end_well = true;
    return play;
}

Play *play_start_with(const char *arguments, int input, int output)
{
    desktop_display();
    g_autofree char *program = g_shell_quote(PROGRAM_PATH);
    g_autofree char *prefix = environment();
    g_autofree char *command = g_strconcat(prefix, program, " ", arguments, NULL);
    return play_of_child(desktop_spawn(command, input, output));
}

Play *play_start(const char *arguments)
{
    g_autofree char *path = g_strdup(".stdout-XXXXXX");
    int output = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0666);
    Play *play = play_start_with(arguments, STDIN_FILENO, output);
    close(output);
    play->log_path = g_steal_pointer(&path);
    return play;
}

Play *play_open(const char *format, ...)
{
    g_autoptr(GString) arguments = g_string_new("play ");
    va_list list;
    va_start(list, format);
    g_string_append_vprintf(arguments, format, list);
    va_end(list);
    Play *play = play_start(arguments->str);
    play_await(play, "loaded");
    play_await_window(play);
    return play;
}

/* NULL if the window has none. The caller frees it with XFree. */
static void *read_property(Window window, const char *name)
{
    Display *display = desktop_display();
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char *data = NULL;
    XGetWindowProperty(display, window, XInternAtom(display, name, False), 0, 1024, False,
                       AnyPropertyType, &type, &format, &count, &left, &data);
    return data;
}

static XWindowAttributes attributes_of(Window window)
{
    XWindowAttributes attributes = {0};
    XGetWindowAttributes(desktop_display(), window, &attributes);
    return attributes;
}

static Window find_window(Window top, int pid)
{
    long *owner = read_property(top, "_NET_WM_PID");
    bool is_owned = owner && *owner == pid;
    XFree(owner);
    if (is_owned && attributes_of(top).map_state == IsViewable)
        return top;
    Window root = None;
    Window parent = None;
    Window found = None;
    Window *children = NULL;
    unsigned count = 0;
    XQueryTree(desktop_display(), top, &root, &parent, &children, &count);
    for (unsigned i = 0; i < count && !found; i++)
        found = find_window(children[i], pid);
    XFree(children);
    return found;
}

static void assert_running(Play *play)
{
    if (child_has_ended(play->child))
        fail_msg("the program has ended with status %d", play->child->status);
}

void play_await_window(Play *play)
{
    Display *display = desktop_display();
    AWAIT((assert_running(play),
           play->window = find_window(DefaultRootWindow(display), play->child->pid)));
    XSetInputFocus(display, play->window, RevertToPointerRoot, CurrentTime);
    XSync(display, False);
}

int play_await_exit(Play *play)
{
    AWAIT(child_has_ended(play->child));
    play->child->must_end_well = false;
    if (play->child->status != 0)
        print_message("%s", play_errors(play));
    return play->child->status;
}

const char *play_log(Play *play)
{
    g_free(play->log);
    return play->log = read_text(play->log_path);
}

const char *play_errors(Play *play)
{
    g_free(play->errors);
    return play->errors = read_text(play->child->errors_path);
}

int count_text(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at += strlen(part))
        count++;
    return count;
}

static const char *take_line_with(Play *play, const char *part)
{
    bool had_ended = child_has_ended(play->child);
    const char *log = play_log(play);
    for (const char *end; (end = strchr(log + play->log_taken, '\n'));) {
        const char *line = log + play->log_taken;
        play->log_taken = (size_t)(end + 1 - log);
        if (g_strstr_len(line, end - line, part))
            return desktop_keep(g_strndup(line, (size_t)(end - line)), g_free);
    }
    if (had_ended)
        fail_msg("the program ended without logging %s", part);
    return NULL;
}

const char *play_await(Play *play, const char *action)
{
    g_autofree char *part = g_strdup_printf("\"action\":\"%s\"", action);
    const char *line = NULL;
    for (int64_t since = g_get_monotonic_time(); !(line = take_line_with(play, part));)
        await_again(since, part, __FILE__, __LINE__);
    return line;
}

double json_field(const char *json, const char *name)
{
    g_autofree char *key = g_strdup_printf("\"%s\":", name);
    assert_contains(json, key);
    return g_ascii_strtod(strstr(json, key) + strlen(key), NULL);
}

const char *play_point(Play *play, int x, int y)
{
    XWarpPointer(desktop_display(), None, play->window, 0, 0, 0, 0, x, y);
    XSync(desktop_display(), False);
    for (;;) {
        const char *line = play_await(play, "mouse_motion");
        if (json_field(line, "x") == x && json_field(line, "y") == y)
            return line;
    }
}

const char *play_press(Play *play, const char *key)
{
    /* On a busy machine, a press could otherwise last long enough to repeat. */
    XAutoRepeatOff(desktop_display());
    XSync(desktop_display(), False);
    desktop_run("xdotool key --delay 0 %s", key);
    const char *line = play_await(play, "key_down");
    play_await(play, "key_up");
    return line;
}

const char *play_title(const Play *play)
{
    char *title = read_property(play->window, "_NET_WM_NAME");
    const char *copy = desktop_keep(g_strdup(title ? title : ""), g_free);
    XFree(title);
    return copy;
}

bool play_has_size(const Play *play, int width, int height)
{
    XWindowAttributes attributes = attributes_of(play->window);
    return attributes.width == width && attributes.height == height;
}

Image *play_grab(Play *play)
{
    XImage *shot = NULL;
    /* It fails if the window shrinks meanwhile, or is partly off the screen. */
    for (int64_t since = g_get_monotonic_time();;) {
        assert_running(play);
        XWindowAttributes now = attributes_of(play->window);
        shot = XGetImage(desktop_display(), play->window, 0, 0, (unsigned)now.width,
                         (unsigned)now.height, AllPlanes, ZPixmap);
        if (shot)
            break;
        await_again(since, "the whole window to be on the screen", __FILE__, __LINE__);
    }
    image_unref(play->picture);
    play->picture = image_create((Size){shot->width, shot->height});
    Canvas canvas = play->picture->canvas;
    for (ptrdiff_t y = 0; y < canvas.height; y++) {
        const Pixel *row = (const Pixel *)(shot->data + y * shot->bytes_per_line);
        for (int x = 0; x < canvas.width; x++)
            canvas.pixels[y * canvas.stride + x] = row[x] | BLACK;
    }
    XDestroyImage(shot);
    return play->picture;
}

bool play_shows(Play *play, const Image *picture)
{
    Canvas shown = play_grab(play)->canvas;
    Canvas wanted = picture->canvas;
    if (shown.width != wanted.width || shown.height != wanted.height)
        return false;
    for (int y = 0; y < shown.height; y++)
        if (memcmp(shown.pixels + y * shown.stride, wanted.pixels + y * wanted.stride,
                   (size_t)shown.width * sizeof(Pixel)) != 0)
            return false;
    return true;
}

void play_await_letters(Play *play, int side, const char *rows)
{
    g_autoptr(Image) wanted = image_of_letters(rows, side);
    for (int64_t since = g_get_monotonic_time(); !play_shows(play, wanted);) {
        g_autofree char *found = letters_of_image(play->picture, side);
        g_autofree char *what = g_strdup_printf("exactly \"%s\"; it shows \"%s\"", rows, found);
        await_again(since, what, __FILE__, __LINE__);
    }
}

void await_witness(int ticks)
{
    g_autofree char *script = g_strdup_printf(
        "echo '{\"op\":\"step\",\"ticks\":%d,\"request\":1}' | \"$0\" drive --headless", ticks);
    g_autofree char *log = NULL;
    assert_true(g_spawn_sync(NULL, (char *[]){"sh", "-c", script, PROGRAM_PATH, NULL}, NULL,
                             G_SPAWN_SEARCH_PATH, NULL, NULL, &log, NULL, NULL, NULL));
    assert_contains(log, "\"reply\"");
    assert_true(json_field(strstr(log, "\"reply\""), "tick") >= ticks);
}

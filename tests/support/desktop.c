#include "support/desktop.h"

#include <X11/Xlib.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_US = 60 * G_USEC_PER_SEC, SHORTEST_NAP_US = 200, LONGEST_NAP_US = 50000 };

typedef struct {
    void *data;
    GDestroyNotify release;
} Kept;

/* Both lists have the newest first. */
static GSList *children, *kept;
static Display *display;

void *desktop_keep(void *data, GDestroyNotify release)
{
    kept = g_slist_prepend(kept, g_memdup2(&(Kept){data, release}, sizeof(Kept)));
    return data;
}

static void release_kept(void *data)
{
    Kept *item = data;
    item->release(item->data);
    g_free(item);
}

static void print_errors(const Child *child)
{
    g_autofree char *text = NULL;
    if (g_file_get_contents(child->errors_path, &text, NULL, NULL))
        fputs(text, stderr);
}

static bool nap(int64_t since)
{
    int64_t waited = g_get_monotonic_time() - since;
    g_usleep((gulong)CLAMP(waited / 4, SHORTEST_NAP_US, LONGEST_NAP_US));
    return waited < PATIENCE_US;
}

void await_again(int64_t since, const char *what, const char *file, int line)
{
    if (nap(since))
        return;
    for (const GSList *each = children; each; each = each->next)
        if (((const Child *)each->data)->must_end_well)
            print_errors(each->data);
    print_error("Waited in vain for %s\n", what);
    _fail(file, line);
}

static void G_GNUC_NORETURN become(char **words, const int streams[3], int parent)
{
    /* If the test crashes, it has no chance to end its children. */
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent)
        _exit(127);
    for (int stream = STDERR_FILENO; stream >= STDIN_FILENO; stream--)
        if (streams[stream] < 0)
            close(stream);
        else
            dup2(streams[stream], stream);
    execvp(words[0], words);
    perror(words[0]);
    _exit(127);
}

Child *desktop_spawn(const char *command, int input, int output)
{
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    Child *child = desktop_keep(g_new0(Child, 1), g_free);
    child->errors_path =
        desktop_keep(g_strdup_printf(".stderr-%u", g_slist_length(children)), g_free);
    int errors = open(child->errors_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    int parent = getpid();
    child->pid = fork();
    if (child->pid == 0)
        become(words, (int[]){input, output, errors}, parent);
    close(errors);
    assert_true(child->pid > 0);
    children = g_slist_prepend(children, child);
    return child;
}

bool child_has_ended(Child *child)
{
    int status = 0;
    if (!child->has_ended && waitpid(child->pid, &status, WNOHANG) == child->pid) {
        child->has_ended = true;
        child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return child->has_ended;
}

/* A window may go between being listed and being asked about. */
static int ignore_error(G_GNUC_UNUSED Display *source, G_GNUC_UNUSED XErrorEvent *error)
{
    return 0;
}

static bool has_whole_line(const char *path)
{
    g_autofree char *text = read_text(path);
    return strchr(text, '\n') != NULL;
}

void desktop_start(const char *options)
{
    assert_null(display);
    g_autofree char *command = g_strconcat(
        "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1400x1000x24 ", options, NULL);
    int output = open(".display", O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    Child *server = desktop_spawn(command, STDIN_FILENO, output);
    close(output);
    AWAIT(has_whole_line(".display") || child_has_ended(server));
    if (server->has_ended) {
        print_errors(server);
        fail_msg("Xvfb did not start");
    }

    g_autofree char *number = g_strchomp(read_text(".display"));
    g_autofree char *name = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", name, TRUE);
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("SDL_VIDEODRIVER");
    g_unsetenv("XMODIFIERS");
    g_unsetenv("SESSION_MANAGER");
    XSetErrorHandler(ignore_error);
    display = XOpenDisplay(name);
    assert_non_null(display);

    /* In the middle, the pointer would be over every new window. */
    XWarpPointer(display, None, DefaultRootWindow(display), 0, 0, 0, 0, 0, 0);
    XSync(display, False);
}

Display *desktop_display(void)
{
    if (!display)
        desktop_start("");
    return display;
}

/* Asks anew each time, in case the manager was not yet listening. */
static bool manages(Window window)
{
    XMapWindow(display, window);
    XWindowAttributes attributes = {0};
    XGetWindowAttributes(display, window, &attributes);
    return attributes.map_state == IsViewable;
}

void desktop_start_window_manager(void)
{
    desktop_display();
    desktop_spawn(
        "env HOME=. XDG_CONFIG_HOME=. XDG_CACHE_HOME=. openbox --startup 'touch .managed'",
        STDIN_FILENO, STDERR_FILENO);
    AWAIT(g_file_test(".managed", G_FILE_TEST_EXISTS));
    Window probe = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    AWAIT(manages(probe));
    XDestroyWindow(display, probe);
    XSync(display, False);
}

void desktop_run(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *command = g_strdup_vprintf(format, list);
    va_end(list);
    desktop_display();
    Child *child = desktop_spawn(command, STDIN_FILENO, STDERR_FILENO);
    AWAIT(child_has_ended(child));
    if (child->status != 0) {
        print_errors(child);
        fail_msg("\"%s\" ended with status %d", command, child->status);
    }
}

static bool end_child(Child *child)
{
    if (!child_has_ended(child)) {
        kill(child->pid, SIGCONT);
        kill(child->pid, SIGTERM);
    }
    for (int64_t since = g_get_monotonic_time(); !child_has_ended(child);)
        if (!nap(since))
            kill(child->pid, SIGKILL);
    if (!child->must_end_well || child->status == 0)
        return true;
    print_errors(child);
    fprintf(stderr, "The program ended with status %d\n", child->status);
    return false;
}

int desktop_leave(void **state)
{
    /* Xlib ends a program whose server goes first. */
    g_clear_pointer(&display, XCloseDisplay);
    bool is_fine = true;
    for (const GSList *each = children; each; each = each->next)
        is_fine &= end_child(each->data);
    g_clear_slist(&children, NULL);
    g_clear_slist(&kept, release_kept);
    g_unsetenv("DISPLAY");
    return scratch_leave(state) || !is_fine;
}

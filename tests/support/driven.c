#include "support/driven.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "support/seeds.h"

enum { PATIENCE_MS = 120000 };

void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static void driven_free(void *data)
{
    Driven *driven = data;
    close_end(&driven->input);
    close_end(&driven->output);
    seeds_keep("messages", driven->sent->str, driven->sent->len);
    g_string_free(driven->sent, TRUE);
    g_string_free(driven->log, TRUE);
    g_free(driven);
}

static Driven *start(const char *arguments, bool has_window)
{
    int to[2];
    int from[2];
    assert_true(pipe2(to, O_CLOEXEC) == 0);
    assert_true(pipe2(from, O_CLOEXEC) == 0);
    signal(SIGPIPE, SIG_IGN);
    Driven *driven = desktop_keep(g_new0(Driven, 1), driven_free);
    *driven = (Driven){NULL, to[1], from[0], g_string_new(NULL), g_string_new(NULL)};
    g_autofree char *program = g_shell_quote(PROGRAM_PATH);
    g_autofree char *command = g_strconcat(program, " drive ", arguments, NULL);
    if (has_window) {
        driven->play = play_start_with(command + strlen(program), to[0], from[1]);
    } else {
        driven->play = play_of_child(desktop_spawn(command, to[0], from[1]));
    }
    close(to[0]);
    close(from[1]);
    return driven;
}

Driven *drive_headless(const char *arguments)
{
    g_autofree char *all = g_strconcat("--headless ", arguments, NULL);
    return start(all, false);
}

Driven *drive(const char *arguments)
{
    g_autofree char *all = g_strconcat("--lockstep ", arguments, NULL);
    Driven *driven = drive_headless(all);
    if (g_file_test(arguments, G_FILE_TEST_EXISTS))
        g_string_printf(driven->sent, "{\"op\":\"load\",\"file\":\"%s\"}\n", arguments);
    return driven;
}

Driven *drive_in_window(const char *arguments)
{
    g_autofree char *all = g_strconcat("--renderer cpu ", arguments, NULL);
    return start(all, true);
}

bool send_bytes(Driven *driven, const char *bytes, size_t size)
{
    return write(driven->input, bytes, size) == (ssize_t)size;
}

G_GNUC_PRINTF(3, 0)
static void send_members(Driven *driven, const char *end, const char *format, va_list arguments)
{
    g_autoptr(GString) line = g_string_new("{");
    g_string_append_vprintf(line, format, arguments);
    g_strdelimit(g_string_append(line, end)->str, "'", '"');
    g_string_append(driven->sent, line->str);
    assert_true(send_bytes(driven, line->str, line->len));
}

void tell(Driven *driven, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_members(driven, "}\n", format, arguments);
    va_end(arguments);
}

const char *ask(Driven *driven, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_members(driven, ",'request':1}\n", format, arguments);
    va_end(arguments);
    return await_line(driven, "reply");
}

const char *without_error(const char *reply)
{
    if (strstr(reply, "'error':"))
        fail_msg("%s", reply);
    return reply;
}

const char *refusal(Driven *driven, const char *members)
{
    const char *reply = ask(driven, "%s", members);
    assert_contains(reply, "'error':");
    return strstr(reply, "'error':");
}

/* False at the end of its stdout. */
static bool read_more(Driven *driven)
{
    char buffer[1 << 16];
    if (poll(&(struct pollfd){driven->output, POLLIN, 0}, 1, PATIENCE_MS) != 1)
        fail_msg("it says no more after %s", driven->log->str + driven->taken);
    ssize_t size = read(driven->output, buffer, sizeof buffer - 1);
    buffer[MAX(size, 0)] = '\0';
    g_string_append(driven->log, g_strdelimit(buffer, "\"", '\''));
    return size > 0;
}

const char *await_line(Driven *driven, const char *action)
{
    g_autofree char *wanted = g_strdup_printf("'action':'%s'", action);
    for (;;) {
        const char *start = driven->log->str + driven->taken;
        const char *end = memchr(start, '\n', driven->log->len - driven->taken);
        if (!end && !read_more(driven))
            fail_msg("it ended without \"%s\"", action);
        if (!end)
            continue;
        g_autoptr(GString) line = g_string_new_len(start, end - start);
        driven->taken += line->len + 1;
        g_string_replace(line, "\\'", "'", 0);
        if (strstr(line->str, wanted))
            return desktop_keep(g_strdup(line->str), g_free);
    }
}

double node_number(Driven *driven, const char *name, const char *field)
{
    g_autofree char *reply = g_strdup(demand(driven, "'op':'node','node':'%s'", name));
    return json_field(g_strdelimit(reply, "'", '"'), field);
}

int finish(Driven *driven)
{
    close_end(&driven->input);
    while (driven->output >= 0 && read_more(driven))
        ;
    return play_await_exit(driven->play);
}

const Image *shoot(Driven *driven)
{
    demand(driven, "'op':'screenshot','file':'shot.png'");
    return desktop_keep(read_png("shot.png"), (GDestroyNotify)image_unref);
}

/* A driver's messages, carried out by a whole player in lockstep. They are the bundle's last file.
 * The other files are saved again halfway and at the end, so that what was added is read anew. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "app/app.h"
#include "drive/message.h"
#include "fuzz/target.h"

#define PAUSE "\"request\":\"the fuzzer waits\""

typedef struct {
    FILE *to, *from;
    int own_output;
    GThread *thread;
} Player;

static void *play(void *context)
{
    const Player *player = context;
    app_run(&(PlayOptions){.size = {64, 48},
                           .events = EVENTS_JSON,
                           .is_headless = true,
                           .is_driven = true,
                           .is_lockstep = true,
                           .ticks = 200,
                           .screenshot = "last.png",
                           .state = "last.json"},
            NULL);
    dup2(player->own_output, STDOUT_FILENO); /* which ends the pipe */
    return NULL;
}

/* Makes the descriptor one end of a new pipe, and gives the other. */
static FILE *pipe_in_place_of(int descriptor)
{
    bool is_input = descriptor == STDIN_FILENO;
    int ends[2];
    if (pipe(ends) != 0)
        abort();
    dup2(ends[!is_input], descriptor);
    close(ends[!is_input]);
    return fdopen(ends[is_input], is_input ? "w" : "r");
}

/* A screenshot could go anywhere on this machine. */
static bool is_harmless(const char *line)
{
    g_autofree char *copy = g_strdup(line);
    g_autoptr(Message) message = message_parse(copy, strlen(copy), 1);
    return !message || !message->command ||
           g_strcmp0(message_text(message, "op"), "screenshot") != 0;
}

/* Returns when they are carried out, or the run is over. */
static void send_lines(const Player *player, char **lines, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (is_harmless(lines[i]))
            fprintf(player->to, "%s\n", lines[i]);
    fputs("{\"op\":\"step\"," PAUSE "}\n", player->to);
    fflush(player->to);
    g_autofree char *event = NULL;
    for (size_t room = 0; getline(&event, &room, player->from) > 0 && !strstr(event, PAUSE);)
        ;
}

static void save_files_again(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        int file = open(name, O_WRONLY);
        if (file >= 0)
            close(file);
    }
}

static void drive(char **lines)
{
    signal(SIGPIPE, SIG_IGN);
    fflush(stdout);
    Player player = {.own_output = dup(STDOUT_FILENO)};
    player.to = pipe_in_place_of(STDIN_FILENO);
    player.from = pipe_in_place_of(STDOUT_FILENO);
    player.thread = g_thread_new("player", play, &player);

    size_t count = g_strv_length(lines);
    send_lines(&player, lines, count / 2);
    save_files_again();
    send_lines(&player, lines + count / 2, count - count / 2);
    save_files_again();
    send_lines(&player, NULL, 0);

    fclose(player.to);
    while (fgetc(player.from) != EOF)
        ;
    fclose(player.from);
    g_thread_join(player.thread);
    close(player.own_output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = bundle_unpack(data, size);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return 0;
    g_autofree char *home = g_get_current_dir();
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (chdir(folder) != 0)
        abort();
    drive(lines);
    return chdir(home);
}

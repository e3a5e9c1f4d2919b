#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cmd/command.h"

static const char HELP[] =
    "Usage: diorama COMMAND [OPTION...] FILE\n"
    "\n"
    "  diorama level.tmx                       the same as play\n"
    "  diorama play level.tmx                  show a level, and follow every save\n"
    "  diorama check maps/                     find the faults in levels\n"
    "  diorama diff old.tmx new.tmx            list what changed between two levels\n"
    "  diorama render level.tmx -o level.png   draw a level into a picture\n"
    "  my-game | diorama drive                 be the window of a program in any language\n"
    "\n"
    "\"diorama COMMAND --help\" lists a command's options, and \"man diorama\" has the rest.\n";

static const struct {
    const char *name;
    ExitStatus (*run)(char **arguments);
} COMMANDS[] = {
    {"play", command_play}, {"drive", command_drive},   {"check", command_check},
    {"diff", command_diff}, {"render", command_render},
};

/* If one were closed, the next file opened would take its number and receive our output. */
static void open_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            _exit(EXIT_FAULT);
}

int main(int count, char **arguments)
{
    open_standard_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count < 2) {
        fputs(HELP, stderr);
        return EXIT_USAGE;
    }
    const char *word = arguments[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        return fputs(HELP, stdout) < 0;
    if (strcmp(word, "--version") == 0)
        return puts("diorama " PACKAGE_VERSION) < 0;

    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (strcmp(word, COMMANDS[i].name) == 0)
            return (int)COMMANDS[i].run(arguments + 1);
        names[i] = COMMANDS[i].name;
    }
    if (word[0] == '-' || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_EXISTS))
        return (int)command_play(arguments);
    g_autofree char *hint = text_suggestion(word, names);
    return (int)usage_error(NULL, "\"%s\" is neither a command nor a file%s", word, hint);
}

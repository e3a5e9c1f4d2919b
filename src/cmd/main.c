#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cmd/command.h"
#include "project/games.h"

static const struct {
    const char *name;
    ExitStatus (*run)(char **arguments);
    const char *example, *purpose;
} COMMANDS[] = {
    {"play", command_play, "diorama play level.tmx", "show a level, and follow every save"},
    {"new", command_new, "diorama new my-game", "start a game of your own"},
    {"init", command_init, "diorama init maps/", "write the settings of a project"},
    {"check", command_check, "diorama check maps/", "find the faults in levels"},
    {"links", command_links, "diorama links maps/", "list the doors between levels"},
    {"files", command_files, "diorama files --unused .", "list what levels read, or never use"},
    {"reach", command_reach, "diorama reach level.tmx", "find whether a level can be finished"},
    {"diff", command_diff, "diorama diff old.tmx new.tmx", "list what changed between two levels"},
    {"merge", command_merge, "diorama merge BASE OURS THEIRS",
     "merge two people's edits of a level"},
    {"render", command_render, "diorama render level.tmx -o level.png",
     "draw a level into a picture"},
    {"drive", command_drive, "my-game | diorama drive",
     "be the window of a program in any language"},
};

static void print_help(FILE *stream)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        fprintf(stream, "  %-40s%s\n", COMMANDS[i].example, COMMANDS[i].purpose);
    fputs("\nUsage: diorama COMMAND [OPTION...] FILE\n\n"
          "With no command it plays. \"diorama COMMAND --help\" lists a command's options,\n"
          "\"diorama --version\" gives the version, and \"man diorama\" has the rest.\n",
          stream);
    g_auto(GStrv) games = games_names();
    g_autofree char *list = g_strjoinv(", ", games);
    if (*list)
        fprintf(stream, "\nGames to play by name: %s\n", list);
}

/* If one were closed, the next file opened would take its number and receive our output. */
static void open_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            _exit(EXIT_FAULT);
}

static void complete_first_word(void)
{
    complete(&(Usage){.operands = PLAY_OPERAND, .options = &(GOptionEntry){0}}, "");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        printf("%s\t%s\n", COMMANDS[i].name, COMMANDS[i].purpose);
}

/* `arguments` start at the program's name, and the next is no command. */
static ExitStatus play_or_suggest(char **arguments)
{
    const char *word = arguments[1];
    g_autofree char *near_version = text_suggestion(word, (const char *const[]){"--version", NULL});
    if (word[0] == '-' && strlen(word) > strlen("--v") && *near_version)
        return usage_error(NULL, "there is no option %s%s", word, near_version);

    g_auto(GStrv) games = games_names();
    if (word[0] == '-' || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_EXISTS) ||
        g_strv_contains((const char *const *)games, word))
        return command_play(arguments);

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        g_ptr_array_add(names, (char *)COMMANDS[i].name);
    g_ptr_array_add(names, (char *)"help");
    for (char **game = games; *game; game++)
        g_ptr_array_add(names, *game);
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = text_suggestion(word, (const char *const *)names->pdata);
    return usage_error(NULL, "\"%s\" is not a command, a file or a game%s", word, hint);
}

int main(int count, char **arguments)
{
    open_standard_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const char *word = arguments[1];
    bool wants_help = g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, word);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (strcmp(word, COMMANDS[i].name) == 0)
            return (int)COMMANDS[i].run(arguments + 1);
        if (wants_help && g_strcmp0(arguments[2], COMMANDS[i].name) == 0)
            return (int)COMMANDS[i].run((char *[]){arguments[2], (char *)"--help", NULL});
    }
    if (wants_help)
        print_help(stdout);
    else if (strcmp(word, "--version") == 0)
        puts("diorama " PACKAGE_VERSION);
    else if (strcmp(word, COMPLETE_OPTION) == 0)
        complete_first_word();
    else
        return (int)play_or_suggest(arguments);
    return (int)command_flush();
}

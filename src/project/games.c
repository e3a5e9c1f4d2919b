#include "project/games.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "load/find_levels.h"
#include "load/recognise.h"

#define STARTER "starter/" PROJECT_SCENE
#define ENDING ".xml"

/* From Makefile.am. */
extern const char INSTALLED_PROGRAMS[], INSTALLED_DATA[];

/* Where the data is if the whole installation was moved, and the program is in `programs`. */
static char *data_beside(const char *programs)
{
    g_autofree char *data = g_canonicalize_filename(INSTALLED_DATA, "/");
    g_autofree char *shared = g_canonicalize_filename(INSTALLED_PROGRAMS, "/");
    g_autoptr(GString) way = g_string_new(programs);
    for (; !path_below(shared, data); *strrchr(shared, '/') = '\0')
        g_string_append(way, "/..");
    return g_build_filename(way->str, path_below(shared, data), NULL);
}

/* In a build folder, configure has made the link .starter, which leads into the sources. */
char *games_find_starter(GError **error)
{
    g_autofree char *program = system_program_path();
    g_autofree char *programs = g_path_get_dirname(program);
    g_autofree char *beside = data_beside(programs);
    const char *places[][2] = {
        {programs, ".starter"}, {beside, STARTER}, {INSTALLED_DATA, STARTER}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(places[i][0], places[i][1], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path_real(path);
    }
    fail(error, "the games are not installed in %s", INSTALLED_DATA);
    return NULL;
}

static char *find_scenes(GError **error)
{
    g_autofree char *starter = games_find_starter(error);
    return starter ? path_beside(starter, "../scenes") : NULL;
}

/* Whether it belongs to another game, as arena-end.xml does to arena.xml. */
static bool is_screen_of_a_game(const char *file, char *const *files)
{
    g_autofree char *game = g_strdup_printf("%.*s" ENDING, (int)strcspn(file, "-"), file);
    return g_strv_contains((const char *const *)files, game);
}

char **games_names(void)
{
    g_autofree char *scenes = find_scenes(NULL);
    g_auto(GStrv) files = scenes ? folder_list(scenes, ENDING) : g_new0(char *, 1);
    char **names = g_new0(char *, g_strv_length(files) + 1);
    char **next = names;
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_build_filename(scenes, *file, NULL);
        if (recognise(path).role == FILE_LEVEL && !is_screen_of_a_game(*file, files))
            *next++ = g_strndup(*file, strlen(*file) - strlen(ENDING));
    }
    return names;
}

/* A word with an extension was meant as a file, so a list of games would be no help. */
static char *near_game_or_all(const char *word, char **names)
{
    g_autofree char *stem = g_strndup(word, strcspn(word, "."));
    g_autofree char *hint = text_suggestion(stem, (const char *const *)names);
    if (*hint || !*names || strchr(word, '.'))
        return g_steal_pointer(&hint);
    g_autofree char *list = g_strjoinv(", ", names);
    return g_strconcat("; the games are ", list, NULL);
}

char *games_find(const char *name, GError **error)
{
    g_autofree char *scenes = find_scenes(error);
    if (!scenes)
        return NULL;
    g_auto(GStrv) names = games_names();
    if (g_strv_contains((const char *const *)names, name))
        return g_strconcat(scenes, "/", name, ENDING, NULL);
    g_autofree char *hint = near_game_or_all(name, names);
    fail(error, "no game has that name%s", hint);
    return NULL;
}

/* A part of the folder that cannot be read is no reason not to open the rest. */
static char *first_level_in(const char *folder, Root root, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    find_levels(folder, &(LevelSearch){.paths = paths, .doubts = doubts, .root = root}, NULL);
    if (paths->len > 0)
        return g_strdup(paths->pdata[0]);
    if (access(folder, R_OK | X_OK) != 0)
        fail(error, "%s", g_strerror(errno));
    else
        fail(error, "it is a folder with no " PROJECT_SCENE " and no levels");
    return NULL;
}

char *games_resolve(const char *operand, Root root, GError **error)
{
    struct stat status;
    if (lstat(operand, &status) != 0 && errno == ENOENT && !strchr(operand, '/')) {
        char *game = games_find(operand, NULL);
        if (!game) {
            g_auto(GStrv) names = games_names();
            g_autofree char *hint = near_game_or_all(operand, names);
            fail(error, "%s%s", g_strerror(ENOENT), hint);
        }
        return game;
    }
    bool is_folder = g_file_test(operand, G_FILE_TEST_IS_DIR);
    g_autofree char *path = g_build_filename(operand, is_folder ? PROJECT_SCENE : NULL, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    if (is_folder)
        return first_level_in(operand, root, error);
    if (stat(operand, &status) != 0)
        fail(error, "%s", g_strerror(errno));
    else
        fail(error, "it is not a file");
    return NULL;
}

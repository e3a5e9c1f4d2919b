#include "export/batch.h"

#include <string.h>

#include "base/console.h"
#include "base/error.h"
#include "base/file.h"
#include "base/unicode.h"
#include "load/find_levels.h"

static void task_clear(void *data)
{
    Task *task = data;
    g_free(task->input);
    g_free(task->output);
    g_free(task->name);
    faults_free(task->faults);
}

/* Adds each line of the list. File names need not be UTF-8, so a list that does not decode is taken
 * as raw bytes. */
static bool add_listed(const char *list, GPtrArray *operands, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(strcmp(list, "-") == 0 ? "/dev/stdin" : list, &bytes, &size, error))
        return false;
    g_autoptr(GBytes) content = g_bytes_new_static(bytes, size);
    g_autofree char *text = unicode_decode(content, NULL);
    for (char *rest = text ? text : bytes, *line; (line = strsep(&rest, "\r\n"));)
        if (*line)
            g_ptr_array_add(operands, g_strdup(line));
    return true;
}

/* The path below `root`, or else the bare file name. Links are resolved in the folders, but not in
 * the file's own name. */
static char *name_of_file(const char *path, const char *root)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_place = root ? path_real(folder) : NULL;
    g_autofree char *real_root = root ? path_real(root) : NULL;
    const char *below = root ? path_below(real_root, real_place) : NULL;
    return g_build_filename(below ? below : "", name, NULL);
}

static bool add_task(GArray *tasks, GHashTable *inputs_by_name, const RenderSettings *settings,
                     const char *input, const char *name, bool is_from_folder, GError **error)
{
    const char *earlier = g_hash_table_lookup(inputs_by_name, name);
    if (earlier)
        return file_is_same(earlier, input) || fail(error,
                                                    "%s and %s would both be drawn to %s/%s.png; "
                                                    "give --root, or a folder that holds both",
                                                    earlier, input, settings->output, name);
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    Task task = {g_strdup(input), g_build_filename(settings->output, file, NULL), g_strdup(name),
                 is_from_folder};
    g_array_append_val(tasks, task);
    g_hash_table_insert(inputs_by_name, task.name, task.input);
    return true;
}

GArray *plan_tasks(const RenderSettings *settings, bool *is_complete, GError **error)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new_with_free_func(g_free);
    for (char **input = settings->inputs; *input; input++)
        g_ptr_array_add(operands, g_strdup(*input));
    if (settings->list && !add_listed(settings->list, operands, error))
        return NULL;

    g_autoptr(GArray) tasks = g_array_new(FALSE, TRUE, sizeof(Task));
    g_array_set_clear_func(tasks, task_clear);
    bool is_one_level = operands->len == 1 && !g_file_test(operands->pdata[0], G_FILE_TEST_IS_DIR);
    if ((settings->writes_stdout || settings->writes_film) && !is_one_level) {
        fail(error, "only one level can be drawn to %s",
             settings->writes_film ? settings->output : "stdout");
        return NULL;
    }
    if (is_one_level && settings_name_one_picture(settings)) {
        Task task = {g_strdup(operands->pdata[0]), g_strdup(settings->output)};
        return g_array_append_val(g_steal_pointer(&tasks), task);
    }

    g_autoptr(GHashTable) inputs_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < operands->len; i++) {
        const char *operand = operands->pdata[i];
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GError) trouble = NULL;
        g_autoptr(Faults) warnings = faults_create();
        LevelSearch search = {false, paths, warnings,
                              .root = root_for_publishing(settings->root, operand)};
        bool has_found = find_levels(operand, &search, &trouble);
        console_say_faults(warnings);
        if (!has_found)
            console_say("%s", trouble->message);
        *is_complete &= has_found;
        for (guint found = 0; found < paths->len; found++) {
            const char *path = paths->pdata[found];
            bool is_from_folder = strcmp(path, operand) != 0;
            g_autofree char *name = is_from_folder ? g_strdup(path_below(operand, path))
                                                   : name_of_file(path, settings->root);
            if (!add_task(tasks, inputs_by_name, settings, path, name, is_from_folder, error))
                return NULL;
        }
    }
    return g_steal_pointer(&tasks);
}

char *plan_frame_path(const RenderSettings *settings, const char *output, int64_t frame)
{
    if (settings->frames == 0 || settings->writes_film)
        return g_strdup(output);
    const char *extension = strrchr(output, '.');
    g_assert(extension); /* frames cannot go to stdout, so it ends in .png */
    return g_strdup_printf("%.*s%" G_GINT64_FORMAT "%s", (int)(extension - output), output, frame,
                           extension);
}

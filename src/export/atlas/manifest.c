#include "export/atlas/manifest.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/checksum.h"
#include "base/console.h"
#include "base/drafts.h"
#include "base/error.h"
#include "base/text.h"
#include "export/atlas/site.h"
#include "load/recognise.h"

/* The words of a line. The last two are escaped as in a URL. */
enum {
    WORD_CHECKSUM,
    WORD_ORIGIN, /* stands for the folder that the level's name starts from */
    WORD_LEVEL,  /* its Task.name */
    WORD_PICTURE,
    WORD_COUNT,
};

struct Manifest {
    const RenderSettings *settings;
    const GArray *tasks;
    char *path, *real_output;
    GPtrArray *origins;   /* each task's WORD_ORIGIN */
    GHashTable *folders;  /* the real path that each of those stands for */
    GHashTable *searched; /* the set of those whose folders were searched for levels */
    Guard *in_use;        /* NULL until manifest_spare */

    GMutex mutex; /* guards the rest */
    FILE *stream;
    GHashTable *own_lines; /* that this run has added */
};

/* NULL if the file cannot be read. */
static char *checksum_of(const char *picture, const char *file)
{
    FILE *stream = fopen(file, "rbe");
    if (!stream)
        return NULL;
    uint64_t checksum = checksum_crc64(0, picture, strlen(picture));
    char block[1 << 16];
    while (!feof(stream) && !ferror(stream))
        checksum = checksum_crc64(checksum, block, fread(block, 1, sizeof block, stream));
    bool is_whole = !ferror(stream);
    fclose(stream);
    return is_whole ? g_strdup_printf("%016" PRIx64, checksum) : NULL;
}

/* The real path of the folder that the task's name starts from. */
static char *folder_of_task(const RenderSettings *settings, const Task *task)
{
    g_autofree char *whole = g_strconcat("/", task->input, NULL);
    g_autofree char *ending = g_strconcat("/", task->name, NULL);
    if (!g_str_has_suffix(whole, ending)) {
        g_assert(settings->root); /* without it, a name is always the end of the path */
        return path_real(settings->root);
    }
    g_autofree char *start = g_strndup(task->input, strlen(task->input) - strlen(task->name));
    return path_real(*start ? start : ".");
}

/* The checksum is of the path from the site to the folder, so it holds if both move together. */
static void note_origin(Manifest *manifest, const Task *task)
{
    char *folder = folder_of_task(manifest->settings, task);
    g_autofree char *way = path_from_folder(manifest->real_output, folder);
    char *origin = g_strdup_printf("%08" PRIx32, checksum_crc32(way, strlen(way)));
    g_ptr_array_add(manifest->origins, origin);
    g_hash_table_insert(manifest->folders, origin, folder);
    if (task->is_from_folder)
        g_hash_table_add(manifest->searched, origin);
}

static bool save(const char *path, const GPtrArray *lines, GError **error)
{
    g_autoptr(GString) text = g_string_new(ATLAS_HEADING "\n");
    for (guint i = 0; lines && i < lines->len; i++)
        g_string_append_printf(text, "%s\n", (char *)lines->pdata[i]);
    return output_save(path, OUTPUT_ATLAS, text->str, text->len, error);
}

static bool start_list(const char *output, const char *path, GError **error)
{
    g_autofree char *data = g_build_filename(output, SITE_FOLDER, "data.js", NULL);
    if (g_file_test(data, G_FILE_TEST_EXISTS))
        console_say("the atlas in %s has no list of its pictures, so those of levels that it no "
                    "longer has will stay; to be rid of them, start once with an empty folder",
                    output);
    return save(path, NULL, error);
}

Manifest *manifest_open(const RenderSettings *settings, const GArray *tasks, GError **error)
{
    g_autofree char *path = g_build_filename(settings->output, SITE_FOLDER, "pictures.txt", NULL);
    if (file_stamp(path).size > 0 ? !output_may_replace(path, OUTPUT_ATLAS, error)
                                  : !start_list(settings->output, path, error))
        return NULL;
    FILE *stream = fopen(path, "ae");
    if (!stream) {
        fail(error, "cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }
    fputc('\n', stream); /* the last line may have been cut short */
    Manifest *manifest = g_new(Manifest, 1);
    *manifest =
        (Manifest){settings,
                   tasks,
                   g_steal_pointer(&path),
                   path_real(settings->output),
                   g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   .stream = stream,
                   .own_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_mutex_init(&manifest->mutex);
    for (guint i = 0; i < tasks->len; i++)
        note_origin(manifest, &g_array_index(tasks, Task, i));
    return manifest;
}

void manifest_free(Manifest *manifest)
{
    g_free(manifest->path);
    g_free(manifest->real_output);
    g_hash_table_unref(manifest->folders);
    g_hash_table_unref(manifest->searched);
    g_ptr_array_unref(manifest->origins);
    g_mutex_clear(&manifest->mutex);
    fclose(manifest->stream);
    g_hash_table_unref(manifest->own_lines);
    g_clear_pointer(&manifest->in_use, g_hash_table_unref);
    g_free(manifest);
}

bool manifest_add(Manifest *manifest, const Task *task, const char *path, const Output *output,
                  GError **error)
{
    if (!output_draft(output))
        return true;
    const char *picture = path_below(manifest->settings->output, path);
    g_assert(picture);
    g_autofree char *checksum = checksum_of(picture, output_draft(output));
    if (!checksum)
        return fail(error, "cannot read back %s: %s", path, g_strerror(errno));
    const char *origin = manifest->origins->pdata[task - &g_array_index(manifest->tasks, Task, 0)];
    g_autofree char *level_word = g_uri_escape_string(task->name, "/", FALSE);
    g_autofree char *picture_word = g_uri_escape_string(picture, "/", FALSE);
    char *line = g_strjoin(" ", checksum, origin, level_word, picture_word, NULL);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&manifest->mutex);
    g_hash_table_add(manifest->own_lines, line);
    return (fprintf(manifest->stream, "%s\n", line) > 0 && fflush(manifest->stream) == 0) ||
           fail(error, "cannot write %s: %s", manifest->path, g_strerror(errno));
}

void manifest_spare(Manifest *manifest, Guard *files_read)
{
    manifest->in_use = g_hash_table_ref(files_read);
}

typedef struct {
    const char *line;
    char *checksum, *origin, *level, *picture;
    char *path; /* of the picture, from the real output folder */
} Entry;

static void entry_clear(void *data)
{
    Entry *entry = data;
    g_free(entry->checksum);
    g_free(entry->origin);
    g_free(entry->level);
    g_free(entry->picture);
    g_free(entry->path);
}

/* One for each different line that is well formed and whose picture exists, in sorted order. */
static GArray *read_entries(const Manifest *manifest, char **lines)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    qsort(lines, g_strv_length(lines), sizeof *lines, text_compare);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (g_strv_length(words) != WORD_COUNT || g_strcmp0(line[0], line[1]) == 0)
            continue;
        Entry entry = {*line, g_strdup(words[WORD_CHECKSUM]), g_strdup(words[WORD_ORIGIN]),
                       g_uri_unescape_string(words[WORD_LEVEL], NULL),
                       g_uri_unescape_string(words[WORD_PICTURE], NULL)};
        entry.path = g_build_filename(manifest->real_output, entry.picture, NULL);
        if (entry.level && entry.picture && g_file_test(entry.path, G_FILE_TEST_IS_REGULAR))
            g_array_append_val(entries, entry);
        else
            entry_clear(&entry);
    }
    return entries;
}

/* Pictures that lie beside their levels may be the art of a level that this run has not read. */
static bool is_among_levels(const Manifest *manifest, const char *folder)
{
    return g_str_equal(folder, manifest->real_output);
}

/* Whether this run has drawn all that it ever would of the level's file. */
static bool is_redrawn(const Manifest *manifest, const Task *task)
{
    return task->is_drawn && !manifest->settings->level;
}

/* For a level that this run does not have. People draw a few levels at a time into one folder, so
 * that alone does not withdraw it. Its file must be gone from a folder that this run draws from, or
 * be one that the search of that folder now ignores. */
static bool is_withdrawn(const Manifest *manifest, const Entry *entry)
{
    const char *folder = g_hash_table_lookup(manifest->folders, entry->origin);
    if (!folder || is_among_levels(manifest, folder))
        return false;
    g_autofree char *file = g_build_filename(folder, entry->level, NULL);
    if (access(file, R_OK) != 0)
        return errno == ENOENT || errno == ENOTDIR;
    return g_hash_table_contains(manifest->searched, entry->origin) &&
           recognise(file).role == FILE_LEVEL;
}

/* Whether it is still the very file that was written, with no link on the way to it. */
static bool is_unchanged(const Entry *entry)
{
    if (!output_may_replace(entry->path, OUTPUT_PNG, NULL))
        return false;
    g_autofree char *real = path_real(entry->path);
    g_autofree char *checksum =
        g_str_equal(real, entry->path) ? checksum_of(entry->picture, entry->path) : NULL;
    return g_strcmp0(checksum, entry->checksum) == 0;
}

/* The folders that it leaves empty go too, since they are named after levels. */
static bool remove_picture(const Manifest *manifest, const Entry *entry, GError **error)
{
    if (unlink(entry->path) != 0)
        return fail(error, "cannot remove %s from %s: %s", entry->picture,
                    manifest->settings->output, g_strerror(errno));
    g_autofree char *folder = g_path_get_dirname(entry->path);
    drafts_remove_abandoned(folder);
    while (!g_str_equal(folder, manifest->real_output) && rmdir(folder) == 0)
        *strrchr(folder, '/') = '\0';
    return true;
}

static void say_what_stays(const Manifest *manifest, GHashTable *levels)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(levels), (GCompareFunc)strcmp);
    if (!names)
        return;
    g_autofree char *more =
        names->next ? g_strdup_printf(" and %u more", g_list_length(names->next)) : g_strdup("");
    console_say("%s still has earlier pictures of %s%s; delete any that should not be published",
                manifest->settings->output, (char *)names->data, more);
}

bool manifest_remove_stale(Manifest *manifest, GError **error)
{
    g_assert(manifest->in_use);
    g_autofree char *text = NULL;
    size_t size = 0;
    if (!g_file_get_contents(manifest->path, &text, &size, error))
        return false;
    for (size_t i = 0; i < size; i++) /* a crash can leave zeros, which would end the text */
        if (text[i] == '\0')
            text[i] = '\n';
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_autoptr(GArray) entries = read_entries(manifest, lines);
    g_autoptr(GHashTable) tasks = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < manifest->tasks->len; i++) {
        Task *task = &g_array_index(manifest->tasks, Task, i);
        g_hash_table_insert(tasks, task->name, task);
    }
    /* By file and not by name, for a disk on which a.png and A.png are one file. */
    g_autoptr(Guard) written = guard_create();
    for (guint i = 0; i < entries->len; i++)
        if (g_hash_table_contains(manifest->own_lines, g_array_index(entries, Entry, i).line))
            guard_add(written, g_array_index(entries, Entry, i).path);

    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autoptr(GHashTable) staying = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        const Task *task = g_hash_table_lookup(tasks, entry->level);
        if (g_hash_table_contains(manifest->own_lines, entry->line))
            g_ptr_array_add(kept, (void *)entry->line);
        if (!guard_allows(written, entry->path, NULL))
            continue;
        bool is_art = !guard_allows(manifest->in_use, entry->path, NULL);
        bool is_stale = task ? is_redrawn(manifest, task) : is_withdrawn(manifest, entry);
        if (is_stale && !is_art && is_unchanged(entry)) {
            if (!remove_picture(manifest, entry, error))
                return false;
            continue;
        }
        g_hash_table_add(staying, entry->level);
        if (!is_art) /* art leaves the list, since a later run may not read it */
            g_ptr_array_add(kept, (void *)entry->line);
    }
    say_what_stays(manifest, staying);
    return save(manifest->path, kept, error);
}

#include "wire/kept.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

static const char HEADER[] = "diorama";
static const char OWNER[] = "scene";
static const char VARIABLES[] = "variables";
static const char OBJECTS[] = "objects";

/* Version 1 has only numbers and no objects. A file that needs no more is still written as that. */
enum { FIRST_VERSION = 1 };

/* Names and texts are escaped as in a URL, and a text stands in quotes. */
static char *escaped(const char *text)
{
    return g_uri_escape_string(text, "/:@,", TRUE);
}

static const char *read_owner_text(GKeyFile *file, const char *key)
{
    g_autofree char *written = g_key_file_get_value(file, OWNER, key, NULL);
    g_autofree char *text = g_uri_unescape_string(written, NULL);
    return g_intern_string(text);
}

static void write_owner_text(GKeyFile *file, const char *key, const char *text)
{
    g_autofree char *written = text ? escaped(text) : NULL;
    if (written)
        g_key_file_set_value(file, OWNER, key, written);
}

KeptOwner kept_read_owner(const char *path)
{
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (content && g_bytes_get_size(content) > 0)
        g_key_file_load_from_bytes(file, content, G_KEY_FILE_NONE, NULL);
    return (KeptOwner){read_owner_text(file, "path"), read_owner_text(file, "folder"),
                       read_owner_text(file, "hash"), read_owner_text(file, "title")};
}

/* Returns whether all of it could be read. */
static bool parse_group(GKeyFile *file, const char *group, GArray *kept)
{
    bool is_whole = true;
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *name = g_uri_unescape_string(*key, NULL);
        g_autofree char *written = g_key_file_get_value(file, group, *key, NULL);
        size_t length = strlen(written);
        bool is_text = length >= 2 && written[0] == '"' && written[length - 1] == '"';
        g_autofree char *text =
            is_text ? g_uri_unescape_segment(written + 1, written + length - 1, NULL) : NULL;
        Variable variable = {name_intern(name), text ? text_value(text) : (Value){0}, true};
        if (variable.name && (text ? g_utf8_validate(text, -1, NULL)
                                   : text_to_number(written, &variable.value.number)))
            (group == OBJECTS ? variables_add : variables_put)(kept, variable);
        else
            is_whole = false;
    }
    return is_whole;
}

/* Adds what can be read, and returns whether that was everything. Sets the error if the file must
 * not be replaced: it is unreadable, or from a later version. */
static bool parse(const char *path, GArray *kept, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, &trouble);
    if (!content)
        return error_is(trouble, ERROR_MISSING) || fail(error, "%s", trouble->message);
    g_autoptr(GKeyFile) file = g_key_file_new();
    /* After a failure it still holds the lines before the bad one. */
    bool is_whole = g_bytes_get_size(content) > 0 &&
                    g_key_file_load_from_bytes(file, content, G_KEY_FILE_NONE, NULL);
    int version = g_key_file_get_integer(file, HEADER, "version", NULL);
    if (version > KEPT_VERSION)
        return fail(error, "a later version of Diorama wrote it");
    is_whole &= parse_group(file, VARIABLES, kept);
    is_whole &= parse_group(file, OBJECTS, kept);
    return is_whole && version >= FIRST_VERSION;
}

/* Of several with one name, the last is written. */
static bool save(const char *path, KeptOwner owner, const GArray *kept, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, HEADER, "version", FIRST_VERSION);
    write_owner_text(file, "path", owner.path);
    write_owner_text(file, "folder", owner.folder);
    write_owner_text(file, "hash", owner.hash);
    write_owner_text(file, "title", owner.title);
    for (guint i = 0; i < kept->len; i++) {
        const Variable *variable = &g_array_index(kept, Variable, i);
        const char *group = variable_is_of_object(variable) ? OBJECTS : VARIABLES;
        g_autofree char *key = escaped(variable->name);
        g_autofree char *text = variable->value.text ? escaped(variable->value.text) : NULL;
        g_autofree char *quoted = text ? g_strconcat("\"", text, "\"", NULL) : NULL;
        if (quoted)
            g_key_file_set_value(file, group, key, quoted);
        else
            g_key_file_set_double(file, group, key, variable->value.number);
        if (quoted || group == OBJECTS)
            g_key_file_set_integer(file, HEADER, "version", KEPT_VERSION);
    }
    return g_key_file_save_to_file(file, path, error);
}

char *kept_unused_path(const char *path, const char *ending)
{
    char *unused = g_strconcat(path, ending, NULL);
    for (int number = 2; g_file_test(unused, G_FILE_TEST_EXISTS); number++) {
        g_free(unused);
        unused = g_strdup_printf("%s%s-%d", path, ending, number);
    }
    return unused;
}

static bool set_aside(const char *path, char **warning, GError **error)
{
    g_autofree char *aside = kept_unused_path(path, ".damaged");
    if (rename(path, aside) != 0)
        return fail(error, "it is damaged, and cannot be set aside: %s", g_strerror(errno));
    *warning = g_strdup_printf("%s: warning: the file is damaged, so it is set aside as %s; what "
                               "could be read of it is kept",
                               path, aside);
    return true;
}

void kept_drop_objects(GArray *kept)
{
    for (guint i = kept->len; i-- > 0;)
        if (variable_is_of_object(&g_array_index(kept, Variable, i)))
            g_array_remove_index(kept, i);
}

static bool update_locked(const char *path, GArray *kept, const KeptChanges *changed,
                          char **warning, GError **error)
{
    bool is_damaged = !parse(path, kept, error);
    if (*error || (is_damaged && !set_aside(path, warning, error)))
        return false;
    if (changed && changed->forgets_objects)
        kept_drop_objects(kept);
    for (guint i = 0; changed && i < changed->variables->len; i++)
        variables_add(kept, g_array_index(changed->variables, Variable, i));
    return (!is_damaged && !changed) ||
           save(path, changed ? changed->owner : (KeptOwner){0}, kept, error);
}

/* The lock is on the folder, because each write replaces the file. */
int kept_lock(const char *folder)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}

static bool update(const char *path, GArray *kept, const KeptChanges *changed, char **warning)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (changed)
        g_mkdir_with_parents(folder, 0700);
    int lock = kept_lock(folder);
    g_autoptr(GError) error = NULL;
    if (!update_locked(path, kept, changed, warning, &error)) {
        g_free(*warning);
        *warning =
            g_strdup_printf("%s: warning: variables will not be kept: %s", path, error->message);
    }
    if (lock >= 0)
        close(lock);
    return !error;
}

bool kept_read(const char *path, GArray *kept, char **warning)
{
    return update(path, kept, NULL, warning);
}

bool kept_write(const char *path, const KeptChanges *changed, char **warning)
{
    g_autoptr(GArray) all = variables_create();
    return update(path, all, changed, warning);
}

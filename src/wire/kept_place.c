#include "wire/kept_place.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/system.h"

/* Why a file may be a game's, from the weakest reason to the strongest. */
typedef enum {
    MATCH_NONE,
    MATCH_CONTENT,      /* the same files, which are gone from where they were */
    MATCH_PATH,         /* the same path, as after a new version was installed there */
    MATCH_MOVED_FOLDER, /* the very same folder, under another path */
    MATCH_EXACT,        /* the same folder at the same path */
} Match;

static char *in_state_folder(const char *file)
{
    const char *folder = g_getenv("XDG_STATE_HOME");
    if (folder && g_path_is_absolute(folder))
        return g_build_filename(folder, "diorama", file, NULL);
    return g_build_filename(g_get_home_dir(), ".local", "state", "diorama", file, NULL);
}

static char *path_of_scene(const char *real_path)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real_path, -1);
    g_autofree char *name = g_path_get_basename(real_path);
    g_autofree char *file = g_strdup_printf("%.100s-%.16s.ini", name, checksum);
    return in_state_folder(file);
}

char *kept_path_of_game(const char *id)
{
    g_assert(!strchr(id, '/')); /* the schema ensures it */
    g_autofree char *file = g_strdup_printf("games/%s.ini", id);
    return in_state_folder(file);
}

static const char *identity_of_folder(const char *scene_path)
{
    g_autofree char *folder = g_path_get_dirname(scene_path);
    g_autofree char *identity = system_file_identity(folder);
    return g_intern_string(identity);
}

KeptOwner kept_owner_of(const char *scene_path, const Scene *scene, uint64_t hash)
{
    g_autofree char *real = path_real(scene_path);
    g_autofree char *digits = g_strdup_printf("%016" PRIx64, hash);
    g_autofree char *default_title = g_filename_display_basename(scene_path);
    return (KeptOwner){g_intern_string(real), identity_of_folder(real), g_intern_string(digits),
                       g_str_equal(scene->title, default_title) ? NULL
                                                                : g_intern_string(scene->title)};
}

/* For the file that is named after the owner's path. */
static Match match_at_own_path(const KeptOwner *owner, const char *file)
{
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return MATCH_NONE;
    KeptOwner noted = kept_read_owner(file);
    if (owner->folder && noted.folder == owner->folder)
        return MATCH_EXACT;
    bool is_other_folder = noted.folder && owner->folder;
    bool is_other_game = noted.title && owner->title && noted.title != owner->title;
    return is_other_folder && is_other_game ? MATCH_NONE : MATCH_PATH;
}

static bool have_same_name(const char *first_path, const char *second_path)
{
    g_autofree char *first = g_path_get_basename(first_path);
    g_autofree char *second = g_path_get_basename(second_path);
    return g_str_equal(first, second);
}

/* For any other file. A copy of a game matches nothing while the original is still there. */
static Match match_elsewhere(const KeptOwner *owner, const char *file)
{
    KeptOwner noted = kept_read_owner(file);
    if (!noted.path)
        return MATCH_NONE;
    bool is_same_scene =
        owner->folder && noted.folder == owner->folder && have_same_name(noted.path, owner->path);
    if (!is_same_scene && noted.hash != owner->hash)
        return MATCH_NONE;
    g_autofree char *usual_file = path_of_scene(noted.path);
    bool is_orphan = !g_str_equal(file, usual_file) || !g_file_test(noted.path, G_FILE_TEST_EXISTS);
    if (is_same_scene && (is_orphan || identity_of_folder(noted.path) != noted.folder))
        return MATCH_MOVED_FOLDER;
    return is_orphan ? MATCH_CONTENT : MATCH_NONE;
}

/* The file in the folder that matches better than `*best`, which it updates; or NULL. Of equals,
 * the latest. */
static char *find_better(const KeptOwner *owner, const char *folder, const char *own_file,
                         Match *best)
{
    char *found = NULL;
    g_auto(GStrv) names = folder_list(folder, "");
    for (char **name = names; *name; name++) {
        g_autofree char *file = g_build_filename(folder, *name, NULL);
        bool is_save = path_has_extension(file, ".ini") || strstr(*name, ".ini.replaced");
        Match match =
            is_save && !g_str_equal(file, own_file) ? match_elsewhere(owner, file) : MATCH_NONE;
        if (match > *best || (found && match == *best &&
                              file_stamp(file).modified_ns > file_stamp(found).modified_ns)) {
            g_free(found);
            found = g_steal_pointer(&file);
            *best = match;
        }
    }
    return found;
}

static bool rename_or_warn(const char *from, const char *to, char **warning)
{
    if (rename(from, to) == 0)
        return true;
    const char *cause = g_strerror(errno);
    g_free(*warning);
    *warning = g_strdup_printf("%s: warning: variables will not be kept: cannot rename it: %s",
                               from, cause);
    return false;
}

static bool copy_or_warn(const char *from, const char *to, char **warning)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) saves = file_read(from, READ_AS_IS, &error);
    if (saves &&
        g_file_set_contents_full(to, g_bytes_get_data(saves, NULL), (gssize)g_bytes_get_size(saves),
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
        return true;
    g_free(*warning);
    *warning = g_strdup_printf("%s: warning: variables will not be kept: cannot copy it: %s", from,
                               error->message);
    return false;
}

static bool claim_locked(const KeptOwner *owner, const char *folder, const char *file,
                         char **warning)
{
    Match match = match_at_own_path(owner, file);
    g_autofree char *better =
        match == MATCH_EXACT ? NULL : find_better(owner, folder, file, &match);
    if ((better || match == MATCH_NONE) && g_file_test(file, G_FILE_TEST_EXISTS)) {
        g_autofree char *aside = kept_unused_path(file, ".replaced");
        *warning = g_strdup_printf("%s: warning: another game was at this path; its saves are set "
                                   "aside as %s",
                                   owner->path, aside);
        if (!rename_or_warn(file, aside, warning))
            return false;
    }
    /* A game that seems to be gone may only be on a drive that is not plugged in. */
    return !better ||
           (match == MATCH_CONTENT ? copy_or_warn : rename_or_warn)(better, file, warning);
}

char *kept_claim(const KeptOwner *owner, char **warning)
{
    g_autofree char *file = path_of_scene(owner->path);
    g_autofree char *folder = g_path_get_dirname(file);
    int lock = kept_lock(folder);
    if (lock < 0) /* nothing has been kept yet */
        return g_steal_pointer(&file);
    bool is_claimed = claim_locked(owner, folder, file, warning);
    close(lock);
    return is_claimed ? g_steal_pointer(&file) : NULL;
}

#include "compare/git_stages.h"

#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "compare/git_command.h"

bool git_read_stages(const char *path, GBytes *contents[SIDES], GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *top = git_run(folder, GIT_ARGUMENTS("rev-parse", "--show-cdup"), error);
    g_autofree char *listing =
        top ? git_run(folder, GIT_ARGUMENTS("checkout-index", "--stage=all", "--temp", "--", name),
                      error)
            : NULL;
    if (!listing)
        return false;
    /* Git has written three copies at the top of the work tree. A dot stands for none. */
    g_auto(GStrv) copies = g_strsplit_set(listing, " \t", SIDES + 1);
    if (g_strv_length(copies) <= SIDES)
        return fail(error, "git has no conflict in it");
    for (int side = 0; side < SIDES; side++) {
        if (g_str_equal(copies[side], ".")) {
            contents[side] = side == SIDE_BASE ? g_bytes_new(NULL, 0) : NULL;
            continue;
        }
        g_autofree char *copy = g_build_filename(folder, g_strchomp(top), copies[side], NULL);
        contents[side] = file_read(copy, READ_AS_IS, NULL);
        unlink(copy);
    }
    return (contents[SIDE_BASE] && contents[SIDE_OURS] && contents[SIDE_THEIRS]) ||
           fail(error, "one side has deleted it, or it cannot be read");
}

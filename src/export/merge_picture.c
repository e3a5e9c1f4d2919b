#include "export/merge_picture.h"

#include <unistd.h>

#include "base/error.h"
#include "base/path.h"
#include "export/diff_page.h"
#include "export/diff_picture.h"

#define NOTE                                                                                       \
    "These are the conflicts of a merge. Each is told as what would change if you took theirs in " \
    "place of ours."

static bool write_settled(MergeRequest request, Side side, const char *path, GError **error)
{
    request.preferred = side;
    request.settles_conflicts = true;
    g_autoptr(Faults) faults = faults_create();
    g_autoptr(Merged) merged = merge_files(&request, faults);
    if (!merged)
        return fail(error, "%s", faults_first_error(faults)->line);
    return g_file_set_contents_full(path, g_bytes_get_data(merged->content, NULL),
                                    (gssize)g_bytes_get_size(merged->content),
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool draw(const MergeRequest *request, const char *our_copy, const char *their_copy,
                 const char *path, GError **error)
{
    g_auto(Version) ours = version_at(request->path, our_copy, NULL);
    g_auto(Version) theirs = version_at(request->path, their_copy, NULL);
    ours.root = theirs.root = request->root;
    ours.caption = "Ours";
    theirs.caption = "Theirs";
    versions_read(&ours, &theirs);
    g_autoptr(GArray) changes = changes_between(&ours, &theirs, &(ChangeOptions){0});
    if (path_has_extension(path, ".html"))
        return diff_page_write(changes, &ours, &theirs, NOTE, path, error);
    return diff_can_draw(changes, &ours, &theirs, error) &&
           diff_picture_write(changes, &ours, &theirs, path, error);
}

bool merge_picture_write(const MergeRequest *request, const char *path, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("diorama-XXXXXX", error);
    if (!folder)
        return false;
    g_autofree char *ours = g_build_filename(folder, "ours", NULL);
    g_autofree char *theirs = g_build_filename(folder, "theirs", NULL);
    bool is_written = write_settled(*request, SIDE_OURS, ours, error) &&
                      write_settled(*request, SIDE_THEIRS, theirs, error) &&
                      draw(request, ours, theirs, path, error);
    unlink(ours);
    unlink(theirs);
    rmdir(folder);
    return is_written;
}

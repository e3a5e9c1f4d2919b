#include "compare/git.h"

#include <string.h>

static size_t count_unread_files(const Item *item)
{
    item = item_content(item);
    size_t count = 0;
    for (guint i = 0; i < item->facts.len; i++)
        count += item_fact(item, i)->file && !item_fact(item, i)->checksum;
    for (guint i = 0; i < item->children->len; i++)
        count += count_unread_files(item_child(item, i));
    return count;
}

/* Whether it finds more of the files that it names. Errors count first, because a missing tileset
 * hides any number of missing images. */
static bool finds_more(const Version *version, const Version *other)
{
    size_t lost = faults_count_of(version->faults, SEVERITY_ERROR);
    size_t lost_by_other = faults_count_of(other->faults, SEVERITY_ERROR);
    return lost != lost_by_other
               ? lost < lost_by_other
               : count_unread_files(version->tree) < count_unread_files(other->tree);
}

/* Reads the version as if it were at `path`, and keeps that reading if it finds more. A file that
 * moved with its folder finds its neighbours at only one of its two paths. */
static void try_place(Version *version, const char *path)
{
    Version moved = {version->name, path, version->content, version->is_link, version->root};
    version_read(&moved);
    if (moved.tree && finds_more(&moved, version)) {
        version_release(version);
        *version = moved;
    } else {
        version_release(&moved);
    }
}

void work_tree_read(Version *before, Version *after)
{
    versions_read(before, after);
    if (!before->tree || !after->tree)
        return;
    if (strcmp(before->name, after->name) != 0) {
        const char *old_place = before->path;
        try_place(before, after->path);
        /* If the new version is in the work tree, a move that broke its paths must be reported. */
        if (!g_file_test(after->path, G_FILE_TEST_EXISTS))
            try_place(after, old_place);
    }
    references_match(before->references, after->references);
    if (references_have_stand_ins(before->references))
        version_read(before);
    if (references_have_stand_ins(after->references)) {
        /* A file that the new version cannot find is worth reporting, despite the stand-in. */
        g_autoptr(Faults) lost = g_steal_pointer(&after->faults);
        version_read(after);
        faults_add_all(after->faults, lost);
    }
    if (before->tree && after->tree) {
        references_add_matched(before->references, before->tree);
        references_add_matched(after->references, after->tree);
    }
}

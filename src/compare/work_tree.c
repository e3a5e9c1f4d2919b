#include "compare/git.h"

#include <string.h>

static size_t count_unseen_files(const Item *item)
{
    size_t count = 0;
    for (guint i = 0; i < item->facts->len; i++)
        count += item_fact(item, i)->file && !item_fact(item, i)->checksum;
    for (guint i = 0; i < item->children->len; i++)
        count += count_unseen_files(item_child(item, i));
    return count;
}

/* A lost tileset hides its images, so it outweighs any number of them. */
static bool finds_more(const Version *version, const Version *other)
{
    size_t lost = faults_count_of(version->faults, SEVERITY_ERROR);
    size_t lost_by_other = faults_count_of(other->faults, SEVERITY_ERROR);
    return lost != lost_by_other
               ? lost < lost_by_other
               : count_unseen_files(version->meaning) < count_unseen_files(other->meaning);
}

/* A file that moved with its folder has its neighbours at only one of its two places. */
static void try_place(Version *version, const char *path)
{
    Version moved = {version->name, path, version->content, version->is_link, version->root};
    version_read(&moved);
    if (moved.meaning && finds_more(&moved, version)) {
        version_release(version);
        *version = moved;
    } else {
        version_release(&moved);
    }
}

void work_tree_read(Version *before, Version *after)
{
    version_read(before);
    version_read(after);
    if (!before->meaning || !after->meaning)
        return;
    if (strcmp(before->name, after->name) != 0) {
        const char *old_place = before->path;
        try_place(before, after->path);
        /* Where the new version is in place, a move that broke its paths must show. */
        if (!g_file_test(after->path, G_FILE_TEST_EXISTS))
            try_place(after, old_place);
    }
    references_match(before->references, after->references);
    if (references_have_stand_ins(before->references))
        version_read(before);
    if (references_have_stand_ins(after->references)) {
        /* That the new version names a lost file is news, unlike the same of the old. */
        g_autoptr(Faults) lost = g_steal_pointer(&after->faults);
        version_read(after);
        faults_add_all(after->faults, lost);
    }
    if (before->meaning && after->meaning) {
        references_add_matched(before->references, before->meaning);
        references_add_matched(after->references, after->meaning);
    }
}

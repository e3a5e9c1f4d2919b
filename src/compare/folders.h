/* Two whole checkouts, file by file. Each level is read with its own side's tilesets and art, so a
 * change to those is a change to the level. Trouble with one file does not hide the others. */
#pragma once

#include "compare/checkout.h"
#include "compare/report.h"

/* A file's interned names in the old folder and in the new. */
typedef struct {
    const char *old_name, *new_name;
} FilePair;

typedef struct {
    Checkout old, new;
    GArray *pairs;   /* of FilePair: all the files */
    GArray *changed; /* likewise: those that were reported */
    char *summary;   /* as in "2 files changed, 1 added"; empty if none was reported */
    ChangeOptions options;
    GHashTable *paths_used; /* the interned path of every file that was looked for */
    bool differs, has_trouble;
} FolderDiff;

/* Reports each file that differs on stdout, and any trouble on stderr. The files are compared on
 * every core. */
FolderDiff folders_compare(const char *old, const char *new, const char *root,
                           const ReportStyle *style);

void folder_diff_release(FolderDiff *diff);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FolderDiff, folder_diff_release)

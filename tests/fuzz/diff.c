/* Two versions of a file, compared and reported. A version must never differ from itself. */
#include "compare/report.h"
#include "fuzz/target.h"

static void compare(const char *path, const char *old, const char *new)
{
    g_autofree char *old_path = g_build_filename(bundle_folder(), old, NULL);
    g_autofree char *new_path = g_build_filename(bundle_folder(), new, NULL);
    g_auto(Version) before = version_at(path, old_path, NULL);
    g_auto(Version) after = version_at(path, new_path, NULL);
    before.root = after.root = root_given(bundle_folder());
    version_read(&before);
    version_read(&after);
    for (int lists_all = 0; lists_all < 2; lists_all++) {
        g_autoptr(GArray) changes = changes_between(&before, &after, &(ChangeOptions){lists_all});
        g_assert(!changes || changes->len == 0 || !g_str_equal(old, new));
        Report report =
            report_alone(changes, &before, &after, &(ReportStyle){lists_all, lists_all, lists_all});
        report_release(&report);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = bundle_unpack(data, size);
    compare(path, "base", "theirs");
    compare(path, "ours", "ours");
    return 0;
}

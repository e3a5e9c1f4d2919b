/* Three versions of a file, merged. Whatever they hold, a clean result must not depend on
 * which side is preferred. */
#include <string.h>

#include "base/file.h"
#include "compare/merge/merge.h"
#include "fuzz/target.h"

static Merged *merge(MergeRequest request, Side preferred, bool is_swapped)
{
    request.preferred = preferred;
    request.settles_conflicts = preferred != SIDE_OURS;
    GBytes *ours = request.contents[SIDE_OURS];
    if (is_swapped) {
        request.contents[SIDE_OURS] = request.contents[SIDE_THEIRS];
        request.contents[SIDE_THEIRS] = ours;
    }
    g_autoptr(Faults) faults = faults_create();
    Merged *merged = merge_files(&request, faults);
    g_assert(merged || faults_first_error(faults));
    if (merged)
        g_free(merged_in_words(merged, request.path));
    return merged;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MergeRequest request = {.names = {"base", "ours", "theirs"}, .path = bundle_unpack(data, size)};
    request.root = root_given(bundle_folder());
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int side = 0; side < SIDES; side++) {
        g_autofree char *path = g_build_filename(bundle_folder(), request.names[side], NULL);
        GBytes *content = file_read(path, READ_AS_IS, NULL);
        g_ptr_array_add(contents,
                        request.contents[side] = content ? content : g_bytes_new(NULL, 0));
    }
    g_autoptr(Merged) merged = merge(request, SIDE_OURS, false);
    if (!merged)
        return 0;
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(Merged) other = merge(request, (Side)side, side == SIDE_OURS);
        if (other && side != SIDE_OURS && merged->conflicts->len == 0)
            g_assert(g_bytes_equal(other->content, merged->content));
    }
    return 0;
}

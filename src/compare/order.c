#include "compare/order.h"

bool *order_find_unmoved(const guint *positions, guint count)
{
    g_autofree guint *ends = g_new0(guint, count + 1); /* of the best run of each length */
    g_autofree guint *previous = g_new0(guint, count + 1);
    guint longest = 0;
    for (guint i = 0; i < count; i++) {
        guint low = 0;
        guint high = longest;
        while (low < high) {
            guint middle = (low + high) / 2;
            if (positions[ends[middle + 1]] < positions[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = ends[low];
        ends[low + 1] = i;
        longest = MAX(longest, low + 1);
    }
    bool *has_stayed = g_new0(bool, count + 1);
    for (guint i = ends[longest]; longest > 0; longest--, i = previous[i])
        has_stayed[i] = true;
    return has_stayed;
}

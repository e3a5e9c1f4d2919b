#include "paint/huffman.h"

#include <glib.h>
#include <string.h>

typedef struct {
    uint32_t weight;
    uint16_t symbol, parent;
} TreeNode;

/* A radix sort, a byte at a time. With so few leaves and so many trees, qsort was most of the work.
 */
static void sort_by_weight(TreeNode *leaves, int count)
{
    uint32_t in_any = 0;
    for (int i = 0; i < count; i++)
        in_any |= leaves[i].weight;
    for (int shift = 0; shift < 32 && in_any >> shift; shift += 8) {
        int starts[257] = {0};
        for (int i = 0; i < count; i++)
            starts[(leaves[i].weight >> shift & 0xff) + 1]++;
        for (int byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        TreeNode sorted[HUFFMAN_MOST_SYMBOLS];
        for (int i = 0; i < count; i++)
            sorted[starts[leaves[i].weight >> shift & 0xff]++] = leaves[i];
        memcpy(leaves, sorted, (size_t)count * sizeof *leaves);
    }
}

/* Sets each code's length, and returns the greatest. The leaves are sorted and inner nodes are made
 * in order of weight, so the lightest node always heads one of those two lists. */
static int measure_depths(TreeNode *tree, int leaf_count, HuffmanCode *codes)
{
    int next_leaf = 0;
    int next_inner = leaf_count;
    int root = 2 * leaf_count - 2;
    for (int inner = leaf_count; inner <= root; inner++) {
        tree[inner].weight = 0;
        for (int side = 0; side < 2; side++) {
            gboolean takes_leaf =
                next_leaf < leaf_count &&
                (next_inner == inner || tree[next_leaf].weight <= tree[next_inner].weight);
            TreeNode *lightest = &tree[takes_leaf ? next_leaf++ : next_inner++];
            lightest->parent = (uint16_t)inner;
            tree[inner].weight += lightest->weight;
        }
    }
    uint8_t depths[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    int deepest = 0;
    for (int i = root - 1; i >= 0; i--) {
        depths[i] = (uint8_t)(depths[tree[i].parent] + 1);
        deepest = MAX(deepest, depths[i]);
        if (i < leaf_count)
            codes[tree[i].symbol].length = depths[i];
    }
    return deepest;
}

static uint16_t reversed(uint16_t bits)
{
    bits = GUINT16_SWAP_LE_BE(bits);
    bits = (uint16_t)((bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f));
    bits = (uint16_t)((bits & 0x3333) << 2 | (bits >> 2 & 0x3333));
    return (uint16_t)((bits & 0x5555) << 1 | (bits >> 1 & 0x5555));
}

/* Codes count up in order of length and then of symbol, so the lengths alone determine them. */
static void assign_bits(HuffmanCode *codes, int symbol_count)
{
    unsigned counts[HUFFMAN_LONGEST + 1] = {0};
    for (int symbol = 0; symbol < symbol_count; symbol++)
        counts[codes[symbol].length]++;
    unsigned next[HUFFMAN_LONGEST + 1] = {0};
    for (int length = 2; length <= HUFFMAN_LONGEST; length++)
        next[length] = (next[length - 1] + counts[length - 1]) << 1;
    for (int symbol = 0; symbol < symbol_count; symbol++) {
        int length = codes[symbol].length;
        codes[symbol].bits = reversed((uint16_t)(next[length]++ << (16 - length)));
    }
}

void huffman_build(const uint32_t *counts, int symbol_count, int longest, HuffmanCode *codes)
{
    g_assert(symbol_count >= 2 && symbol_count <= HUFFMAN_MOST_SYMBOLS &&
             longest <= HUFFMAN_LONGEST);
    TreeNode tree[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    int leaf_count = 0;
    for (int symbol = 0; symbol < symbol_count; symbol++) {
        codes[symbol] = (HuffmanCode){0};
        if (counts[symbol] > 0 || symbol_count - symbol <= 2 - leaf_count)
            tree[leaf_count++] = (TreeNode){counts[symbol], (uint16_t)symbol};
    }
    sort_by_weight(tree, leaf_count);
    /* Making rare symbols less rare flattens the tree, and keeps their order. */
    for (uint32_t least = 2; measure_depths(tree, leaf_count, codes) > longest; least *= 2)
        for (int i = 0; i < leaf_count; i++)
            tree[i].weight = MAX(tree[i].weight, least);
    assign_bits(codes, symbol_count);
}

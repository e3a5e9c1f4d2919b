#include "paint/deflate.h"

#include <stdlib.h>

typedef struct {
    uint32_t weight;
    uint16_t symbol, parent;
} TreeNode;

static int compare_weights(const void *first, const void *second)
{
    const TreeNode *a = first;
    const TreeNode *b = second;
    return a->weight != b->weight ? (a->weight > b->weight) - (a->weight < b->weight)
                                  : a->symbol - b->symbol;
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

static void assign_bits(HuffmanCode *codes, int symbol_count, int longest)
{
    unsigned next = 0;
    for (int length = 1; length <= longest; length++, next <<= 1) {
        for (int symbol = 0; symbol < symbol_count; symbol++) {
            if (codes[symbol].length != length)
                continue;
            for (int bit = 0; bit < length; bit++)
                codes[symbol].bits |= (uint16_t)((next >> bit & 1) << (length - 1 - bit));
            next++;
        }
    }
}

void huffman_build(const uint32_t *counts, int symbol_count, int longest, HuffmanCode *codes)
{
    g_assert(symbol_count >= 2 && symbol_count <= HUFFMAN_MOST_SYMBOLS);
    TreeNode tree[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    int leaf_count = 0;
    for (int symbol = 0; symbol < symbol_count; symbol++) {
        codes[symbol] = (HuffmanCode){0};
        if (counts[symbol] > 0 || symbol_count - symbol <= 2 - leaf_count)
            tree[leaf_count++] = (TreeNode){counts[symbol], (uint16_t)symbol};
    }
    qsort(tree, (size_t)leaf_count, sizeof *tree, compare_weights);
    /* Making rare symbols less rare flattens the tree, and keeps their order. */
    for (uint32_t least = 2; measure_depths(tree, leaf_count, codes) > longest; least *= 2)
        for (int i = 0; i < leaf_count; i++)
            tree[i].weight = MAX(tree[i].weight, least);
    assign_bits(codes, symbol_count, longest);
}

#include "load/walk/survey.h"
#include "load/walk/words.h"

typedef struct {
    const Node *node;
    int fit;
} Best;

/* "Enemy spawn" is no start, so a word that is not the player's must stand alone. */
static int fit_of(const char *name)
{
    static const char *const places = "start*, spawn*";
    if (words_include(name, "player*, hero"))
        return words_include(name, places) || words_end_with(name, "player, hero") ? 4 : 1;
    if (words_are(name, "start, start*, start point, start position, starting point, level start"))
        return 3;
    return words_are(name, "spawn, spawnpoint, spawn point, spawn position")
               ? 2
               : words_end_with(name, "start");
}

static void consider(Node *node, void *context)
{
    Best *best = context;
    if (!node_is_object(node) || node->kind == NODE_TEXT)
        return;
    int of_name = fit_of(node->id);
    int of_class = fit_of(node->class_name);
    /* Of the class spawn, the one named Slime is a monster's. */
    if (of_class == 2 && node->id && node->id != node->class_name && of_name == 0)
        return;
    int fit = MAX(of_name, of_class);
    if (fit == 0 && node_child_count(node->parent) == 1)
        fit = fit_of(node->parent->id) > 1;
    if (fit > best->fit)
        *best = (Best){node, fit};
}

const Node *find_start(Node *level)
{
    Best best = {0};
    node_visit(level, consider, &best);
    return best.node;
}

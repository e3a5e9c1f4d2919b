#include "load/walk/survey.h"

typedef struct {
    const Node *node;
    int fit;
} Best;

/* "Enemy spawn" and "Player's house" are no starts, so a word does not count on its own. */
static int fit_of(const char *name)
{
    if (words_are(
            name,
            "player, hero, main player, player one, player position, playerstart, playerspawn") ||
        (words_include(name, "player, hero") && words_include(name, "start, starting, spawn*")))
        return 4;
    if (words_are(name, "start, start point, startpoint, start position, starting point, starting "
                        "position, level start"))
        return 3;
    return words_are(name, "spawn, spawnpoint, spawn point, spawn position") ? 2 : 0;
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
    if (fit == 0) /* it may be its layer that says so */
        fit = fit_of(node->parent->id) > 2;
    if (fit > best->fit)
        *best = (Best){node, fit};
}

const Node *find_start(Node *level)
{
    Best best = {0};
    node_visit(level, consider, &best);
    return best.node;
}

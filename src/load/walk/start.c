#include "load/walk/analysis.h"

typedef struct {
    const Node *node;
    int score;
} BestStart;

/* How much the name sounds like the player's start, from 0 to 4. One word is not enough, because
 * "Enemy spawn" and "Player's house" are not starts. */
static int start_score(const char *name)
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
    BestStart *best = context;
    if (!node_is_object(node) || node->kind == NODE_TEXT)
        return;
    int of_name = start_score(node->id);
    int of_class = start_score(node->class_name);
    /* An object of the class "spawn" with another name, such as "Slime", is a monster's. */
    if (of_class == 2 && node->id && node->id != node->class_name && of_name == 0)
        return;
    int score = MAX(of_name, of_class);
    if (score == 0) /* it may be its layer that says so */
        score = start_score(node->parent->id) > 2;
    if (score > best->score)
        *best = (BestStart){node, score};
}

const Node *find_start(Node *level)
{
    BestStart best = {0};
    node_visit(level, consider, &best);
    return best.node;
}

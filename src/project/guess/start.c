#include "project/guess/things.h"

typedef struct {
    const Node *node;
    int score;
    Name name, spelling;
} BestStart;

/* How much the name sounds like the player's start, from 0 to 4. One word is not enough, because
 * "Enemy spawn" and "Player's house" are not starts. */
static int start_score(const char *name)
{
    if (words_are(name, "player, hero, main player, player one, player position") ||
        (words_include(name, "player, hero") && words_include(name, "start, starting, spawn*")))
        return 4;
    if (words_are(name, "start, start point, start position, starting point, starting "
                        "position, level start"))
        return 3;
    return words_are(name, "spawn, spawn point, spawn position") ? 2 : 0;
}

/* A property such as type=player. */
static const Property *find_player_mark(const Node *object)
{
    for (guint i = 0; object->properties && i < object->properties->len; i++) {
        const Property *property = &g_array_index(object->properties, Property, i);
        if (words_are(property->name, "type, kind, class, entity, role") &&
            start_score(property->value) > 2)
            return property;
    }
    return NULL;
}

/* A spawn with another name, such as "Slime", or that says what it makes, is a monster's. */
static bool is_monsters(const Node *spawn)
{
    for (guint i = 0; spawn->properties && i < spawn->properties->len; i++)
        if (words_include(
                g_array_index(spawn->properties, Property, i).name,
                "monster, enemy, mob, npc, item, spawn*, quantity, count, max*, rate, node"))
            return true;
    return spawn->id && start_score(spawn->id) == 0;
}

/* Where doors arrive by name, a game begins at the one with such a name. */
static bool is_main_entrance(const Node *object)
{
    return words_are(object->id, "main, default") &&
           words_include(object->class_name, "door, entrance, entry, portal, warp");
}

static void consider(Node *node, void *context)
{
    BestStart *best = context;
    if (!node_is_object(node) || node->kind == NODE_TEXT)
        return;
    int of_name = start_score(node->id);
    int of_class = start_score(node->class_name);
    BestStart own = {node, MAX(of_name, of_class),
                     of_name >= of_class ? node->id : node->class_name};
    const Property *mark = own.score <= 2 ? find_player_mark(node) : NULL;
    if (mark)
        own.score = 3;
    else if (own.score == 0 && is_main_entrance(node))
        own = (BestStart){node, 1, node->id};
    else if (own.score == 2 && is_monsters(node))
        return;
    else if (own.score == 0) /* it may be its layer that says so */
        own = (BestStart){node, start_score(node->parent->id) > 2, node->parent->id};
    if (own.score > best->score) {
        *best = own;
        best->spelling = mark ? guess_spell_property(mark) : guess_spell_name(own.name);
    }
}

const Node *find_start(Node *level, Name *name)
{
    BestStart best = {0};
    node_visit(level, consider, &best);
    *name = best.spelling;
    return best.node;
}

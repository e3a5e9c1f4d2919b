#include "project/walk/likely_walls.h"

#include <string.h>

#include "load/settings.h"
#include "scene/tile_traits.h"

WallSource likely_walls_source(const Loader *loader, const Node *map)
{
    const GArray *properties = map->properties;
    for (guint i = 0; properties && i < properties->len; i++)
        if (words_are(g_array_index(properties, Property, i).name, "walk solid"))
            return WALLS_OF_MAP;
    return settings_have(loader->settings, "walls") || settings_have(loader->settings, "floor")
               ? WALLS_STATED
               : WALLS_GUESSED;
}

static bool is_named_as_wall(const Thing *thing)
{
    const Name names[] = {NAME_WALK_WALL, NULL};
    return thing->object ? node_collides_as(thing->object, names)
                         : node_answers_to_any(thing->layer, names) ||
                               layer_tile_answers_to(thing->layer, thing->index, names);
}

static bool looks_like_wall(Match match, Evidence weakest)
{
    return match.role >= ROLE_WALL && match.role <= ROLE_MASK && match.evidence <= weakest;
}

static GArray *list_walls(Node *level, bool guesses, Evidence weakest)
{
    GArray *things = things_list(level);
    guint kept = 0;
    for (guint i = 0; i < things->len; i++) {
        Thing thing = g_array_index(things, Thing, i);
        if (is_named_as_wall(&thing) || (guesses && looks_like_wall(thing.match, weakest))) {
            thing.match.role = ROLE_WALL;
            g_array_index(things, Thing, kept++) = thing;
        }
    }
    return g_array_set_size(things, kept);
}

GArray *likely_walls_list(const Loader *loader, Node *map, Evidence weakest)
{
    return list_walls(map, likely_walls_source(loader, map) == WALLS_GUESSED, weakest);
}

/* As Walkable1 and Walkable_23 are of Walkable. */
static bool is_version_of(Name name, Name original)
{
    if (!original || !g_str_has_prefix(name, original))
        return false;
    const char *rest = name + strlen(original);
    return g_ascii_isdigit(rest[strspn(rest, " _-")]);
}

static bool has_other_versions(Node *level, const GArray *walls)
{
    g_autoptr(GPtrArray) wall_layers = g_ptr_array_new();
    for (guint i = 0; i < walls->len; i++)
        guess_list_name(wall_layers, g_array_index(walls, Thing, i).layer->id);
    g_autoptr(GPtrArray) layers = map_list_layers(level);
    for (guint i = 0; i < layers->len; i++) {
        Name name = ((const Node *)layers->pdata[i])->id;
        for (guint j = 0; j < wall_layers->len; j++)
            if (is_version_of(name, wall_layers->pdata[j]) &&
                !g_ptr_array_find(wall_layers, name, NULL))
                return true;
    }
    return false;
}

/* A layer that is named like a wall may be only art, unless it is all that the map has and most of
 * the project's maps have it too. */
static bool is_sure_guess(const GArray *walls, const LayerTally *tally)
{
    guint strong = 0;
    guint usual = 0;
    for (guint i = 0; i < walls->len; i++) {
        Match match = g_array_index(walls, Thing, i).match;
        strong += match.evidence <= EVIDENCE_MARK;
        usual += match.evidence == EVIDENCE_WALL_LAYER && layer_tally_is_common(tally, match.name);
    }
    return strong == walls->len || usual == walls->len;
}

bool likely_walls_are_sure(const Loader *loader, Surveys *surveys)
{
    const Scene *scene = loader->scene;
    g_assert(scene->walls);
    g_autoptr(GArray) walls = list_walls(scene->level, false, EVIDENCE_NONE);
    return !has_other_versions(scene->level, walls) &&
           (likely_walls_source(loader, scene->level) != WALLS_GUESSED ||
            is_sure_guess(walls,
                          survey_layers(surveys_get(surveys, scene->map_path, loader->assets))));
}

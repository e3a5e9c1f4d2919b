/* From the settings' names to the walker's own, such as walk-wall. */
#include "base/text.h"
#include "document/values.h"
#include "load/scene/reader.h"
#include "load/settings.h"
#include "project/walk/level.h"
#include "project/walk/likely_walls.h"
#include "scene/shown_names.h"

#define HIDDEN "walk-hidden"
#define BLOCKING "walk-blocking" /* a wall, unless it has another role */
#define START "walk-start"
#define FLOOR "walk-floor"

static void hide(Node *node, void *name)
{
    node->now.visible &= !node_answers_to(node, name);
}

void level_apply_declarations(const Level *level)
{
    const GPtrArray *settings = level->settings;
    if (!settings_have(settings, "tag") && !settings_have(settings, "shape") &&
        !settings_have(settings, "hide"))
        return;
    Scene *scene = level->loader->scene;
    g_auto(SceneReader) reader = reader_start(level->loader, scene->map_path);
    for (guint i = 0; i < settings->len; i++)
        g_ptr_array_add(reader.declarations, settings->pdata[i]);
    read_declarations(&reader);
    for (guint i = 0; i < settings->len; i++)
        if (element_is(settings->pdata[i], "hide"))
            read_selector(&reader, settings->pdata[i], name_intern(HIDDEN));
    check_references(&reader);
    node_visit(scene->level, hide, (void *)name_intern(HIDDEN));
}

/* The name that the element gives, or NULL. Seen from above, nothing is climbed or jumped through.
 */
static Name role_given_by(const Level *level, const Element *element)
{
    static const struct {
        const char *element, *name;
        bool needs_gravity;
    } roles[] = {{"walls", BLOCKING},
                 {"floor", FLOOR},
                 {"start", START},
                 {"hazards", NAME_WALK_HAZARD},
                 {"pickups", NAME_WALK_PICKUP},
                 {"one-way", NAME_WALK_PLATFORM, true},
                 {"ladders", NAME_WALK_LADDER, true}};
    const char *kind = element->name;
    if (element_is(element, "shape") && !level->walk.given[WALK_SOLID])
        kind = value_flag(level->loader->faults, element, "one-way", false) ? "one-way" : "walls";
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        if (g_str_equal(kind, roles[i].element) &&
            !(roles[i].needs_gravity && level->walk.mode == WALK_TOP_DOWN))
            return name_intern(roles[i].name);
    return NULL;
}

/* Points and texts mark places, even in a layer of walls. */
static void mark_if_bodiless(Node *node, void *loader)
{
    bool has_body =
        node->kind == NODE_TILE_OBJECT ||
        (node->kind == NODE_SHAPE && (node->points || node->now.width > 0 || node->now.height > 0));
    if (node_is_object(node) && !has_body)
        node->tags =
            loader_join_names(loader, node->tags, (Name[]){name_intern(WALK_BODILESS), NULL});
}

static void add_wall_selector(Scene *scene)
{
    const Name included[] = {name_intern(BLOCKING), NULL};
    const Name excluded[] = {NAME_WALK_PLATFORM, NAME_WALK_LADDER,           NAME_WALK_PICKUP,
                             name_intern(START), name_intern(WALK_BODILESS), NULL};
    Selector walls = {SELECT_BY_NAMES, NAME_WALK_WALL,
                      .included = g_memdup2(included, sizeof included),
                      .excluded = g_memdup2(excluded, sizeof excluded)};
    g_ptr_array_add(scene->selectors, g_memdup2(&walls, sizeof walls));
}

bool settings_name_as_walls(const Scene *scene, Name name)
{
    for (guint i = 0; i < scene->selectors->len; i++) {
        const Selector *selector = scene->selectors->pdata[i];
        if ((selector->name == name_intern(BLOCKING) || selector->name == name_intern(FLOOR)) &&
            names_contain(selector->included, name))
            return true;
    }
    return false;
}

static const Node *first_object(const Node *node, const Name *names)
{
    if (node_is_object(node) && node_collides_as(node, names))
        return node;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = first_object(node_child(node, i), names);
    return found;
}

const Node *level_find_start(const Level *level)
{
    return first_object(level->loader->scene->level, (Name[]){name_intern(START), NULL});
}

void level_give_roles(Level *level)
{
    if (level->settings->len == 0)
        return;
    Scene *scene = level->loader->scene;
    g_auto(SceneReader) reader = reader_start(level->loader, scene->map_path);
    for (guint i = 0; i < level->settings->len; i++) {
        Name role = role_given_by(level, level->settings->pdata[i]);
        if (role)
            read_selector(&reader, level->settings->pdata[i], role);
    }
    node_visit(scene->level, mark_if_bodiless, level->loader);
    add_wall_selector(scene);
    check_references(&reader);
    level->start = level_find_start(level);
    for (guint i = 0; settings_value(level->settings, "floor", "of") && i < level->maps->len; i++)
        add_walls_round_floor(level->loader, level->maps->pdata[i], name_intern(FLOOR));
}

static void add_phrase(GPtrArray *phrases, const char *phrase)
{
    enum { MOST_PHRASES = 4 };
    if (phrases->len <= MOST_PHRASES &&
        !g_ptr_array_find_with_equal_func(phrases, phrase, g_str_equal, NULL))
        g_ptr_array_add(phrases, g_strdup(phrases->len < MOST_PHRASES ? phrase : "and more"));
}

/* The caller frees it. */
static char *describe_role(const Level *level, const GPtrArray *guesses, const char *kind)
{
    g_autoptr(GPtrArray) phrases = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < level->settings->len; i++) {
        const Element *element = level->settings->pdata[i];
        const char *names = element_value(element, "of");
        bool is_stated = !g_str_equal(element->place.file, GUESSED_FILE);
        if (!names || !is_stated || !element_is(element, kind) || !role_given_by(level, element))
            continue;
        g_autofree char *quoted = text_quoted(names);
        add_phrase(phrases, quoted);
    }
    for (guint i = 0; i < guesses->len; i++)
        if (g_str_equal(((const Guess *)guesses->pdata[i])->kind, kind))
            add_phrase(phrases, ((const Guess *)guesses->pdata[i])->why);
    g_ptr_array_add(phrases, NULL);
    return g_strjoinv(", ", (char **)phrases->pdata);
}

char *level_describe_roles(const Level *level, const GPtrArray *guesses)
{
    static const struct {
        const char *kind, *heading;
    } parts[] = {{"walls", "Walls"},     {"floor", "Floor"},     {"one-way", "One-way"},
                 {"ladders", "Ladders"}, {"hazards", "Hazards"}, {"pickups", "Pickups"}};
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *list = describe_role(level, guesses, parts[i].kind);
        if (*list)
            g_string_append_printf(words, "%s%s: %s.", words->len > 0 ? " " : "", parts[i].heading,
                                   list);
        else if (g_str_equal(parts[i].kind, "floor") && words->len == 0) /* nor any walls */
            g_string_append_printf(words, "Walls: only the edge%s.",
                                   level->walk.given[WALK_SOLID] ||
                                           settings_have(level->settings, "walls")
                                       ? ""
                                       : "; name others with --solid");
    }
    return g_string_free(words, FALSE);
}

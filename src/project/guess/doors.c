/* A text is a link if most texts of its kind name a level. One that does so by chance, such as the
 * music "cave", is outnumbered by the others of its kind, or is told by the name of its property.
 */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "load/formats.h"
#include "project/guess/mentions.h"
#include "project/guess/words.h"

#define LEADS_ON                                                                                   \
    "dest*, target, to, next, goto, go, load, link*, leads, warp, teleport*, exit, door, portal, " \
    "transition"

static const char DOOR_KEYS[] =
    LEADS_ON ", map, level, room, scene, stage, zone, area, mapname, levelname";
static const char DOORS[] = LEADS_ON
    ", doorway, gate, gateway, stair*, entrance, mapchange, change*, passage, goal, finish, end";
static const char OTHER_KEYS[] =
    "music, song, soundtrack, track, bgm, sound, sfx, audio, ambien*, theme, tileset, background, "
    "bg, image, sprite, texture, "
    "icon, skin, title, text, label, caption, message, dialog*, slug, author, biome, weather, "
    "environment, terrain, style, palette, enemy, monster, npc, item, from, source, origin, "
    "previous, prev, iid";
static const char ARRIVALS[] = "spawn*, start, player, arriv*, from, sign*";

/* Of the mentions of one kind. Those that may hold a file name are all kept. */
enum { MOST_JUDGED = 300 };

/* What a mention is the text of. */
typedef enum { IN_PROPERTY, IN_MAP_PROPERTY, IN_NAME, IN_CLASS } Source;

/* All the mentions of one property, or all the names or classes of one group of objects. */
typedef struct {
    Source source;
    Name key; /* the property, or the group */
    GArray *mentions;
} Kind;

typedef struct {
    const Surroundings *surroundings;
    const Scene *scene; /* that is being read */
    GPtrArray *kinds;   /* in the order in which they were met */
    GHashTable *by_key[IN_CLASS + 1];
    GHashTable *settled, *newly_settled;
    GPtrArray *guesses;
} Finder;

static void kind_free(void *kind)
{
    g_array_unref(((Kind *)kind)->mentions);
    g_free(kind);
}

static void add_mention(Finder *finder, Source source, Name key, const Node *node,
                        const char *value)
{
    if (!key || !value || !*value)
        return;
    Kind *kind = g_hash_table_lookup(finder->by_key[source], key);
    if (!kind) {
        kind = g_memdup2(&(Kind){source, key, g_array_new(FALSE, FALSE, sizeof(Mention))},
                         sizeof(Kind));
        g_hash_table_insert(finder->by_key[source], (void *)key, kind);
        g_ptr_array_add(finder->kinds, kind);
    }
    if (kind->mentions->len < MOST_JUDGED || strchr(value, '.'))
        g_array_append_vals(kind->mentions, &(Mention){finder->scene, node, value}, 1);
}

/* The name that an object shares with others of its sort. */
static Name group_of(const Node *object)
{
    return object->class_name ? object->class_name : object->parent->id;
}

static void add_mentions(Node *node, void *context)
{
    static const char *const other_types[] = {"bool", "color", "float", "object", NULL};
    if (node->kind != NODE_MAP && !node_is_object(node))
        return;
    for (guint i = 0; node->properties && i < node->properties->len; i++) {
        const Property *property = &g_array_index(node->properties, Property, i);
        bool is_of_reference = i > 0 && g_str_has_suffix(property->name, ".level") &&
                               g_strcmp0(property[-1].type, "object") == 0;
        if (!is_of_reference && !g_strv_contains(other_types, property->type))
            add_mention(context, node->kind == NODE_MAP ? IN_MAP_PROPERTY : IN_PROPERTY,
                        property->name, node, property->value);
    }
    if (node->kind == NODE_MAP || node->id == node->class_name)
        return;
    add_mention(context, IN_NAME, group_of(node), node, node->id);
    add_mention(context, IN_CLASS, node->id ? node->id : node->parent->id, node, node->class_name);
}

bool level_may_have_doors(const Node *level)
{
    bool may = (level->kind == NODE_MAP || node_is_object(level)) &&
               (level->properties || (level->id && level->kind != NODE_MAP) || level->class_name);
    for (size_t i = 0; !may && i < node_child_count(level); i++)
        may = level_may_have_doors(node_child(level, i));
    return may;
}

static bool is_called(const Node *node, const char *phrases)
{
    return node->kind != NODE_MAP &&
           (words_include(node->id, phrases) || words_include(node->class_name, phrases) ||
            words_include(node->parent->id, phrases));
}

static bool has_editors_ending(const char *text)
{
    const Extension *extension = extension_of(text);
    return extension && extension->is_door_target && !extension_is_shared(extension);
}

/* How the mentions of a kind fare when they are read in one form. */
typedef struct {
    int hits, misses;
    int own;         /* those that name the level that they are in, as a title may */
    int at_arrivals; /* hits on an object that marks where one arrives from that level */
    int door_like;   /* hits whose key or object is named like a door */
    bool is_varied;  /* the hits name more than one level */
    GArray *doors;   /* the hits */
    Form form;       /* FORM_NONE if the mentions name no levels */
    Name named_by;
} Tally;

static void tally_release(Tally *tally)
{
    g_clear_pointer(&tally->doors, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_release)

static Tally tally_of(const Finder *finder, const Kind *kind, const GArray *mentions, Form form,
                      Name named_by)
{
    const Catalogue *catalogue = finder->surroundings->catalogue;
    Tally tally = {.doors = g_array_new(FALSE, FALSE, sizeof(Mention)), form, named_by};
    const void *first = NULL;
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        g_autofree char *target = mention_target(mention, form, catalogue);
        const Node *level = NULL;
        const char *path =
            target ? mention_resolve(mention, target, named_by, catalogue, &level) : NULL;
        bool is_hit = path || (target && has_editors_ending(target) &&
                               (form != FORM_WHOLE || !strchr(target, ' ')));
        bool is_at_door = is_hit && is_called(mention->node, DOORS);

        /* Many numbers are some level's, so a number must be plainly meant as one. */
        if (is_hit && !target[strspn(target, G_CSET_DIGITS)])
            is_hit = form == FORM_WHOLE &&
                     words_include(kind->key, "map, level, room, scene, stage") &&
                     (is_at_door || words_include(kind->key, LEADS_ON));
        if (!is_hit) {
            tally.misses++;
            continue;
        }
        g_array_append_val(tally.doors, *mention);
        bool names_own_level = level ? node_encloses(level, mention->node)
                                     : path && file_is_same(path, mention->node->place.file);
        if (names_own_level && !is_at_door && form != FORM_FILE_IN_TEXT) {
            tally.own++;
            continue;
        }
        const void *destination = level ? (const void *)level : path;
        tally.is_varied |= tally.hits > 0 && destination != first;
        tally.hits++;
        first = first ? first : destination;
        tally.at_arrivals += !is_at_door && is_called(mention->node, ARRIVALS);
        tally.door_like +=
            is_at_door || words_include(kind->key, DOOR_KEYS) || has_editors_ending(target);
    }
    return tally;
}

static bool is_convincing(const Kind *kind, const Tally *tally)
{
    if (tally->hits == 0 || tally->hits < tally->own)
        return false;

    bool leads_on = words_include(kind->key, LEADS_ON);
    if (!leads_on && (words_include(kind->key, OTHER_KEYS) || tally->at_arrivals * 4 > tally->hits))
        return false;
    if (kind->source == IN_MAP_PROPERTY && !leads_on &&
        (tally->own > 0 || words_include(kind->key, "name, id")))
        return false;
    if (tally->door_like * 2 > tally->hits)
        return tally->hits >= tally->misses;
    if (kind->source > IN_MAP_PROPERTY) /* a prop may well be named like a level */
        return tally->is_varied && tally->hits > 2 && tally->hits >= 3 * tally->misses;
    return tally->is_varied && tally->hits > tally->misses;
}

/* The tally in the form in which the mentions name levels, or else an empty one. */
static Tally find_form(const Finder *finder, const Kind *kind, const GArray *mentions,
                       Name named_by)
{
    Tally in_text = tally_of(finder, kind, mentions, FORM_FILE_IN_TEXT, named_by);
    Tally tally = tally_of(finder, kind, mentions, FORM_WHOLE, named_by);
    if (tally.doors->len >= in_text.doors->len && is_convincing(kind, &tally)) {
        tally_release(&in_text);
        return tally;
    }
    tally_release(&tally);
    if (in_text.hits > 0 && kind->source <= IN_MAP_PROPERTY)
        return in_text;
    tally_release(&in_text);
    for (Form form = FORM_FIRST_WORD; form <= FORM_FIRST_PHRASE && kind->source == IN_PROPERTY;
         form++) {
        tally = tally_of(finder, kind, mentions, form, named_by);
        if (is_convincing(kind, &tally) && tally.door_like > 0)
            return tally;
        tally_release(&tally);
    }
    return (Tally){0};
}

/* The properties of the mentions' own maps that could be what doors call those maps. */
static GPtrArray *list_naming_properties(const GArray *mentions)
{
    enum { MOST_TRIED = 4 }; /* all the project's maps are read for each */
    GPtrArray *names = g_ptr_array_new();
    const Node *last_map = NULL;
    for (guint i = 0; i < mentions->len; i++) {
        const Node *map = g_array_index(mentions, Mention, i).node;
        while (map->kind != NODE_MAP)
            map = map->parent;
        const GArray *properties = map == last_map ? NULL : map->properties;
        last_map = map;
        for (guint j = 0; properties && j < properties->len && names->len < MOST_TRIED; j++) {
            Name name = g_array_index(properties, Property, j).name;
            if (words_end_with(name, "name, id, slug, title, key, code, number") &&
                guess_can_write(name))
                guess_list_name(names, name);
        }
    }
    return names;
}

/* Doors are taken to use file names, unless a property of the maps explains more of them. */
static Tally judge(const Finder *finder, const Kind *kind, const GArray *mentions)
{
    Tally best = find_form(finder, kind, mentions, NULL);
    bool is_explained = best.form == FORM_FILE_IN_TEXT || (best.form && best.misses == 0);
    if (is_explained || kind->source != IN_PROPERTY || !words_include(kind->key, DOOR_KEYS))
        return best;
    g_autoptr(GPtrArray) names = list_naming_properties(mentions);
    for (guint i = 0; i < names->len; i++) {
        Tally other = find_form(finder, kind, mentions, names->pdata[i]);
        bool is_better = other.hits > best.hits;
        tally_release(is_better ? &best : &other);
        best = is_better ? other : best;
    }
    return best;
}

/* Numbered properties, such as act1 and act2, are one. The caller frees it. */
static char *pattern_of(const char *key)
{
    size_t length = strlen(key);
    while (length > 1 && g_ascii_isdigit(key[length - 1]))
        length--;
    return g_strdup_printf("%.*s%s", (int)length, key, key[length] ? "*" : "");
}

static void add_guess(Finder *finder, const Kind *kind, Name group, const Tally *tally)
{
    Form form = tally->form;
    bool is_property = kind->source <= IN_MAP_PROPERTY;
    Convention convention = {is_property ? kind->key : NULL, form, tally->named_by, tally->doors};
    g_autoptr(GString) attributes =
        g_string_new(kind->source == IN_MAP_PROPERTY ? " in=\"map\"" : "");
    g_autofree char *pattern = pattern_of(kind->key);
    if (!is_property)
        guess_append_attribute(attributes, "to",
                               kind->source == IN_NAME ? "{self.name}" : "{self.class}");
    else if (form == FORM_FILE_IN_TEXT)
        guess_append_attribute(attributes, "text", pattern);
    else
        guess_append_attribute(attributes, "property", kind->key);
    if (form_part(form) > 0) {
        g_autofree char *part = spell_part(&convention, "value", (int)form_part(form));
        g_autofree char *to = g_strconcat("{", part, "}", NULL);
        guess_append_attribute(attributes, "to", to);
    }
    if (tally->named_by)
        guess_append_attribute(attributes, "named-by", tally->named_by);
    guess_arrival(&convention, finder->surroundings, attributes);
    if (guess_spell_name(kind->key))
        guesses_add(finder->guesses, "door", attributes->str,
                    guess_spell_name(is_property ? group : kind->key), NULL);
}

/* The group that all the mentions are in, if it is named like a door; or NULL. */
static Name only_group_of_doors(const GArray *mentions)
{
    Name group = group_of(g_array_index(mentions, Mention, 0).node);
    for (guint i = 1; i < mentions->len; i++)
        if (group_of(g_array_index(mentions, Mention, i).node) != group)
            return NULL;
    return words_include(group, DOORS) ? group : NULL;
}

static bool any_has_file_name(const Finder *finder, const GArray *mentions)
{
    for (guint i = 0; i < mentions->len; i++) {
        g_autofree char *file = mention_target(&g_array_index(mentions, Mention, i),
                                               FORM_FILE_IN_TEXT, finder->surroundings->catalogue);
        if (file)
            return true;
    }
    return false;
}

/* Judges the mentions of a kind in one group of objects, or with NULL all. Returns whether they are
 * links. */
static bool consider(Finder *finder, const Kind *kind, Name group, const GArray *mentions)
{
    enum { ENOUGH_TO_RULE_OUT = 3 };
    g_autofree char *words =
        g_strdup_printf("%d %s %s", kind->source, kind->key, group ? group : "");
    Name identity = name_intern(words);
    g_autofree char *refusal = g_strconcat("not ", words, NULL);
    if (finder->settled && g_hash_table_contains(finder->settled, identity))
        return true;

    /* Only a file's name can overturn the sample's finding that these are no links. */
    bool is_ruled_out =
        finder->settled && g_hash_table_contains(finder->settled, name_intern(refusal));
    if (is_ruled_out && !any_has_file_name(finder, mentions))
        return false;
    g_auto(Tally) tally = judge(finder, kind, mentions);
    Form form = tally.form;
    if (is_ruled_out && form != FORM_FILE_IN_TEXT)
        return false;
    if (finder->newly_settled && (form || mentions->len >= ENOUGH_TO_RULE_OUT))
        g_hash_table_add(finder->newly_settled, (void *)(form ? identity : name_intern(refusal)));
    if (form == FORM_NONE)
        return false;

    /* One level's doors say nothing of what a property such as "kind" means on other objects. */
    bool is_of_one_level = finder->settled != NULL;
    if (!group && is_of_one_level && kind->source == IN_PROPERTY &&
        !words_include(kind->key, DOOR_KEYS))
        group = only_group_of_doors(tally.doors);
    add_guess(finder, kind, group, &tally);
    return true;
}

/* A property such as "target" may name a level on doors, and something else on switches. */
static void consider_by_group(Finder *finder, const Kind *kind)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (guint i = 0; i < kind->mentions->len; i++) {
        const Node *node = g_array_index(kind->mentions, Mention, i).node;
        if (words_include(group_of(node), DOORS))
            guess_list_name(groups, group_of(node));
    }
    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
        for (guint j = 0; j < kind->mentions->len; j++)
            if (group_of(g_array_index(kind->mentions, Mention, j).node) == groups->pdata[i])
                g_array_append_vals(mentions, &g_array_index(kind->mentions, Mention, j), 1);
        consider(finder, kind, groups->pdata[i], mentions);
    }
}

/* Whether some objects that are no doors have the property, and never name a level by it. */
static bool has_other_uses(const Finder *finder, const Kind *kind)
{
    bool has_doors = false;
    bool has_others = false;
    for (guint i = 0; i < kind->mentions->len; i++) {
        const Mention *mention = &g_array_index(kind->mentions, Mention, i);
        const Node *level = NULL;
        bool is_door = words_include(group_of(mention->node), DOORS);
        if (!is_door && (strchr(mention->value, '.') ||
                         mention_resolve(mention, mention->value, NULL,
                                         finder->surroundings->catalogue, &level)))
            return false;
        has_doors |= is_door;
        has_others |= !is_door && mention->node->class_name;
    }
    return has_doors && has_others && words_include(kind->key, DOOR_KEYS);
}

/* A weaker source counts only in a game that has no doors of a stronger one. So the neighbours that
 * a map names for its signposts are no doors, nor is a door's name that merely says where it leads.
 */
static void consider_source(Finder *finder, Source source)
{
    static const char has_doors[] = "doors";
    bool has_stronger = finder->guesses->len > 0 ||
                        (finder->settled && g_hash_table_contains(finder->settled, has_doors));
    for (guint i = 0; i < finder->kinds->len; i++) {
        Kind *kind = finder->kinds->pdata[i];
        if (kind->source != source)
            continue;
        if (source == IN_PROPERTY) {
            if (has_other_uses(finder, kind) || (!consider(finder, kind, NULL, kind->mentions) &&
                                                 words_include(kind->key, DOOR_KEYS)))
                consider_by_group(finder, kind);
        } else if (!has_stronger ||
                   catalogue_ending_of(finder->surroundings->catalogue,
                                       g_array_index(kind->mentions, Mention, 0).value)) {
            consider(finder, kind, NULL, kind->mentions);
        }
    }
    if (finder->newly_settled && finder->guesses->len > 0)
        g_hash_table_add(finder->newly_settled, (void *)has_doors);
}

void guess_doors(const GPtrArray *scenes, const Surroundings *surroundings, GHashTable *settled,
                 GHashTable *newly_settled, GPtrArray *guesses)
{
    static const Source by_strength[] = {IN_PROPERTY, IN_NAME, IN_CLASS, IN_MAP_PROPERTY};
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func(kind_free);
    Finder finder = {surroundings, .kinds = kinds, .settled = settled,
                     .newly_settled = newly_settled, .guesses = guesses};
    for (size_t i = 0; i < G_N_ELEMENTS(finder.by_key); i++)
        finder.by_key[i] = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < scenes->len; i++) {
        finder.scene = scenes->pdata[i];
        node_visit(finder.scene->level, add_mentions, &finder);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(by_strength); i++) {
        consider_source(&finder, by_strength[i]);
        g_hash_table_unref(finder.by_key[by_strength[i]]);
    }
}

/* From what each thing in a level seems to be, to the few names that say so. */
#include <string.h>

#include "base/text.h"
#include "project/guess/things.h"

static bool has_name(const char *wanted, Name name)
{
    return name && g_ascii_strcasecmp(wanted, name) == 0;
}

/* The property of that name, unless it is false; or NULL. */
static const Property *find_mark(const char *wanted, const GArray *properties)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        if (has_name(wanted, property->name))
            return g_strv_contains((const char *[]){"false", "0", NULL}, property->value)
                       ? NULL
                       : property;
    }
    return NULL;
}

/* The name by which the thing answers to a word of --solid, whatever its letter case; or NULL. */
static Name answer_to(const Thing *thing, const char *wanted)
{
    for (const Node *node = thing->object ? thing->object : thing->layer; node->kind != NODE_MAP;
         node = node->parent) {
        if (has_name(wanted, node->id) || has_name(wanted, node->class_name))
            return guess_spell_name(has_name(wanted, node->id) ? node->id : node->class_name);
        if (find_mark(wanted, node->properties))
            return guess_spell_property(find_mark(wanted, node->properties));
    }
    const Tile *tile = thing->tile;
    if (tile && find_mark(wanted, tile->properties))
        return guess_spell_property(find_mark(wanted, tile->properties));
    if (tile && has_name(wanted, tile->class_name))
        return guess_spell_name(tile->class_name);
    return tile && tile->contours && has_name(wanted, "shapes") ? name_intern(SHAPED_TILES) : NULL;
}

/* Only what the user names blocks. Among that, a ladder or a one-way platform stays one, unless it
 * is named by the very word that made it so. */
static void name_wall(Thing *thing, char *const *words, bool *is_found)
{
    Match guessed = thing->match;
    if (guessed.role < ROLE_LADDER)
        thing->match = (Match){0};
    for (size_t i = 0; words[i] && !thing->is_blank; i++) {
        Name spelling = answer_to(thing, words[i]);
        bool stays = (guessed.role == ROLE_LADDER || guessed.role == ROLE_PLATFORM) &&
                     !has_name(words[i], guessed.name);
        if (spelling)
            thing->match = stays ? guessed
                                 : (Match){ROLE_WALL, EVIDENCE_COLLISION_LAYER, "the name",
                                           name_intern(words[i]), spelling};
        is_found[i] |= spelling != NULL;
    }
}

/* A word that is a selector, such as terrain:0-9, is passed on as it is. */
static void name_walls(GArray *things, const char *solid, Place level, GPtrArray *guesses,
                       Faults *faults)
{
    g_auto(GStrv) words = g_strsplit(solid, ",", -1);
    for (char **word = words; *word; word++)
        g_strstrip(*word);
    g_autofree bool *is_found = g_new0(bool, g_strv_length(words) + 1);
    for (guint i = 0; i < things->len; i++)
        name_wall(&g_array_index(things, Thing, i), words, is_found);
    for (size_t i = 0; words[i]; i++) {
        g_autofree char *quoted = text_quoted(words[i]);
        if (is_found[i] || has_name(words[i], "none"))
            continue;
        if (strpbrk(words[i], "=:*") || strstr(words[i], " but not "))
            guesses_add(guesses, "walls", "", name_intern(words[i]), quoted);
        else
            faults_warning(faults, FAULT_UNKNOWN_NAME, level,
                           "%s cannot be solid: no layer with anything in it, class, property or "
                           "IntGrid value has that name",
                           quoted);
    }
}

/* A thing, the names that it answers to, and the guess that is meant to take it or NULL. */
typedef struct {
    const char *element;
    GPtrArray *names;
    Guess *guess;
} Entry;

static void release_entry(void *entry)
{
    g_ptr_array_unref(((Entry *)entry)->names);
}

/* Leaves out of the guess each thing that has its name but not its role, by the most general of
 * that thing's names that none of the right ones has. */
static void add_exceptions(Guess *guess, const GArray *entries)
{
    enum { MOST_EXCEPTIONS = 100 };
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    const Entry *end = (const Entry *)entries->data + entries->len;
    for (const Entry *entry = (const Entry *)entries->data; entry < end; entry++)
        for (guint i = 0; entry->guess == guess && i < entry->names->len; i++)
            g_hash_table_add(needed, entry->names->pdata[i]);
    for (const Entry *entry = (const Entry *)entries->data; entry < end; entry++) {
        if (g_strcmp0(entry->element, guess->kind) == 0 ||
            !g_ptr_array_find(entry->names, guess->included->pdata[0], NULL))
            continue;
        Name chosen = NULL;
        bool is_left_out = false;
        for (guint i = entry->names->len; i-- > 0;) {
            is_left_out |= g_ptr_array_find(guess->excluded, entry->names->pdata[i], NULL);
            chosen = g_hash_table_contains(needed, entry->names->pdata[i]) ? chosen
                                                                           : entry->names->pdata[i];
        }
        if (!is_left_out && guess->excluded->len < MOST_EXCEPTIONS)
            guess_list_name(guess->excluded, chosen);
    }
}

static Guess *guess_for(const Thing *thing, const char *element, GPtrArray *guesses)
{
    enum { MOST_GUESSES = 400 };
    Match match = thing->match;
    Name spelling = match.spelling ? match.spelling : thing_spell_tile(thing);
    if (!spelling || guesses->len >= MOST_GUESSES)
        return NULL;
    g_autofree char *quoted = match.name ? text_quoted(match.name) : NULL;
    g_autofree char *why = g_strjoin(" ", match.noun, quoted, NULL);
    return guesses_add(guesses, element, "", spelling, why);
}

static void note_kinds(const Entry *entry, GHashTable *kinds)
{
    for (guint i = 0; i < entry->names->len; i++) {
        const char *known = g_hash_table_lookup(kinds, entry->names->pdata[i]);
        bool agrees = entry->element && (!known || strcmp(known, entry->element) == 0);
        g_hash_table_insert(kinds, entry->names->pdata[i], (void *)(agrees ? entry->element : ""));
    }
}

static void add_guesses(const GArray *things, const Verdict *verdict, Evidence weakest,
                        const LevelGuesses *own)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, release_entry);
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        Entry entry = {thing->match.evidence <= weakest ? role_element(thing->match.role, verdict)
                                                        : NULL,
                       g_ptr_array_new()};
        thing_list_names(thing, entry.names);
        if (own->kinds)
            note_kinds(&entry, own->kinds);
        entry.guess = entry.element ? guess_for(thing, entry.element, own->guesses) : NULL;
        if (entry.guess && !g_ptr_array_find(made, entry.guess, NULL))
            g_ptr_array_add(made, entry.guess);
        g_array_append_val(entries, entry);
    }
    for (guint i = 0; i < made->len; i++)
        add_exceptions(made->pdata[i], entries);
}

static void add_start(const Node *start, Name name, const GArray *things, GPtrArray *guesses)
{
    enum { MOST_RIVALS = 20 };

    if (!start || !name)
        return;
    Guess *guess = guesses_add(guesses, "start", "", name, NULL);
    for (guint i = 0; i < things->len && g_array_index(things, Thing, i).object != start &&
                      guess->excluded->len < MOST_RIVALS;
         i++) {
        const Node *rival = g_array_index(things, Thing, i).object;
        if (rival && rival->id != start->id && guess_spell_name(rival->class_name) == name)
            guess_list_name(guess->excluded, guess_spell_name(rival->id));
    }
}

/* A bottom row that has both ground and gaps has pits. But if the start is over a gap, the bottom
 * edge must be meant as a floor. */
static void add_pits(const Node *map, const GArray *things, Evidence weakest, const Node *start,
                     LevelGuesses *own)
{
    g_auto(Plan) plan = plan_of_map(map, things, weakest);
    int bottom = plan.cells.y + plan.cells.height - 1;
    int ground = 0;
    for (int x = plan.cells.x; x < plan.cells.x + plan.cells.width; x++)
        ground += (plan_at(&plan, x, bottom) & PLAN_WALL) != 0;
    Vec at = box_centre(node_scene_bounds(start ? start : map));
    bool lands = !node_encloses(map, start ? start : map);
    for (int row = 0; row < plan.cells.height; row++)
        lands |= (plan_at_point(&plan, (Vec){at.x, at.y + row * map->map->projection.cell.height}) &
                  PLAN_WALL) != 0;
    own->has_open_bottom = ground < plan.cells.width;
    if (lands && ground > 0 && own->has_open_bottom)
        guesses_add(own->guesses, "pits", " bottom=\"true\"", NULL, NULL);
}

/* `own->kinds` is NULL if it is not wanted. */
static void add_roles(Node *level, const Verdict *verdict, const char *solid, LevelGuesses *own,
                      Faults *faults)
{
    g_autoptr(GArray) things = things_list(level);
    bool is_platform = verdict->mode == WALK_PLATFORM;
    Evidence found = things_best_evidence(things, verdict->mode);
    Evidence best = MIN(verdict->best[is_platform], found);
    if (solid)
        name_walls(things, solid, level->place, own->guesses, faults);
    else if (is_platform && found > evidence_accepted_beside(best))
        best = found; /* or there would be nothing to stand on */
    Evidence weakest = evidence_accepted_beside(solid ? EVIDENCE_COLLISION_LAYER : best);
    Name name = NULL;
    const Node *start = find_start(level, &name);
    add_start(start, name, things, own->guesses);
    add_guesses(things, verdict, weakest, own);

    g_autoptr(GPtrArray) maps = node_list_maps(level);
    if (is_platform && maps->len > 0)
        add_pits(maps->pdata[0], things, weakest, start, own);
}

void guess_roles(Node *level, const Verdict *verdict, const char *solid, GPtrArray *guesses,
                 Faults *faults)
{
    add_roles(level, verdict, solid, &(LevelGuesses){guesses}, faults);
}

LevelGuesses level_guesses_create(Node *level, const Verdict *verdict)
{
    LevelGuesses own = {guesses_create(), g_hash_table_new(NULL, NULL)};
    add_roles(level, verdict, NULL, &own, NULL);
    return own;
}

void level_guesses_release(LevelGuesses *own)
{
    g_ptr_array_unref(own->guesses);
    g_hash_table_unref(own->kinds);
}

bool level_guesses_include(const LevelGuesses *own, const Guess *guess)
{
    return guesses_find(own->guesses, guess->kind, guess->attributes, guess_first_name(guess)) !=
           NULL;
}

bool level_guesses_contradict(const LevelGuesses *own, const Guess *guess)
{
    if (g_str_equal(guess->kind, "door")) /* which is guessed for the whole project */
        return false;
    if (g_str_equal(guess->kind, "pits"))
        return own->has_open_bottom && !level_guesses_include(own, guess);
    const char *kind = g_hash_table_lookup(own->kinds, guess_first_name(guess));
    return kind && !g_str_equal(kind, guess->kind) && !level_guesses_include(own, guess);
}

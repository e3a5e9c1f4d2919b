#include "project/new/inventory.h"

#include <string.h>

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "document/xml_scanner.h"
#include "load/locate.h"
#include "load/recognise.h"
#include "project/fail_at.h"
#include "project/game.h"
#include "project/name_set.h"
#include "project/tour.h"
#include "sim/doors.h"

typedef struct {
    Inventory *inventory;
    AssetCache *assets;
    Root root;
    Faults *refusals;
    GHashTable *seen;  /* the documents that have been searched */
    GPtrArray *wholes; /* scenes, worlds and LDtk projects that are yet to be loaded alone */
    GArray *guesses;   /* uses whose target has a * in its name */
} Gathering;

const char *interned_beside(const char *file, const char *written)
{
    g_autofree char *plain = locate_plain_path(written);
    g_autofree char *path = path_beside(file, plain);
    return g_intern_string(path);
}

static void add_use(Inventory *inventory, FileUse use, bool is_only_named)
{
    use.text = g_intern_string(use.text);
    use.attribute.name = g_intern_string(use.attribute.name);
    use.attribute.key = g_intern_string(use.attribute.key);
    use.attribute.value = g_intern_string(use.attribute.value);
    g_array_append_val(inventory->uses, use);
    if (g_hash_table_add(inventory->files, (void *)use.target) && is_only_named)
        g_hash_table_add(inventory->only_named, (void *)use.target);
}

/* The game does not read the file of a property, but check would miss it. An absolute path finds it
 * without a copy. The value is never rewritten, since formulas can read it. */
static void note_file_property(const Gathering *gathering, const Attribute *value, const char *base)
{
    g_autofree char *plain = value ? locate_plain_path(value->value) : NULL;
    if (!plain || !*plain || path_is_absolute(plain))
        return;
    const char *path = interned_beside(base, plain);
    if (!asset_cache_allows(gathering->assets, path))
        faults_error(gathering->refusals, FAULT_OUTSIDE_ROOT, value->place,
                     "cannot copy \"%s\": %s", value->value, gathering->root.refusal);
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        add_use(gathering->inventory, (FileUse){value->place, value->value, base, .target = path},
                true);
}

static void search_properties(const Gathering *gathering, const Element *element, const char *base)
{
    if (element_is(element, "property") && g_strcmp0(element_value(element, "type"), "file") == 0)
        note_file_property(gathering, element_attribute(element, "value"), base);
    if (strstr(element_value_or(element, "__type", ""), "FilePath")) {
        note_file_property(gathering, element_attribute(element, "__value"), base);
        FOR_EACH_ITEM(item, element, "__value")
            note_file_property(gathering, element_attribute(item, "value"), base);
    }
    FOR_EACH_CHILD(child, element)
        search_properties(gathering, child, base);
}

static void search_for_map_name(Inventory *inventory, const Element *element)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strstr(element->attributes[i].value, "map()"))
            inventory->map_name_user = element->attributes[i].place;
    if (strstr(element->text, "map()"))
        inventory->map_name_user = element->place;
    FOR_EACH_CHILD(child, element)
        search_for_map_name(inventory, child);
}

/* The schema is named for an XML editor's sake. Elements lack that attribute, so this reads the
 * text. One that is outside the root is left behind, since the game works without it. */
static void note_schema(const Gathering *gathering, const char *file)
{
    g_autoptr(GBytes) content = file_read(file, READ_AS_IS, NULL);
    size_t size = 0;
    const char *text = content ? g_bytes_get_data(content, &size) : NULL;
    g_autoptr(GRegex) regex =
        g_regex_new("(\\w+:noNamespaceSchemaLocation)\\s*=\\s*[\"']([^/\"'][^\"']*\\.xsd)[\"']",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!text || !g_regex_match_full(regex, text, (gssize)size, 0, 0, &match, NULL))
        return;
    int start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *value = g_match_info_fetch(match, 2);
    Place place = place_after((Place){file, 1, 1}, text, text + start);
    FileUse use = {place, value, file, NULL, interned_beside(file, value), {name, value, place}};
    if (asset_cache_allows(gathering->assets, use.target) &&
        g_file_test(use.target, G_FILE_TEST_IS_REGULAR))
        add_use(gathering->inventory, use, false);
}

/* The loader overlooks a Tiled project outside the root, so the copy would lose its classes. */
static void note_tiled_file(const Gathering *gathering, const char *file)
{
    g_hash_table_add(gathering->inventory->tiled_files, (void *)file);
    g_autofree char *folder = g_strdup(file);
    for (char *slash; (slash = strrchr(folder, '/')); *slash = '\0') {
        slash[1] = '\0';
        g_auto(GStrv) names = folder_list(folder, ".tiled-project");
        if (!*names)
            continue;
        g_autofree char *project = g_strconcat(folder, *names, NULL);
        if (!asset_cache_allows(gathering->assets, project))
            faults_error(gathering->refusals, FAULT_OUTSIDE_ROOT, (Place){file},
                         "cannot read its project %s: %s", project, gathering->root.refusal);
        return;
    }
}

/* Paths in an external LDtk level are relative to `ldtk_project`. */
static void search_document(const Gathering *gathering, const Element *root,
                            const char *ldtk_project)
{
    Inventory *inventory = gathering->inventory;
    const char *file = root->place.file;
    if (element_is(root, "scene") || element_is(root, "world") || element_is(root, "ldtk"))
        g_ptr_array_add(gathering->wholes, (void *)file);
    if (element_is(root, "map") || element_is(root, "tileset") || element_is(root, "template"))
        note_tiled_file(gathering, file);
    if (!element_is(root, "scene") && !element_is(root, "part")) {
        search_properties(gathering, root, element_is(root, "ldtkl") ? ldtk_project : file);
        return;
    }
    note_schema(gathering, file);
    search_for_map_name(inventory, root);
    if (element_attribute(root, "game"))
        g_array_append_vals(inventory->game_ids,
                            &(Attribute){"game", .place = element_place_of(root, "game")}, 1);
}

static void note_reference(Inventory *inventory, const FileReference *reference)
{
    const Attribute *attribute = &reference->attribute;
    Place place = attribute->place;
    FileUse use = {place, attribute->value, place.file, NULL, reference->path};

    /* A world's entry stays as it is if it can, because a door may name a level by it. */
    bool is_fixed = g_str_equal(attribute->name, "regexp") ||
                    (g_str_equal(attribute->name, "fileName") && !path_is_absolute(use.text));
    if (!is_fixed)
        use.attribute = *attribute;
    g_hash_table_remove(inventory->only_named, use.target);
    if (!g_str_equal(attribute->name, "map")) /* which stands for a door; see note_door */
        add_use(inventory, use, false);
}

static const Element *element_at(const Element *element, Place place)
{
    if (place_equal(&element->place, &place))
        return element;
    FOR_EACH_CHILD(child, element) {
        const Element *found = element_at(child, place);
        if (found)
            return found;
    }
    return NULL;
}

static void add_door_use(const Gathering *gathering, FileUse use)
{
    g_autofree char *folder = g_path_get_dirname(use.target);
    if (strchr(folder, '*')) {
        faults_error(gathering->refusals, FAULT_BAD_VALUE, use.attribute.place,
                     "the folder that this leads to depends on play, so its files cannot be found");
    } else if (strchr(use.target, '*')) {
        use.attribute.name = g_intern_string(use.attribute.name);
        use.attribute.value = g_intern_string(use.attribute.value);
        g_array_append_val(gathering->guesses, use);
    } else if (asset_cache_allows(gathering->assets, use.target) &&
               recognise(use.target).role == FILE_LEVEL) {
        add_use(gathering->inventory, use, false);
    }
}

static void note_door(const Gathering *gathering, const Load *load, const Door *door)
{
    const Element *go = NULL;
    for (guint i = 0; !go && i < load->documents->len; i++) {
        const Element *root = ((const Document *)load->documents->pdata[i])->root;
        go = root->place.file == door->go.file ? element_at(root, door->go) : NULL;
    }
    g_assert(go);
    const MapChoice *choice = &door->to.map;
    const Attribute *to = element_attribute(go, "to");
    if (door->to.scene && strchr(to->value, '{')) /* or the loader has followed it */
        add_door_use(gathering, (FileUse){choice->place, door->scene_text, door->go.file, NULL,
                                          door->to.scene, *to, true});
    if (!door->map_text || !*door->map_text)
        return;
    const Attribute *map = element_attribute(go, "map");
    FileUse use = {choice->place, door->map_text, door->go.file, .attribute = *map,
                   .has_formula = strchr(map->value, '{') != NULL};
    use.tried = choice->second_path ? load->scene->map_path : NULL;
    use.target = locate_chosen_map(gathering->assets, choice);
    add_door_use(gathering, use);
    if (choice->second_path && strchr(use.target, '*')) {
        use.target = choice->second_path;
        add_door_use(gathering, use);
    }
}

static void note_level(const Gathering *gathering, const char *path, const Load *load)
{
    Inventory *inventory = gathering->inventory;
    for (guint i = 0; i < load->references->len; i++)
        note_reference(inventory, &g_array_index(load->references, FileReference, i));
    const char *ldtk_project = NULL;
    for (guint i = 0; i < load->documents->len; i++) {
        const Element *root = ((const Document *)load->documents->pdata[i])->root;
        ldtk_project = element_is(root, "ldtk") ? root->place.file : ldtk_project;
        g_hash_table_add(inventory->files, (void *)root->place.file);
        g_hash_table_remove(inventory->only_named, root->place.file);
        if (g_hash_table_add(gathering->seen, (void *)root->place.file))
            search_document(gathering, root, ldtk_project);
    }
    if (load->symbols && load->scene && load->scene->map_path)
        g_array_append_vals(inventory->first_maps, &(SceneWithMap){path, load->scene->map_path}, 1);
}

static void note_doors(const Gathering *gathering, const Load *load)
{
    g_autoptr(GArray) doors = load->scene && load->symbols ? doors_list(load->scene) : NULL;
    for (guint i = 0; doors && i < doors->len; i++)
        note_door(gathering, load, &g_array_index(doors, Door, i));
}

/* A use that depends on play becomes one for each gathered level that it could lead to. */
static void settle_guess(Inventory *inventory, FileUse guess)
{
    g_autoptr(GList) files = name_set_sorted(inventory->files);
    g_autofree char *pattern = g_path_get_basename(guess.target);
    g_autofree char *folders = g_strndup(guess.text, strlen(guess.text) - strlen(pattern));
    for (const GList *file = files; file; file = file->next) {
        g_autofree char *name = g_path_get_basename(file->data);
        if (!text_matches(pattern, name) || interned_beside(guess.target, name) != file->data)
            continue;
        Recognition found = recognise(file->data);
        g_autofree char *text = g_strconcat(folders, name, NULL);
        FileUse use = guess;
        use.text = text;
        use.target = file->data;
        bool is_hidden = use.tried && interned_beside(use.tried, text) != use.target &&
                         g_hash_table_contains(inventory->files, interned_beside(use.tried, text));
        if (found.role == FILE_LEVEL && !is_hidden &&
            found.is_like_a_scene == g_str_equal(guess.attribute.name, "to"))
            add_use(inventory, use, false);
    }
}

/* Of the files beside the shipped arena.xml, its own are those named like arena.tmx or
 * arena-end.xml.
 */
static bool is_of_another_game(const Inventory *inventory, const char *path)
{
    if (!path || g_hash_table_contains(inventory->files, path))
        return false;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *game = g_strdup_printf("%.*s.xml", (int)strcspn(name, "-."), name);
    return interned_beside(inventory->scene, name) == path &&
           interned_beside(path, game) != inventory->scene;
}

/* A level that the game may never play is copied with its errors, but never without its files. */
static void note_faults(const Gathering *gathering, const Faults *faults, bool is_played)
{
    for (size_t i = 0; i < faults_count(faults); i++) {
        const Fault *fault = faults_get(faults, i);
        if (fault->kind == FAULT_OUTSIDE_ROOT || strstr(fault->message, gathering->root.refusal) ||
            (is_played && fault->severity == SEVERITY_ERROR))
            faults_error(gathering->refusals, fault->kind, fault->place, "%s", fault->message);
    }
}

static void visit_levels(const Gathering *gathering, bool is_shipped)
{
    const Inventory *inventory = gathering->inventory;
    g_autoptr(Surveys) surveys = surveys_create();
    g_autoptr(Game) game = game_create(inventory->scene, surveys);
    g_autoptr(Tour) tour = tour_create(gathering->assets);
    tour_add(tour, (Destination){inventory->scene});
    LoadOptions options = {.is_checking = true};

    /* The game may use only a part of a file, such as one level of a world. Check and the editors
     * open it whole, so later rounds gather the rest. */
    bool is_first_round = true;
    do {
        while (gathering->wholes->len > 0)
            tour_add(tour, (Destination){g_ptr_array_steal_index(gathering->wholes, 0)});
        while (faults_count(gathering->refusals) == 0 && tour_next(tour, &options)) {
            if (is_shipped && tour_is_guessing(tour) &&
                (is_of_another_game(inventory, options.path) ||
                 is_of_another_game(inventory, options.map.path)))
                continue;
            g_autoptr(Load) load = game_load(game, gathering->assets, &options);
            note_faults(gathering, load->faults, is_first_round && !tour_is_guessing(tour));
            note_level(gathering, options.path, load);
            note_doors(gathering, load);
            tour_follow_doors(tour, load);
            asset_cache_drop_unused(gathering->assets);
        }
        is_first_round = false;
    } while (gathering->wholes->len > 0);
}

Inventory *inventory_take(const char *scene, Root root, bool is_shipped, GError **error)
{
    g_autofree char *here = path_real(".");
    g_autofree char *whole = g_canonicalize_filename(scene, here);
    g_autoptr(Inventory) inventory = g_new0(Inventory, 1);
    inventory->scene = g_intern_string(whole);
    inventory->files = g_hash_table_new(NULL, NULL);
    inventory->only_named = g_hash_table_new(NULL, NULL);
    inventory->tiled_files = g_hash_table_new(NULL, NULL);
    inventory->uses = g_array_new(FALSE, FALSE, sizeof(FileUse));
    inventory->game_ids = g_array_new(FALSE, FALSE, sizeof(Attribute));
    inventory->first_maps = g_array_new(FALSE, FALSE, sizeof(SceneWithMap));

    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Faults) refusals = faults_create();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) wholes = g_ptr_array_new();
    g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(FileUse));
    asset_cache_confine(assets, root);
    if (asset_cache_allows(assets, whole) && !recognise(whole).is_like_a_scene)
        faults_error(refusals, FAULT_WRONG_FILE, (Place){inventory->scene}, "it is not a scene");
    visit_levels(&(Gathering){inventory, assets, root, refusals, seen, wholes, guesses},
                 is_shipped);
    const Fault *refusal = faults_first_error(refusals);
    if (refusal) {
        fail_at(error, refusal->place, "%s", refusal->message);
        return NULL;
    }
    for (guint i = 0; i < guesses->len; i++)
        settle_guess(inventory, g_array_index(guesses, FileUse, i));
    return g_steal_pointer(&inventory);
}

void inventory_free(Inventory *inventory)
{
    g_hash_table_unref(inventory->files);
    g_hash_table_unref(inventory->only_named);
    g_hash_table_unref(inventory->tiled_files);
    g_array_unref(inventory->uses);
    g_array_unref(inventory->game_ids);
    g_array_unref(inventory->first_maps);
    g_free(inventory);
}

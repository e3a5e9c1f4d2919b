#include "export/diff_regressions.h"

#include "base/path.h"
#include "check/findings.h"
#include "reach/journey.h"
#include "reach/words.h"

typedef struct {
    char *folder;
    Root root;
    Journey *journey;
} Tree;

struct Regressions {
    Tree old, new;
    GArray *list;
};

static void regression_release(void *data)
{
    g_free(((Regression *)data)->message);
    g_free(((Regression *)data)->label);
}

/* It takes `folder`. */
static Tree tree_at(char *folder, Root root)
{
    return (Tree){folder, root, journey_create(&(JourneyOptions){.root = root})};
}

static Regressions *create(Tree old, Tree new)
{
    Regressions regressions = {old, new, g_array_new(FALSE, FALSE, sizeof(Regression))};
    g_array_set_clear_func(regressions.list, regression_release);
    return g_memdup2(&regressions, sizeof regressions);
}

void regressions_free(Regressions *regressions)
{
    journey_free(regressions->old.journey);
    journey_free(regressions->new.journey);
    g_free(regressions->old.folder);
    g_free(regressions->new.folder);
    g_array_unref(regressions->list);
    g_free(regressions);
}

const GArray *regressions_list(const Regressions *regressions)
{
    return regressions->list;
}

static const char *name_in(const Tree *tree, const char *path)
{
    g_autofree char *name = path_from_folder(tree->folder, path);
    return g_intern_string(name);
}

static RegressionKind kind_of(const Fault *fault)
{
    if (fault->kind == FAULT_BROKEN_LINK)
        return REGRESSION_DOOR;
    return fault->kind == FAULT_UNREACHABLE ? REGRESSION_GOAL : REGRESSION_FAULT;
}

static Findings *check(const Tree *tree, const GPtrArray *paths, bool is_folder)
{
    g_autoptr(Faults) none = faults_create();
    char *operands[] = {is_folder ? tree->folder : NULL, NULL};
    return findings_gather(&(CheckSettings){tree->root, operands}, paths, none);
}

/* `new_names` maps the interned names of renamed files. */
static void add_faults(Regressions *regressions, const GPtrArray *old_paths,
                       const GPtrArray *new_paths, GHashTable *new_names, bool are_folders)
{
    g_autoptr(Findings) new = check(&regressions->new, new_paths, are_folders);
    if (new->faults->len == 0)
        return;
    g_autoptr(Findings) old = check(&regressions->old, old_paths, are_folders);
    g_autoptr(Baseline) known = baseline_create_empty();
    for (guint i = 0; i < old->faults->len; i++) {
        const Fault *fault = old->faults->pdata[i];
        const char *name = name_in(&regressions->old, fault->place.file);
        const char *new_name = g_hash_table_lookup(new_names, name);
        baseline_add_as(known, fault, new_name ? new_name : name);
    }
    for (guint i = 0; i < new->faults->len; i++) {
        const Fault *fault = new->faults->pdata[i];
        Place place = fault->place;
        place.file = name_in(&regressions->new, place.file);
        if (baseline_take_as(known, fault, place.file))
            continue;
        Regression found = {kind_of(fault), fault->severity, place, g_strdup(fault->message),
                            fault_label(fault)};
        g_array_append_val(regressions->list, found);
    }
}

Regressions *regressions_of_files(const Version *before, const Version *after)
{
    Regressions *regressions = create(tree_at(g_path_get_dirname(before->path), before->root),
                                      tree_at(g_path_get_dirname(after->path), after->root));
    g_autoptr(GPtrArray) old_paths = g_ptr_array_new();
    g_autoptr(GPtrArray) new_paths = g_ptr_array_new();
    if (before->content)
        g_ptr_array_add(old_paths, (void *)before->path);
    if (after->content)
        g_ptr_array_add(new_paths, (void *)after->path);
    g_autoptr(GHashTable) new_names = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(new_names, (void *)name_in(&regressions->old, before->path),
                        (void *)name_in(&regressions->new, after->path));
    add_faults(regressions, old_paths, new_paths, new_names, false);
    return regressions;
}

static void add_if_there(GPtrArray *paths, const Checkout *checkout, const char *name)
{
    if (checkout_has(checkout, name))
        g_ptr_array_add(paths, g_build_filename(checkout->folder, name, NULL));
}

Regressions *regressions_of_folders(const FolderDiff *diff)
{
    Regressions *regressions = create(tree_at(g_strdup(diff->old.folder), diff->old.root),
                                      tree_at(g_strdup(diff->new.folder), diff->new.root));
    surveys_add_folder(journey_surveys(regressions->old.journey), diff->old.folder);
    surveys_add_folder(journey_surveys(regressions->new.journey), diff->new.folder);
    g_autoptr(GPtrArray) old_paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new_paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) new_names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < diff->pairs->len; i++) {
        FilePair pair = g_array_index(diff->pairs, FilePair, i);
        add_if_there(old_paths, &diff->old, pair.old_name);
        add_if_there(new_paths, &diff->new, pair.new_name);
        g_hash_table_insert(new_names, (void *)pair.old_name, (void *)pair.new_name);
    }
    add_faults(regressions, old_paths, new_paths, new_names, true);
    return regressions;
}

/* A new list of the Reach of each level in the file, which the journey owns. */
static GPtrArray *search(const Tree *tree, const char *path)
{
    const GPtrArray *all = journey_levels(tree->journey);
    guint first = all->len;
    journey_start(tree->journey, path, NULL);
    GPtrArray *levels = g_ptr_array_new();
    for (guint i = first; i < all->len; i++)
        g_ptr_array_add(levels, all->pdata[i]);
    return levels;
}

static void index_placed(const Item *item, GHashTable *by_place)
{
    if (item->traits & ITEM_PLACED && !item->area)
        g_hash_table_insert(by_place, (void *)&item->place, (void *)item);
    for (guint i = 0; i < item->children->len; i++)
        index_placed(item_child(item, i), by_place);
}

/* The old version of a goal. That of an object is its partner's. That of a tile or a level's edge
 * is the nearest of the same name. */
static const Goal *find_old_goal(const GPtrArray *old_levels, const Reach *reach, const Goal *goal,
                                 const Item *partner)
{
    const Goal *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < old_levels->len; i++) {
        const Reach *old = old_levels->pdata[i];
        for (guint j = 0; j < old->goals->len; j++) {
            const Goal *other = reach_goal(old, j);
            Vec way = vec_subtract(box_centre(other->box), box_centre(goal->box));
            bool is_alike = partner ? place_equal(&partner->place, &other->place)
                                    : old->level == reach->level && other->name == goal->name;
            if (is_alike && other->kind == goal->kind && vec_dot(way, way) < least) {
                nearest = other;
                least = vec_dot(way, way);
            }
        }
    }
    return nearest;
}

/* `check` has already reported it if the project has a <reach>. */
static void add_goal(Regressions *regressions, const Reach *reach, const Goal *goal)
{
    Place place = goal->place;
    place.file = name_in(&regressions->new, place.file);
    for (guint i = 0; i < regressions->list->len; i++) {
        const Regression *other = &g_array_index(regressions->list, Regression, i);
        if (other->kind == REGRESSION_GOAL && other->label && place_equal(&other->place, &place))
            return;
    }
    Regression found = {REGRESSION_GOAL, SEVERITY_WARNING, place, reach_describe_goal(reach, goal)};
    g_array_append_val(regressions->list, found);
}

void regressions_add_goals(Regressions *regressions, const Version *before, const Version *after)
{
    if (!version_is_level(before) || !version_is_level(after) || !journey_takes(after->path))
        return;
    g_autoptr(GPtrArray) new_levels = search(&regressions->new, after->path);
    guint lost = 0;
    for (guint i = 0; i < new_levels->len; i++)
        lost += reach_count_lost(new_levels->pdata[i]);
    if (lost == 0)
        return;
    g_autoptr(GPtrArray) old_levels = search(&regressions->old, before->path);
    g_autoptr(GHashTable) pairing = pairing_create(before->tree, after->tree, NULL);
    g_autoptr(GHashTable) items = g_hash_table_new(place_hash, place_equal);
    index_placed(after->tree, items);
    for (guint i = 0; i < new_levels->len; i++) {
        const Reach *reach = new_levels->pdata[i];
        for (guint j = 0; j < reach->goals->len; j++) {
            const Goal *goal = reach_goal(reach, j);
            const Item *item = g_hash_table_lookup(items, &goal->place);
            const Item *partner = item ? partner_of(pairing, item) : NULL;
            if (goal->route || (item && !partner))
                continue;
            const Goal *old = find_old_goal(old_levels, reach, goal, partner);
            if (old && old->route)
                add_goal(regressions, reach, goal);
        }
    }
}

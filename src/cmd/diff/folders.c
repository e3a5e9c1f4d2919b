#include "cmd/diff/folders.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "cmd/diff/checkout.h"
#include "cmd/diff/picture.h"
#include "cmd/diff/report.h"
#include "diff/changes.h"
#include "diff/renames.h"
#include "load/protect.h"

typedef struct {
    const char *old_name, *new_name;
} Pair;

typedef struct {
    const Options *options;
    Checkout old, new;
    GArray *to_draw; /* of Pair */
    bool differs, has_trouble;
} Review;

static void sketch_if_only_in(const Checkout *checkout, const Checkout *other, const char *name,
                              GPtrArray *sketches)
{
    if (checkout_has(other, name))
        return;
    g_auto(Version) version = checkout_read(checkout, name);
    if (version.meaning)
        g_ptr_array_add(sketches, sketch_create(name, version.meaning));
}

/* In the order of the new names. A file that came or went is paired with its own name. */
static GArray *pair_files(const Review *review, GHashTable *all)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(all), (GCompareFunc)strcmp);
    g_autoptr(GPtrArray) gone = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    g_autoptr(GPtrArray) come = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    for (const GList *name = names; name; name = name->next) {
        sketch_if_only_in(&review->old, &review->new, name->data, gone);
        sketch_if_only_in(&review->new, &review->old, name->data, come);
    }
    renames_find(gone, come);

    g_autoptr(GHashTable) old_names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < gone->len; i++) {
        const Sketch *sketch = gone->pdata[i];
        if (sketch->partner) {
            g_hash_table_insert(old_names, (void *)sketch->partner->path, (void *)sketch->path);
            g_hash_table_remove(all, sketch->path);
        }
    }
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (const GList *name = names; name; name = name->next) {
        const char *old_name = g_hash_table_lookup(old_names, name->data);
        Pair pair = {old_name ? old_name : name->data, name->data};
        if (g_hash_table_contains(all, name->data))
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

static GBytes *bytes_of(const Version *version)
{
    return version->content && asset_cache_allows(version->assets, version->path)
               ? file_read(version->content, READ_AS_IS, NULL)
               : NULL;
}

/* A broken file that nobody touched is for `check` to tell of. */
static bool are_broken_alike(const Version *before, const Version *after)
{
    if (!version_is_broken(before) || !version_is_broken(after))
        return false;
    g_autoptr(GBytes) old = bytes_of(before);
    g_autoptr(GBytes) new = bytes_of(after);
    return old && new &&g_bytes_equal(old, new);
}

static void compare_pair(Review *review, Pair pair)
{
    g_auto(Version) before = checkout_read(&review->old, pair.old_name);
    g_auto(Version) after = checkout_read(&review->new, pair.new_name);
    if (version_is_broken(&before) || version_is_broken(&after)) {
        if (!are_broken_alike(&before, &after)) {
            report_file(NULL, &before, &after, review->options->is_json);
            review->has_trouble = true;
        }
        return;
    }
    review->has_trouble |= !versions_are_comparable(&before, &after);
    g_autoptr(GArray) changes = diff_items(before.meaning, after.meaning);
    if (changes->len == 0 && pair.old_name == pair.new_name)
        return;
    report_file(changes, &before, &after, review->options->is_json);
    review->differs = true;
    if (changes->len > 0 && picture_is_possible(&before, &after))
        g_array_append_val(review->to_draw, pair);
}

static bool draw_pair(const Review *review, Pair pair, const char *path, GError **error)
{
    g_auto(Version) before = checkout_read(&review->old, pair.old_name);
    g_auto(Version) after = checkout_read(&review->new, pair.new_name);
    g_autoptr(GArray) changes = diff_items(before.meaning, after.meaning);
    return picture_write(changes, &before, &after, path, error);
}

/* Only once every level has been read is it known which files must not be written over. */
static void draw_all(Review *review, GHashTable *asked)
{
    g_autoptr(Guard) guard = guard_create();
    g_autoptr(GHashTable) missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) paths = g_hash_table_get_keys(asked);
    for (const GList *path = paths; path; path = path->next) {
        if (g_file_test(path->data, G_FILE_TEST_EXISTS))
            guard_add(guard, path->data);
        else
            g_hash_table_add(missing, path_real(path->data));
    }
    for (guint i = 0; i < review->to_draw->len; i++) {
        Pair pair = g_array_index(review->to_draw, Pair, i);
        g_autofree char *name = g_strconcat(pair.new_name, ".png", NULL);
        g_autofree char *path = g_build_filename(review->options->picture, name, NULL);
        g_autofree char *real = path_real(path);
        g_autoptr(GError) error = NULL;
        if (g_hash_table_contains(missing, real))
            fail(&error, "will not write %s, which a level names", path);
        if (error || !guard_allows(guard, path, &error) || !draw_pair(review, pair, path, &error)) {
            command_fail("%s", error->message);
            review->has_trouble = true;
        }
    }
}

static void list_files(Review *review, const Checkout *checkout, GHashTable *names)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Faults) doubts = faults_create();
    bool is_whole = checkout_list(checkout, names, doubts, &error);
    if (checkout == &review->new)
        print_faults(stderr, doubts);
    if (!is_whole) {
        command_fail("%s", error->message);
        review->has_trouble = true;
    }
}

ExitStatus compare_folders(const char *old_folder, const char *new_folder, const Options *options)
{
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) to_draw = g_array_new(FALSE, FALSE, sizeof(Pair));
    Review review = {options, checkout_at(old_folder, options->root, asked),
                     checkout_at(new_folder, options->root, asked), to_draw};
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    list_files(&review, &review.old, names);
    list_files(&review, &review.new, names);
    if (g_hash_table_size(names) == 0) {
        command_fail("there are no levels in %s or in %s", old_folder, new_folder);
        return EXIT_TROUBLE;
    }
    g_autoptr(GArray) pairs = pair_files(&review, names);
    for (guint i = 0; i < pairs->len; i++)
        compare_pair(&review, g_array_index(pairs, Pair, i));
    if (command_flush() != EXIT_FINE)
        return EXIT_TROUBLE;
    if (options->picture)
        draw_all(&review, asked);
    if (review.has_trouble)
        return EXIT_TROUBLE;
    return review.differs ? EXIT_DIFFERENT : EXIT_FINE;
}

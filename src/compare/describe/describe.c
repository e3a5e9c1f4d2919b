#include "compare/describe/describe.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "compare/describe/describer.h"
#include "load/formats.h"
#include "load/locate.h"

const char *describe_number(Item *item, const char *text)
{
    const double exact = 1e15;
    size_t length = strspn(text, "0123456789");
    if (!text[length] && length < 15 && (text[0] != '0' || length == 1)) /* as most are */
        return item_string(item, text);
    double number = 0;
    if (!text_to_number(text, &number) || fabs(number) > exact)
        return item_string(item, text);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return item_string(item, g_ascii_formatd(digits, sizeof digits, "%.15g", number + 0.0));
}

void describe_real(Fact *fact, const Element *element)
{
    fact->is_real = true;
    fact->is_rounded = !element->is_from_json;
}

const char *describe_numbers(Item *item, const char *text)
{
    if (text[strspn(text, "0123456789+-.eE, \t\r\n")] != '\0')
        return item_string(item, text);
    g_autoptr(GString) tight = g_string_new(NULL);
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(tight, *text);
    return item_string(item, tight->str);
}

char *describe_target(const Attribute *path)
{
    g_autofree char *slashed = locate_plain_path(path->value);
    return path_beside(path->place.file, slashed);
}

static bool is_relative(const Attribute *path)
{
    g_autofree char *plain = locate_plain_path(path->value);
    return !path_is_absolute(plain) && !locate_is_built_in(plain) && !locate_is_of_extension(plain);
}

Fact *describe_path(Describer *describer, Item *item, const char *name, const Attribute *path)
{
    if (!*path->value)
        return item_add_fact(item, name, "");
    g_autofree char *target = describe_target(path);
    g_autofree char *relative = path_from_folder(describer->folder, target);
    Fact *fact = item_add_fact(item, name, is_relative(path) ? relative : path->value);
    fact->file = shared_files_identify(describer->shared, target);
    return fact;
}

static void *decode_checksum(GBytes *content, G_GNUC_UNUSED const char *path,
                             G_GNUC_UNUSED uint32_t variant, G_GNUC_UNUSED GError **error)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, content);
}

static void *fetch_checksum(AssetCache *assets, const char *path,
                            G_GNUC_UNUSED ImageOptions options, GError **error)
{
    static const AssetKind kind = {decode_checksum, g_free};
    return asset_cache_get(assets, &kind, path, 0, error);
}

void describe_touch(Describer *describer, const char *path)
{
    fetch_checksum(describer->loader->assets, path, IMAGE_PLAIN, NULL);
}

void describe_content(Describer *describer, Item *item, const char *name, const Attribute *path)
{
    Fact *fact = describe_path(describer, item, name, path);
    if (!fact->file)
        return;
    g_autofree char *target = describe_target(path);
    bool is_image = strcmp(name, "image") == 0;
    g_autofree char *key = g_strconcat(is_image ? "image " : "file ", target, NULL);
    const char *known = is_relative(path) ? shared_files_checksum(describer->shared, key) : NULL;
    if (known) {
        fact->checksum = *known ? known : NULL;
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *found_at = NULL;
    FileRequest request = {fetch_checksum, .tries_endings = is_image};
    const char *checksum = locate_file(describer->loader, path, &request, &found_at, &error);
    fact->checksum = item_string(item, checksum);
    if (is_relative(path) && (checksum || error_is(error, ERROR_MISSING)))
        shared_files_note_checksum(describer->shared, key, checksum ? checksum : "");
    if (describer->refused && error_is(error, ERROR_OUTSIDE_ROOT))
        g_ptr_array_add(describer->refused, g_steal_pointer(&found_at));
    if (error && !error_is(error, ERROR_MISSING) && !error_is(error, ERROR_OUTSIDE_ROOT)) {
        /* An unreadable file has its whole path for a checksum, so that it equals only itself. */
        g_autofree char *real = path_real(target);
        fact->checksum = fact->file = item_string(item, real);
    }
}

void describe_axis(Item *item, const char *name, Axis axis, int unit)
{
    Fact *fact = item_find_fact(item, name);
    if (fact) {
        fact->axis = axis;
        fact->unit = unit;
    }
}

const Element *describe_follow(Describer *describer, Item *item, const Attribute *reference,
                               const char *root_names)
{
    reference = references_resolve(describer->references, reference);
    Loader *loader = describer->loader;
    g_autoptr(Faults) found = faults_create();
    Faults *own = loader->faults;
    loader->faults = found;
    const Element *root = loader_document(loader, reference, root_names);
    loader->faults = own;
    bool is_lost = !root || faults_first_error(found);
    g_autofree char *target = describe_target(reference);
    g_autofree char *relative = path_from_folder(describer->folder, target);
    references_note(describer->references, reference, root_names, relative, is_lost);
    if (!is_lost)
        return root;
    faults_add_all(describer->lost, found);
    describe_content(describer, item, reference->name, reference);
    return NULL;
}

typedef struct {
    const char *name, *kind;
    void (*describe)(Describer *describer, Item *item, const Element *root);
} RootKind;

static const RootKind ROOTS[] = {
    {"scene", "scene", describe_scene},
    {"part", "part", describe_scene},
    {"map", "map", describe_tiled},
    {"tileset", "tileset", describe_tiled},
    {"template", "template", describe_tiled},
    {"world", "world", describe_world},
    {"project", "tiled-project", describe_tiled_project},
    {"ldtk", "project", describe_ldtk},
    {"ldtkl", "level", describe_ldtk},
};

static const RootKind *find_root(const Element *root)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ROOTS); i++)
        if (element_is(root, ROOTS[i].name))
            return &ROOTS[i];
    return NULL;
}

static void describe_root(Describer *describer, Item *item, const Element *root)
{
    g_hash_table_add(describer->visited, (void *)root);
    const RootKind *known = find_root(root);
    if (known)
        known->describe(describer, item, root);
    else
        faults_error(describer->loader->faults, FAULT_WRONG_FILE, root->place,
                     "this is not a level, a tileset or a template, so it cannot be compared");
}

void describe_included(Describer *describer, Item *item, const Attribute *reference,
                       const char *root_names)
{
    const Element *root = describe_follow(describer, item, reference, root_names);
    if (!root)
        return;
    if (g_hash_table_contains(describer->visited, root) ||
        describer->depth >= LIMIT_INCLUDE_DEPTH) {
        describe_content(describer, item, reference->name, reference);
        return;
    }
    item->source = root->place.file;
    describer->depth++;
    describe_root(describer, item, root);
    describer->depth--;
}

static Item *describe_outermost(Describer *describer, const Element *root)
{
    const RootKind *known = find_root(root);
    bool is_level = element_is(root, "scene") || format_is_editor_level(root);
    Item *item = item_create(NULL, known ? known->kind : root->name, NULL,
                             ITEM_SCOPE | ITEM_BULKY | (is_level ? ITEM_LEVEL : 0U), root->place);
    describe_root(describer, item, root);
    return item;
}

Item *describe_file(AssetCache *assets, const char *path, References *references,
                    SharedFiles *shared, Faults *faults)
{
    g_autoptr(Load) load = load_create();
    g_autoptr(Scene) scratch = scene_create((Place){g_intern_string(path), 1, 1});
    Loader loader = {.assets = assets, .load = load, .faults = load->faults, .scene = scratch};
    g_autofree char *beside = g_path_get_dirname(path);
    g_autofree char *folder = g_canonicalize_filename(beside, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tile_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) blank_tilesets =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tileset_unref);
    Describer describer = {&loader,    faults, folder,     visited,
                           references, shared, tile_names, blank_tilesets};

    const Element *root = loader_open_level(&loader, path);
    g_autoptr(Item) item = root ? describe_outermost(&describer, root) : NULL;
    if (!root || faults_first_error(load->faults)) {
        faults_add_all(faults, load->faults);
        return NULL;
    }
    item_finish(item);
    return g_steal_pointer(&item);
}

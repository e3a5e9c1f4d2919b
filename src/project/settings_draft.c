#include "project/settings_draft.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "project/survey.h"

/* In the order in which they are written, each with what to say when there is none. */
static const struct {
    const char *kind, *comment, *example;
} KINDS[] = {
    {"start", "The object at which the walker starts.", "<start of=\"player\"/>"},
    {"walls", "What blocks: layers, classes, properties, or tiles such as terrain:10-20.",
     "<walls of=\"Walls but not door\"/>"},
    {"floor", "What can be walked on. All else blocks."},
    {"one-way", "Platforms that can be jumped through."},
    {"ladders", "What can be climbed."},
    {"hazards", "What sends the walker back to the start.", "<hazards of=\"spikes\"/>"},
    {"pits", "Falling out of a level does too."},
    {"pickups", "What the walker collects.", "<pickups of=\"coin\"/>"},
    {"hide", "What is not drawn.", "<hide of=\"Collision\"/>"},
    {"door", "How a door names a level, and the place where it arrives.",
     "<door property=\"target\" at=\"{self.entrance}\"/>"},
};

/* The levels that are seen in one way. */
typedef struct {
    GPtrArray *paths, *guesses;
} Group;

static void group_release(Group *group)
{
    g_ptr_array_unref(group->paths);
    g_ptr_array_unref(group->guesses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Group, group_release)

/* Returns whether there was any. Guesses that differ only in their name share an element. */
static bool write_kind(GString *xml, const GPtrArray *guesses, const char *kind, const char *indent)
{
    g_autoptr(GPtrArray) merged = guesses_create();
    for (guint i = 0; i < guesses->len; i++) {
        const Guess *guess = guesses->pdata[i];
        if (strcmp(guess->kind, kind) != 0)
            continue;
        Name name = guess->included->len > 0 ? guess->included->pdata[0] : NULL;
        Guess *last = merged->len > 0 ? merged->pdata[merged->len - 1] : NULL;
        if (last && name && last->included->len > 0 &&
            last->excluded->len + guess->excluded->len == 0 &&
            strcmp(last->attributes, guess->attributes) == 0)
            guess_list_name(last->included, name);
        else
            g_ptr_array_extend(
                guesses_add(merged, guess->kind, guess->attributes, name, NULL)->excluded,
                guess->excluded, NULL, NULL);
    }
    for (guint i = 0; i < merged->len; i++) {
        g_string_append(xml, indent);
        guess_write(merged->pdata[i], xml);
        g_string_append_c(xml, '\n');
    }
    return merged->len > 0;
}

static void write_main_group(GString *xml, const GPtrArray *guesses, WalkMode mode)
{
    g_string_append_printf(xml,
                           "  <!-- top-down or platform. It also takes view, size, speed, jump and "
                           "gravity. -->\n  <walk mode=\"%s\"/>\n",
                           WALK_MODES[mode]);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        g_autoptr(GString) elements = g_string_new(NULL);
        if (write_kind(elements, guesses, KINDS[i].kind, "  "))
            g_string_append_printf(xml, "\n  <!-- %s -->\n%s", KINDS[i].comment, elements->str);
        else if (KINDS[i].example)
            g_string_append_printf(xml, "\n  <!-- %s For example:\n  %s -->\n", KINDS[i].comment,
                                   KINDS[i].example);
    }
}

/* Whether a path is that of a folder which holds one of the levels. */
static bool holds_any(const char *folder, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++)
        if (g_str_has_prefix(paths->pdata[i], folder) &&
            ((const char *)paths->pdata[i])[strlen(folder)] == '/')
            return true;
    return false;
}

/* A subfolder that has only such levels gets one block. */
static void write_other_group(GString *xml, const Group *group, const Group *main_group,
                              WalkMode mode)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    for (guint i = 0; i < group->paths->len; i++) {
        g_autofree char *folder = g_path_get_dirname(group->paths->pdata[i]);
        guess_list_name(places, g_str_equal(folder, ".") || holds_any(folder, main_group->paths)
                                    ? group->paths->pdata[i]
                                    : g_intern_string(folder));
    }
    for (guint i = 0; i < places->len; i++) {
        g_string_append(xml, i == 0
                                 ? "\n  <!-- These seem to be seen in the other way. -->\n  <levels"
                                 : "  <levels");
        guess_append_attribute(xml, "path", places->pdata[i]);
        g_string_append_printf(xml, ">\n    <walk mode=\"%s\"/>\n", WALK_MODES[mode]);
        for (size_t j = 0; j < G_N_ELEMENTS(KINDS); j++)
            if (!write_kind(xml, group->guesses, KINDS[j].kind, "    ") &&
                g_str_equal(KINDS[j].kind, "walls"))
                g_string_append(xml, "    <walls/>\n");
        g_string_append(xml, "  </levels>\n");
    }
}

char *settings_draft(const char *folder, GError **error)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Surveys) surveys = surveys_create();
    Survey *survey = surveys_get_exactly(surveys, folder, assets);
    g_auto(Group) top_down = {g_ptr_array_new(), guesses_create()};
    g_auto(Group) platform = {g_ptr_array_new(), guesses_create()};
    g_autoptr(GPtrArray) doors = guesses_create();
    g_autoptr(Faults) unused = faults_create();
    const GPtrArray *levels = catalogue_levels(survey_catalogue(survey));
    for (guint i = 0; i < levels->len; i++) {
        g_autoptr(Load) load = survey_load(survey, levels->pdata[i]);
        if (!load->scene)
            continue;
        Verdict verdict = survey_verdict(survey, load->scene);
        Group *group = verdict.mode == WALK_PLATFORM ? &platform : &top_down;
        g_autofree char *path = path_from_folder(folder, levels->pdata[i]);
        g_autofree char *valid = g_utf8_make_valid(path, -1);
        g_ptr_array_add(group->paths, (void *)g_intern_string(valid));
        guess_roles(load->scene->level, &verdict, NULL, group->guesses, unused);
        survey_doors(survey, load->scene, doors);
    }
    if (top_down.paths->len + platform.paths->len == 0) {
        fail(error, "%s has no Tiled or LDtk level that can be read", folder);
        return NULL;
    }

    bool is_platform = platform.paths->len > top_down.paths->len;
    Group *most = is_platform ? &platform : &top_down;
    g_ptr_array_extend_and_steal(most->guesses, g_steal_pointer(&doors));
    GString *xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<!-- What Diorama guessed about the levels in this folder. Correct what is "
                     "wrong; what you\n"
                     "     delete is guessed again. \"man diorama-project\" explains it all. -->\n"
                     "<project version=\"1\">\n");
    write_main_group(xml, most->guesses, is_platform ? WALK_PLATFORM : WALK_TOP_DOWN);
    write_other_group(xml, is_platform ? &top_down : &platform, most,
                      is_platform ? WALK_TOP_DOWN : WALK_PLATFORM);
    return g_string_free(g_string_append(xml, "</project>\n"), FALSE);
}

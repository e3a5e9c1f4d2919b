#include "project/settings_draft.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "project/survey.h"

/* In the order in which they are written, each with what to say when there is none. */
static const struct {
    const char *kind, *comment, *example;
    bool needs_gravity;
} KINDS[] = {
    {"start", "The object at which the walker starts.", "<start of=\"player\"/>"},
    {"walls", "What blocks: layers, classes, properties, or tiles such as terrain:10-20.",
     "<walls of=\"Walls but not door\"/>"},
    {"floor", "What can be walked on. All else blocks."},
    {"one-way", "Platforms that can be jumped through.", .needs_gravity = true},
    {"ladders", "What can be climbed.", .needs_gravity = true},
    {"hazards", "What sends the walker back to the start.", "<hazards of=\"spikes\"/>"},
    {"pits", "Falling out of a level does too.", .needs_gravity = true},
    {"pickups", "What the walker collects.", "<pickups of=\"coin\"/>"},
    {"hide", "What is not drawn.", "<hide of=\"Collision\"/>"},
    {"door", "How a door names a level, and the place where it arrives.",
     "<door property=\"target\" at=\"{self.entrance}\"/>"},
};

typedef struct {
    const char *path; /* from the folder; interned */
    LevelGuesses own;
} Member;

/* The levels that are seen in one way, and the guesses that are written for all of them. */
typedef struct {
    WalkMode mode;
    GArray *members;
    GPtrArray *guesses;
} Group;

static void member_release(void *member)
{
    level_guesses_release(&((Member *)member)->own);
}

static Group group_create(WalkMode mode)
{
    Group group = {mode, g_array_new(FALSE, FALSE, sizeof(Member)), guesses_create()};
    g_array_set_clear_func(group.members, member_release);
    return group;
}

static void group_release(Group *group)
{
    g_array_unref(group->members);
    g_ptr_array_unref(group->guesses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Group, group_release)

/* Whether as many levels have the guess as it would be wrong for. */
static bool suits_most(const Group *group, const Guess *guess)
{
    int votes = 0;
    for (guint i = 0; i < group->members->len; i++) {
        const LevelGuesses *own = &g_array_index(group->members, Member, i).own;
        votes += level_guesses_include(own, guess) - level_guesses_contradict(own, guess);
    }
    return votes >= 0;
}

static void choose_guesses(const Group *group)
{
    for (guint i = 0; i < group->members->len; i++) {
        const GPtrArray *own = g_array_index(group->members, Member, i).own.guesses;
        for (guint j = 0; j < own->len; j++) {
            const Guess *guess = own->pdata[j];
            Guess *shared = guesses_add(group->guesses, guess->kind, guess->attributes,
                                        guess_first_name(guess), NULL);
            for (guint k = 0; k < guess->excluded->len; k++)
                guess_list_name(shared->excluded, guess->excluded->pdata[k]);
        }
    }
    for (guint i = group->guesses->len; i-- > 0;)
        if (!suits_most(group, group->guesses->pdata[i]))
            g_ptr_array_remove_index(group->guesses, i);
}

static bool has_kind(const GPtrArray *guesses, const char *kind)
{
    for (guint i = 0; i < guesses->len; i++)
        if (g_str_equal(((const Guess *)guesses->pdata[i])->kind, kind))
            return true;
    return false;
}

/* Returns whether there was any. Guesses that differ only in their name share an element. */
static bool write_kind(GString *xml, const GPtrArray *guesses, const char *kind, const char *indent)
{
    g_autoptr(GPtrArray) merged = guesses_create();
    for (guint i = 0; i < guesses->len; i++) {
        const Guess *guess = guesses->pdata[i];
        if (strcmp(guess->kind, kind) != 0)
            continue;
        Name name = guess_first_name(guess);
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

static bool folder_has_member(const char *folder, const Group *group)
{
    for (guint i = 0; i < group->members->len; i++)
        if (path_below(folder, g_array_index(group->members, Member, i).path))
            return true;
    return false;
}

/* `*comment` is written before the first block, and then set to NULL. */
static void write_block(GString *xml, const char *path, const char *elements, const char **comment)
{
    if (*comment)
        g_string_append_printf(xml, "\n  <!-- %s -->\n", *comment);
    *comment = NULL;
    g_string_append(xml, "  <levels");
    guess_append_attribute(xml, "path", path);
    g_string_append_printf(xml, ">\n%s  </levels>\n", elements);
}

/* A subfolder that has only such levels gets one block. */
static void write_other_group(GString *xml, const Group *group, const Group *main_group)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    for (guint i = 0; i < group->members->len; i++) {
        const char *path = g_array_index(group->members, Member, i).path;
        g_autofree char *folder = g_path_get_dirname(path);
        bool is_mixed = g_str_equal(folder, ".") || folder_has_member(folder, main_group);
        guess_list_name(places, is_mixed ? path : g_intern_string(folder));
    }
    g_autoptr(GString) elements = g_string_new(NULL);
    g_string_printf(elements, "    <walk mode=\"%s\"/>\n", WALK_MODES[group->mode]);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        write_kind(elements, group->guesses, KINDS[i].kind, "    ");
    const char *comment = "These seem to be seen in the other way.";
    for (guint i = 0; i < places->len; i++)
        write_block(xml, places->pdata[i], elements->str, &comment);
}

/* Whether the elements of one kind that are written for many levels do for this one just what its
 * own guesses do. */
static bool kind_suits(const GPtrArray *written, const char *kind, const LevelGuesses *own)
{
    for (guint i = 0; i < written->len; i++) {
        const Guess *guess = written->pdata[i];
        if (g_str_equal(guess->kind, kind) && level_guesses_contradict(own, guess))
            return false;
    }
    for (guint i = 0; i < own->guesses->len; i++) {
        const Guess *guess = own->guesses->pdata[i];
        if (g_str_equal(guess->kind, kind) &&
            !guesses_find(written, kind, guess->attributes, guess_first_name(guess)))
            return false;
    }
    return true;
}

/* Whether the group's elements keep that kind from being guessed. */
static bool states_kind(const Group *group, const char *kind)
{
    for (guint i = 0; i < group->guesses->len; i++)
        if (guess_is_overruled(kind, ((const Guess *)group->guesses->pdata[i])->kind))
            return true;
    return false;
}

/* A level gets a block of its own for the kinds in which it differs from its group. */
static void write_exceptions(GString *xml, const Group *group, const Group *main_group)
{
    const char *comment = "These seem to differ from the rest.";
    for (guint i = 0; i < group->members->len; i++) {
        const Member *member = &g_array_index(group->members, Member, i);
        g_autoptr(GString) elements = g_string_new(NULL);
        for (size_t j = 0; j < G_N_ELEMENTS(KINDS); j++) {
            const char *kind = KINDS[j].kind;
            const Group *source = has_kind(group->guesses, kind) ? group : main_group;
            bool is_stated = states_kind(group, kind) || states_kind(main_group, kind);
            bool matters = !KINDS[j].needs_gravity || group->mode == WALK_PLATFORM;
            if (!is_stated || !matters || kind_suits(source->guesses, kind, &member->own))
                continue;
            if (!write_kind(elements, member->own.guesses, kind, "    "))
                g_string_append_printf(elements, "    <%s%s/>\n", kind,
                                       g_str_equal(kind, "pits") ? " bottom=\"false\"" : "");
        }
        if (elements->len > 0)
            write_block(xml, member->path, elements->str, &comment);
    }
}

/* The level's path from the folder, with * for the bytes that XML cannot hold. Interned. */
static const char *pattern_for(const char *folder, const char *level)
{
    g_autofree char *path = path_from_folder(folder, level);
    bool can_write = guess_can_write(path);
    for (char *at = path; !can_write && *at; at++)
        if (!g_ascii_isprint(*at))
            *at = '*';
    return g_intern_string(path);
}

char *settings_draft(const char *folder, GError **error)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Surveys) surveys = surveys_create();
    Survey *survey = surveys_get_exactly(surveys, folder, assets);
    g_auto(Group) top_down = group_create(WALK_TOP_DOWN);
    g_auto(Group) platform = group_create(WALK_PLATFORM);
    g_autoptr(GPtrArray) doors = guesses_create();
    const GPtrArray *levels = catalogue_levels(survey_catalogue(survey));
    for (guint i = 0; i < levels->len; i++) {
        /* Not by the survey, which reads no pixels and so cannot tell which tiles are blank. */
        asset_cache_drop_unused(assets);
        g_autoptr(Load) load = load_level(assets, &(LoadOptions){levels->pdata[i]});
        if (!load->scene || !load->scene->level)
            continue;
        Verdict verdict = survey_verdict(survey, load->scene);
        Member member = {pattern_for(folder, levels->pdata[i]),
                         level_guesses_create(load->scene->level, &verdict)};
        g_array_append_val(verdict.mode == WALK_PLATFORM ? platform.members : top_down.members,
                           member);
        survey_doors(survey, load->scene, doors);
    }
    if (top_down.members->len + platform.members->len == 0) {
        fail(error, "%s has no Tiled or LDtk level that can be read", folder);
        return NULL;
    }

    bool is_platform = platform.members->len > top_down.members->len;
    Group *most = is_platform ? &platform : &top_down;
    Group *others = is_platform ? &top_down : &platform;
    choose_guesses(most);
    choose_guesses(others);
    g_ptr_array_extend_and_steal(most->guesses, g_steal_pointer(&doors));
    GString *xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<!-- What Diorama guessed about the levels in this folder. Correct what is "
                     "wrong; what you\n"
                     "     delete is guessed again. \"man diorama-project\" explains it all. -->\n"
                     "<project version=\"1\">\n");
    write_main_group(xml, most->guesses, most->mode);
    write_other_group(xml, others, most);
    write_exceptions(xml, most, most);
    write_exceptions(xml, others, most);
    return g_string_free(g_string_append(xml, "</project>\n"), FALSE);
}

#include "compare/merge/merge.h"
#include "base/error.h"
#include "base/file.h"
#include "base/output.h"
#include "base/text.h"
#include "cmd/command.h"
#include "compare/git_stages.h"
#include "export/merge_picture.h"

/* As git's merge drivers have them. */
#define EXIT_CONFLICTS EXIT_FAULT
#define EXIT_TROUBLE EXIT_USAGE

typedef struct {
    const char *output, *path, *prefer, *picture, *root;
} Options;

/* `files` is NULL to ask git for the versions. */
static bool read_files(MergeRequest *request, char **files)
{
    g_autoptr(GError) error = NULL;
    const char *name = request->path;
    if (!files)
        git_read_stages(name, request->contents, &error);
    for (int side = 0; side < SIDES && files && !error; side++) {
        name = files[side];
        request->contents[side] = side == SIDE_BASE && g_str_equal(name, "/dev/null")
                                      ? g_bytes_new(NULL, 0)
                                      : file_read(name, READ_UNLESS_CHANGING, &error);
    }
    if (error)
        command_fail("cannot read %s: %s", name, error->message);
    return !error;
}

static bool write_result(GBytes *content, const char *path, bool replaces_ours)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Output) output = output_open(
        path ? path : "/dev/stdout", replaces_ours ? OUTPUT_OVER_INPUT : OUTPUT_LEVEL, &error);
    if (output) {
        output_write(output, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
        if (output_commit(output, &error))
            return true;
    }
    command_fail("%s", error->message);
    return false;
}

static void say_outcome(const Merged *merged, const char *path, bool is_written)
{
    g_autofree char *words = merged_in_words(merged, path);
    fputs(words, stderr);
    if (is_written && merged->has_markers)
        console_say("mend the marked places in the editor, then delete the layer that marks them");
    else if (is_written && merged_has_open_conflicts(merged))
        console_say("the result has every other edit; mend these conflicts in the editor");
}

/* Whether merging the request's versions, with any choice of --prefer or none, gives `content`.
 * `merged` is the request's own result, which is not worked out again. */
static bool is_a_merge_result(GBytes *content, const MergeRequest *request, const Merged *merged)
{
    static const struct {
        bool settles_conflicts;
        Side preferred;
    } choices[] = {{false, SIDE_OURS}, /* as git's driver merges, so the likeliest */
                   {true, SIDE_OURS},
                   {true, SIDE_THEIRS},
                   {true, SIDE_BASE}};
    bool is_result = g_bytes_equal(content, merged->content);
    for (size_t i = 0; !is_result && merged->conflicts->len > 0 && i < G_N_ELEMENTS(choices); i++) {
        MergeRequest other = *request;
        other.settles_conflicts = choices[i].settles_conflicts;
        other.preferred = choices[i].preferred;
        if (other.settles_conflicts == request->settles_conflicts &&
            other.preferred == request->preferred)
            continue;
        g_autoptr(Faults) faults = faults_create();
        g_autoptr(Merged) result = merge_files(&other, faults);
        is_result = result && g_bytes_equal(content, result->content);
    }
    return is_result;
}

/* Git's copies lack whatever was mended by hand since the merge stopped. So the file in the work
 * tree is replaced only if it is missing, or if git's copies can give it again. */
static bool may_replace_in_work_tree(const MergeRequest *request, const Merged *merged)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = file_read(request->path, READ_AS_IS, &error);
    if (content ? g_bytes_equal(content, request->contents[SIDE_OURS]) ||
                      g_bytes_equal(content, request->contents[SIDE_THEIRS]) ||
                      is_a_merge_result(content, request, merged)
                : error_is(error, ERROR_MISSING))
        return true;
    if (content)
        command_fail(
            "will not write over %s, which may have been edited since the merge. To give up "
            "any such edits, first run \"git checkout --ours\" on it",
            request->path);
    else
        command_fail("will not write over %s, which cannot be read: %s", request->path,
                     error->message);
    return false;
}

/* `ours` is the file of our version, or NULL if the versions are git's. */
static ExitStatus merge(const MergeRequest *request, const Options *options, const char *ours)
{
    g_autoptr(Faults) faults = faults_create();
    g_autoptr(Merged) merged = merge_files(request, faults);
    if (!merged) {
        console_say_faults(faults);
        command_fail("cannot merge %s; nothing was written", request->path);
        return EXIT_TROUBLE;
    }
    bool replaces_ours =
        options->output && file_is_same(options->output, ours ? ours : request->path);
    if (replaces_ours && !ours && !may_replace_in_work_tree(request, merged))
        return EXIT_TROUBLE;
    g_autoptr(GError) error = NULL;
    if (options->picture && !merge_picture_write(request, options->picture, &error)) {
        command_fail("%s; nothing was written", error->message);
        return EXIT_TROUBLE;
    }
    bool is_written = options->output || !options->picture;
    if (is_written && !write_result(merged->content, options->output, replaces_ours))
        return EXIT_TROUBLE;
    say_outcome(merged, options->path || !options->output ? request->path : options->output,
                is_written);
    return merged_has_open_conflicts(merged) ? EXIT_CONFLICTS : EXIT_FINE;
}

ExitStatus command_merge(char **arguments)
{
    Options options = {0};
    const GOptionEntry entries[] = {
        TEXT_OPTION("output", 'o', &options.output, "Write the result here, not to stdout", "OUT"),
        TEXT_OPTION("path", 0, &options.path, "Where the level belongs, if the files are copies",
                    "PATH"),
        TEXT_OPTION("prefer", 0, &options.prefer, "Settle every conflict for this version",
                    "ours|theirs|base"),
        TEXT_OPTION("picture", 0, &options.picture, "Draw ours beside theirs at the conflicts",
                    "PNG|HTML"),
        TEXT_OPTION("root", 0, &options.root, "Read no tileset or image outside this folder",
                    "DIR"),
        {0},
    };
    g_auto(Usage) usage = {
        "merge", "BASE OURS THEIRS",
        "  diorama merge base.tmx ours.tmx theirs.tmx -o ours.tmx\n"
        "  diorama merge maps/cave.tmx --picture conflicts.png\n\n"
        "Merges two people's edits of a level, a tileset, a template or a world.\n"
        "Given one file, it merges the versions that git has of it during a conflict.\n"
        "Exits 0 if that is clean, 1 on conflicts, and 2 on trouble.\n"
        "\"diorama init --git\" has git do it for you.",
        entries};
    g_auto(GStrv) files = usage_parse(&usage, arguments);
    int preferred = 0;
    if (!files || !option_choice(&usage, "--prefer", options.prefer,
                                 (const char *const[]){"ours", "theirs", "base", NULL}, &preferred))
        return EXIT_USAGE;
    bool is_from_git = g_strv_length(files) == 1 && !options.path;
    if (g_strv_length(files) != SIDES && !is_from_git)
        return usage_error(
            &usage,
            "merge needs the base, ours and theirs, or one file that git has a conflict in");
    MergeRequest request = {
        .path = options.path ? options.path : files[is_from_git ? 0 : SIDE_OURS],
        .preferred = (Side[]){SIDE_OURS, SIDE_THEIRS, SIDE_BASE}[preferred],
        .settles_conflicts = options.prefer != NULL,
    };
    request.root = root_for_publishing(options.root, request.path);
    for (int side = 0; side < SIDES; side++) {
        /* Git's copies have names that say nothing. */
        g_autofree char *name = g_strdup_printf("%s (%s)", request.path, side_in_words((Side)side));
        request.names[side] = options.path || is_from_git ? g_intern_string(name) : files[side];
    }
    ExitStatus status = read_files(&request, is_from_git ? NULL : files)
                            ? merge(&request, &options, is_from_git ? NULL : files[SIDE_OURS])
                            : EXIT_TROUBLE;
    for (int side = 0; side < SIDES; side++)
        g_bytes_unref(request.contents[side]);
    return status;
}

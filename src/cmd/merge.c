#include "compare/merge/merge.h"
#include "base/file.h"
#include "base/output.h"
#include "base/text.h"
#include "cmd/command.h"

/* As git's merge drivers have them. */
#define EXIT_CONFLICTS EXIT_FAULT
#define EXIT_TROUBLE EXIT_USAGE

typedef struct {
    const char *output, *path, *prefer, *root;
} Options;

static bool read_files(MergeRequest *request, GPtrArray *contents)
{
    for (int side = 0; side < SIDES; side++) {
        const char *name = request->names[side];
        g_autoptr(GError) error = NULL;
        GBytes *content = side == SIDE_BASE && g_str_equal(name, "/dev/null")
                              ? g_bytes_new(NULL, 0)
                              : file_read(name, READ_UNLESS_CHANGING, &error);
        if (!content) {
            command_fail("cannot read %s: %s", name, error->message);
            return false;
        }
        g_ptr_array_add(contents, request->contents[side] = content);
    }
    return true;
}

static bool write_result(GBytes *content, const char *path, const char *ours)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Output) output =
        output_open(path ? path : "/dev/stdout",
                    path && file_is_same(path, ours) ? OUTPUT_OVER_INPUT : OUTPUT_LEVEL, &error);
    if (output) {
        output_write(output, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
        if (output_commit(output, &error))
            return true;
    }
    command_fail("%s", error->message);
    return false;
}

static void say_outcome(const Merged *merged, const char *path)
{
    g_autofree char *words = merged_in_words(merged, path);
    fputs(words, stderr);
    if (merged_has_open_conflicts(merged))
        console_say("%s has every other edit, and ours where the sides disagree%s", path,
                    merged->has_markers ? ". Mend the marked places in the editor, then delete the "
                                          "layer that marks them"
                                        : "");
}

static ExitStatus merge(MergeRequest *request, const Options *options)
{
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    if (!read_files(request, contents))
        return EXIT_TROUBLE;
    g_autoptr(Faults) faults = faults_create();
    g_autoptr(Merged) merged = merge_files(request, faults);
    if (!merged) {
        console_say_faults(faults);
        command_fail("cannot merge %s; nothing was written", request->path);
        return EXIT_TROUBLE;
    }
    if (!write_result(merged->content, options->output, request->names[SIDE_OURS]))
        return EXIT_TROUBLE;
    say_outcome(merged, options->path || !options->output ? request->path : options->output);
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
        TEXT_OPTION("root", 0, &options.root, "Read no tileset or image outside this folder",
                    "DIR"),
        {0},
    };
    g_auto(Usage) usage = {
        "merge", "BASE OURS THEIRS",
        "  diorama merge base.tmx ours.tmx theirs.tmx -o ours.tmx\n\n"
        "Merges two people's edits of a level, a tileset, a template or a world.\n"
        "Exits 0 if that is clean, 1 on conflicts, and 2 on trouble.\n"
        "\"diorama init --git\" has git do it for you.",
        entries};
    g_auto(GStrv) files = usage_parse(&usage, arguments);
    int preferred = 0;
    if (!files || !option_choice(&usage, "--prefer", options.prefer,
                                 (const char *const[]){"ours", "theirs", "base", NULL}, &preferred))
        return EXIT_USAGE;
    if (g_strv_length(files) != SIDES)
        return usage_error(&usage, "merge needs three files: the base, ours and theirs");
    MergeRequest request = {
        .names = {files[SIDE_BASE], files[SIDE_OURS], files[SIDE_THEIRS]},
        .path = options.path ? options.path : files[SIDE_OURS],
        .preferred = (Side[]){SIDE_OURS, SIDE_THEIRS, SIDE_BASE}[preferred],
        .settles_conflicts = options.prefer != NULL,
    };
    request.root = root_for_publishing(options.root, request.path);
    return merge(&request, &options);
}

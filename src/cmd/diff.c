#include "base/path.h"
#include "cmd/command.h"
#include "compare/git.h"
#include "compare/report.h"
#include "export/diff_page.h"
#include "export/diff_picture.h"

/* As diff(1) has them. */
#define EXIT_DIFFERENT EXIT_FAULT
#define EXIT_TROUBLE EXIT_USAGE

typedef struct {
    const char *output, *format, *colour, *root;
    gboolean is_for_git, lists_all, lists_cells;
    ReportStyle style;
} Options;

static bool wants_page(const Options *options)
{
    return options->output && path_has_extension(options->output, ".html");
}

static bool write_for_files(const GArray *changes, const Version *before, const Version *after,
                            const Options *options, const char *path, GError **error)
{
    if (wants_page(options))
        return diff_page_write(changes, before, after,
                               options->is_for_git ? "To see new faults too, compare two checkouts."
                                                   : NULL,
                               path, error);
    return (!options->is_for_git || diff_can_draw(changes, before, after, error)) &&
           diff_picture_write(changes, before, after, path, error);
}

static ExitStatus compare_files(Version *before, Version *after, const Options *options)
{
    versions_read(before, after);
    g_autoptr(GArray) changes =
        changes_between(before, after, &(ChangeOptions){options->lists_all});
    report_print(report_alone(changes, before, after, &options->style));
    if (command_flush() != EXIT_FINE || (!changes && !wants_page(options)))
        return EXIT_TROUBLE;
    g_autoptr(GError) error = NULL;
    if (!versions_are_comparable(before, after, &error) ||
        (options->output &&
         !write_for_files(changes, before, after, options, options->output, &error))) {
        command_fail("%s", error->message);
        return EXIT_TROUBLE;
    }
    if (!changes)
        return EXIT_TROUBLE;
    return changes->len == 0 ? EXIT_FINE : EXIT_DIFFERENT;
}

static bool write_for_folders(const FolderDiff *diff, const Options *options)
{
    if (!wants_page(options))
        return diff_pictures_write(diff, options->output);
    g_autoptr(GError) error = NULL;
    if (!diff_page_write_for_folders(diff, options->output, &error))
        command_fail("%s", error->message);
    return !error;
}

static ExitStatus compare_folders(const char *old, const char *new, const Options *options)
{
    g_auto(FolderDiff) diff = folders_compare(old, new, options->root, &options->style);
    if (command_flush() != EXIT_FINE || (options->output && !write_for_folders(&diff, options)) ||
        diff.has_trouble)
        return EXIT_TROUBLE;
    return diff.differs ? EXIT_DIFFERENT : EXIT_FINE;
}

/* Git stops at the first driver that fails, so trouble with one file is reported but exits 0. */
static ExitStatus compare_for_git(Version *before, Version *after, const Options *options,
                                  bool is_one_of_many)
{
    work_tree_read(before, after);
    g_autoptr(GArray) changes =
        changes_between(before, after, &(ChangeOptions){options->lists_all});
    report_print(report_file(changes, before, after, &options->style));
    if (command_flush() != EXIT_FINE)
        return EXIT_TROUBLE;
    if (!options->output)
        return EXIT_FINE;
    g_autofree char *path = git_picture_path(
        options->output, wants_page(options) ? ".html" : ".png", after->path, is_one_of_many);
    g_autoptr(GError) error = NULL;
    if (!write_for_files(changes, before, after, options, path, &error))
        command_fail("no picture of %s: %s", after->name, error->message);
    else if (!g_str_equal(path, options->output))
        console_say("drew %s", path);
    return EXIT_FINE;
}

static Root root_of(const Version *version, const Options *options)
{
    return options->output ? root_for_publishing(options->root, version->path)
                           : root_given(options->root);
}

static bool is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool choose_style(const Usage *usage, Options *options)
{
    enum { AUTO, ALWAYS, NEVER };
    int format = 0;
    int colour = AUTO;
    if (!option_choice(usage, "--format", options->format,
                       (const char *const[]){"text", "json", NULL}, &format) ||
        !option_choice(usage, "--color", options->colour,
                       (const char *const[]){"auto", "always", "never", NULL}, &colour))
        return false;
    ReportStyle *style = &options->style;
    *style = (ReportStyle){format == 1, options->lists_all, options->lists_cells, colour == ALWAYS};
    if (style->lists_cells && !style->is_json) {
        usage_error(usage, "--cells needs --format json");
        return false;
    }
    if (colour == AUTO && !style->is_json)
        style->has_colour = options->is_for_git ? git_wants_colour() : console_wants_colour();
    return true;
}

ExitStatus command_diff(char **arguments)
{
    Options options = {0};
    const GOptionEntry entries[] = {
        TEXT_OPTION("output", 'o', &options.output,
                    "Draw before and after as a PNG, or as a page if OUT ends in .html", "OUT"),
        TEXT_OPTION("format", 0, &options.format, "The form of the list", "text|json"),
        FLAG_OPTION("all", &options.lists_all,
                    "List each change by itself, and what LDtk derives too"),
        FLAG_OPTION("cells", &options.lists_cells, "In JSON, give each changed cell"),
        TEXT_OPTION("color", 0, &options.colour, "When to colour the list", "auto|always|never"),
        TEXT_OPTION("root", 0, &options.root, "Let levels read nothing outside this folder", "DIR"),
        FLAG_OPTION("git", &options.is_for_git,
                    "Take the arguments of git's diff driver, and exit 0 on differences"),
        {0},
    };
    g_auto(Usage) usage = {
        "diff", "OLD NEW",
        "  diorama diff old.tmx new.tmx -o changes.png\n"
        "  diorama diff ../base . -o review.html\n\n"
        "Lists what differs in meaning between two levels, tilesets or templates,\n"
        "or between all those in two folders.\n"
        "Exits 0 if nothing does, 1 if something does, and 2 on trouble.\n"
        "The guide docs/ci.md shows how to set it up for git.",
        entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    if (!operands || !choose_style(&usage, &options))
        return EXIT_USAGE;
    if (options.is_for_git && g_strv_length(operands) == 1) {
        report_print_unmerged(operands[0], &options.style);
        return EXIT_FINE;
    }
    g_auto(Version) before = {0};
    g_auto(Version) after = {0};
    if (options.is_for_git && !versions_from_git(operands, &before, &after))
        return usage_error(&usage,
                           "--git takes the arguments of git's diff driver, or PATH OLD NEW");
    if (!options.is_for_git && !versions_from_paths(operands, &before, &after))
        return usage_error(&usage, "diff needs two files or two folders, the old and the new");
    before.root = root_of(&before, &options);
    after.root = root_of(&after, &options);
    if (options.is_for_git)
        return compare_for_git(&before, &after, &options, git_has_more_files(operands));
    if (is_folder(before.path) != is_folder(after.path))
        return usage_error(&usage, "a folder can be compared only with another folder");
    return is_folder(before.path) ? compare_folders(before.path, after.path, &options)
                                  : compare_files(&before, &after, &options);
}

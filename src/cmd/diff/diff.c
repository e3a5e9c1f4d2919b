#include "cmd/command.h"
#include "cmd/diff/picture.h"
#include "cmd/diff/report.h"
#include "diff/changes.h"

/* As diff(1) has them. */
#define EXIT_DIFFERENT EXIT_FAULT
#define EXIT_TROUBLE EXIT_USAGE

typedef struct {
    char *picture, *format, *root;
    gboolean is_for_git;
    bool is_json;
} Options;

static void options_release(Options *options)
{
    g_free(options->picture);
    g_free(options->format);
    g_free(options->root);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_release)

static ExitStatus compare(Version *before, Version *after, const Options *options)
{
    g_autoptr(Faults) faults = faults_create();
    bool are_read = version_read(before, options->root, faults);
    are_read &= version_read(after, options->root, faults);
    print_faults(stderr, faults);
    if (!are_read)
        return EXIT_TROUBLE;

    g_autoptr(GArray) changes = diff_items(before->meaning, after->meaning);
    if (options->is_json) {
        report_json(changes, before, after);
    } else if (options->is_for_git) {
        report_heading(before, after);
        report_text(changes);
        if (changes->len == 0)
            puts("no change in meaning");
    } else {
        report_text(changes);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        return EXIT_TROUBLE;

    /* git goes on to its next file only after a success, and a tileset has no picture. */
    g_autoptr(GError) error = NULL;
    bool is_drawn =
        options->picture && (!options->is_for_git || picture_is_possible(before, after));
    if (is_drawn && !picture_write(changes, before, after, options->picture, &error)) {
        command_fail("%s", error->message);
        return EXIT_TROUBLE;
    }
    return changes->len == 0 || options->is_for_git ? EXIT_FINE : EXIT_DIFFERENT;
}

ExitStatus command_diff(char **arguments)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        TEXT_OPTION("output", 'o', &options.picture,
                    "Draw before and after, with the changes outlined", "PNG"),
        TEXT_OPTION("format", 0, &options.format, "The form of the list", "text|json"),
        TEXT_OPTION("root", 0, &options.root, "Let levels read nothing outside this folder", "DIR"),
        FLAG_OPTION("git", &options.is_for_git,
                    "Take the arguments of git's diff driver, and exit 0 on differences"),
        {0},
    };
    const Usage usage = {
        "diff", "OLD NEW",
        "  diorama diff old.tmx new.tmx -o changes.png\n\n"
        "Lists what differs in meaning between two levels, tilesets or templates.\n"
        "Exits 0 if nothing does, 1 if something does, and 2 on trouble.\n"
        "The guide docs/ci.md shows how to set it up for git.",
        entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    int format = 0;
    if (!operands || !option_choice(&usage, "--format", options.format,
                                    (const char *const[]){"text", "json", NULL}, &format))
        return EXIT_USAGE;
    options.is_json = format == 1;
    if (options.is_for_git && g_strv_length(operands) == 1) {
        report_unmerged(operands[0], options.is_json);
        return EXIT_FINE;
    }
    g_auto(Version) before = {0};
    g_auto(Version) after = {0};
    if (options.is_for_git && !versions_from_git(operands, &before, &after))
        return usage_error(&usage,
                           "--git takes the arguments of git's diff driver, or PATH OLD NEW");
    if (!options.is_for_git && !versions_from_paths(operands, &before, &after))
        return usage_error(&usage, "diff needs two files, the old and the new");
    return compare(&before, &after, &options);
}

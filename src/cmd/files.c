#include "base/console.h"
#include "check/file_report.h"
#include "cmd/command.h"
#include "load/find_levels.h"

enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_MAKE };
static const char *const FORMATS[] = {"text", "json", "make", NULL};

typedef struct {
    const char *root, *target;
    gboolean wants_unused;
    int format;
} Request;

static bool print_list(const Request *request, const FileList *list, char **operands,
                       GError **error)
{
    if (request->wants_unused) {
        g_auto(Unused) unused = {0};
        if (!unused_find(&unused, list, operands, error))
            return false;
        (request->format == FORMAT_JSON ? unused_print_json : unused_print_text)(&unused);
        if (unused.images_passed_over > 0)
            console_say("not listed: %u image%s that the game itself may load, since levels read "
                        "few or none like %s",
                        unused.images_passed_over, unused.images_passed_over == 1 ? "" : "s",
                        unused.images_passed_over == 1 ? "it" : "them");
    } else if (request->format == FORMAT_MAKE) {
        return file_list_print_make(list, request->target ? request->target : "%.png", error);
    } else {
        (request->format == FORMAT_JSON ? file_list_print_json : file_list_print_text)(list);
    }
    return true;
}

static ExitStatus list_files(const Request *request, char **operands)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    for (char **operand = operands; *operand; operand++) {
        /* A folder of art has no levels, but may be searched for what the others do not use. */
        guint before = paths->len;
        if (find_levels(*operand,
                        &(LevelSearch){request->wants_unused, paths, doubts,
                                       .root = root_given(request->root)},
                        &error))
            continue;
        if (!request->wants_unused || paths->len > before)
            return command_fail("%s", error->message);
        g_clear_error(&error);
    }
    g_auto(FileList) list = file_list_gather(operands, paths, request->root, request->wants_unused);
    console_say_faults(list.faults);
    if (!print_list(request, &list, operands, &error))
        return command_fail("%s", error->message);
    return command_flush() == EXIT_FINE && faults_count(list.faults) == 0 ? EXIT_FINE : EXIT_FAULT;
}

ExitStatus command_files(char **arguments)
{
    Request request = {0};
    const char *format_name = NULL;
    const GOptionEntry entries[] = {
        FLAG_OPTION("unused", &request.wants_unused,
                    "List the tilesets, images and tiles that nothing uses"),
        TEXT_OPTION("format", 0, &format_name, "The form of the list", "text|json|make"),
        TEXT_OPTION("target", 0, &request.target,
                    "The target of each rule for make, with % for the level", "PATTERN"),
        TEXT_OPTION("root", 0, &request.root, "Let levels read nothing outside this folder", "DIR"),
        {0},
    };
    g_auto(Usage) usage = {"files", "PATH...",
                           "  diorama files maps/ --format make --target 'out/%.png' > maps.d\n"
                           "  diorama files --unused my-game/\n\n"
                           "Lists the files that levels read, or the art that nothing uses.",
                           entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    if (!operands || !option_choice(&usage, "--format", format_name, FORMATS, &request.format))
        return EXIT_USAGE;
    if (!operands[0])
        return usage_error(&usage, "files needs a file or a folder");
    if (request.wants_unused && request.format == FORMAT_MAKE)
        return usage_error(&usage, "--unused has no --format make");
    if (request.target && request.format != FORMAT_MAKE)
        return usage_error(&usage, "--target needs --format make");
    return list_files(&request, operands);
}

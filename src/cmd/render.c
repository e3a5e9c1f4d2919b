#include <string.h>

#include "base/path.h"
#include "cmd/command.h"
#include "host/signals.h"
#include "load/load.h"
#include "load/protect.h"
#include "player/snapshot.h"
#include "sim/sim.h"

static ExitStatus render(const char *path, const char *out, const Colour *background, bool averages)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Load) load = load_level(assets, path);
    print_faults(stderr, load->faults);
    if (faults_first_error(load->faults))
        return EXIT_FAULT;

    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create(load->scene, &controls);
    View view = view_of_whole(load->scene);
    if (background)
        view.background = *background;
    signals_catch();
    g_autoptr(CpuPainter) painter = cpu_painter_create(0);
    SnapshotSettings settings = {painter, averages, signals_ask_to_stop};
    g_autoptr(GError) error = NULL;
    if (!may_overwrite(out, assets, &error) ||
        !snapshot_write(load->scene, &view, out, &settings, &error))
        return command_fail("%s", error->message);
    return EXIT_FINE;
}

ExitStatus command_render(char **arguments)
{
    g_autofree char *output = NULL, *background = NULL;
    gboolean has_no_smoothing = FALSE;
    const GOptionEntry entries[] = {
        TEXT_OPTION("output", 'o', &output, "The picture to write", "PNG"),
        TEXT_OPTION("background", 0, &background, "Instead of the level's own",
                    "COLOUR|transparent"),
        FLAG_OPTION("no-smoothing", &has_no_smoothing, "Do not average shrunken art"),
        {0},
    };
    const Usage usage = {"render", "FILE",
                         "  diorama render level.tmx -o level.png\n\n"
                         "Draws a whole scene or map into a picture.",
                         entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    if (!operands)
        return EXIT_USAGE;
    const char *out = output ? output : g_strv_length(operands) == 2 ? operands[1] : NULL;
    if (!out || g_strv_length(operands) != (output ? 1 : 2) || !path_has_extension(out, ".png"))
        return usage_error(&usage, "render takes one file, and -o with a name that ends in .png");

    Colour colour = COLOUR_CLEAR;
    if (background && strcmp(background, "transparent") != 0 &&
        !colour_parse_css(background, &colour))
        return usage_error(&usage,
                           "--background is \"%s\", but should be transparent, #rgb, "
                           "#rrggbb or #rrggbbaa",
                           background);
    return render(operands[0], out, background ? &colour : NULL, !has_no_smoothing);
}

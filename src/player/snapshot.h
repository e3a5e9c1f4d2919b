/* A view of a scene into a PNG file, painted on the CPU a strip at a time. */
#pragma once

#include "frame/view.h"
#include "paint/cpu_painter.h"

typedef struct {
    CpuPainter *painter;
    bool averages;             /* shrunken art */
    bool (*should_stop)(void); /* asked between strips, unless NULL */
} SnapshotSettings;

bool snapshot_write(const Scene *scene, const View *view, const char *path,
                    const SnapshotSettings *settings, GError **error);

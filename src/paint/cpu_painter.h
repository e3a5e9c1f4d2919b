/* The painter that makes every picture file, and serves a window that has no real GPU. It cuts the
 * frame into bands, which fit a core's cache, and paints them on all cores. The bytes that it gives
 * depend on neither the number of cores nor their instruction set. */
#pragma once

#include "base/quad.h"
#include "base/workers.h"
#include "paint/over.h"

typedef struct CpuPainter CpuPainter;

/* If `threads` is 0, it uses one for each core. */
CpuPainter *cpu_painter_create(int threads);
void cpu_painter_free(CpuPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpuPainter, cpu_painter_free)

/* The canvas has the frame's size. */
void cpu_painter_paint(CpuPainter *painter, const Frame *frame, Canvas canvas);

/* Replaces the default kernel, which is the fastest that the processor can run. */
void cpu_painter_use_kernel(CpuPainter *painter, OverKernel kernel);

/* As in "AVX2". */
const char *cpu_painter_instruction_set(const CpuPainter *painter);

/* For others to use between frames. */
Workers *cpu_painter_workers(const CpuPainter *painter);

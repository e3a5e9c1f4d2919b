/* The faults and the doors of the files of a batch: those that `check` finds, and the links that
 * scenes make. As in `check`, lost goals are searched for only where diorama.xml has a <reach>. Any
 * thread may ask. */
#pragma once

#include "export/batch.h"
#include "scene/link.h"

typedef struct Inspection Inspection;

/* It borrows the tasks. Each file is confined to the root that its picture has. */
Inspection *inspection_run(const RenderSettings *settings, const GArray *tasks);
void inspection_free(Inspection *inspection);

const RenderSettings *inspection_settings(const Inspection *inspection);

/* The faults that drawing the task has met, and then the others. A new array of const Fault. */
GPtrArray *inspection_list_faults(const Inspection *inspection, const Task *task);

/* An array of Link, or NULL. */
const GArray *inspection_links_from(const Inspection *inspection, const Task *task);

/* Pointers to the links that lead to the level with this level_key, or NULL. */
const GPtrArray *inspection_links_to(const Inspection *inspection, const char *key);

/* Applies a project's settings to an editor's level that is opened by itself, guesses those that it
 * lacks, and puts the walker in. */
#pragma once

#include "project/survey.h"

typedef struct {
    Surveys *surveys;
    Walk walk;
    bool is_checking;

    /* Called last, with Loader.settings; may be NULL. */
    void (*then)(Loader *loader, void *context);
    void *context;

    bool seeks_names; /* in every level of the project, and not only in a sample */
} Preparation;

/* For LoadOptions.prepare, whose context is a Preparation. Sets Load.lacking_file if the settings
 * name something that neither this level nor the sample has. */
void prepare_level(Loader *loader, void *context);

/* What is known of the project that a level lies in. It is worked out, when first asked for, from a
 * sample of the project's levels, so that it costs little and is the same from whichever level. A
 * save does not change it: each question also takes the level as it is now. Any thread may ask. */
#pragma once

#include "project/catalogue.h"
#include "project/guess/guess.h"
#include "project/layer_tally.h"
#include "project/name_tally.h"

typedef struct Survey Survey;

/* One for each project that is asked about. */
typedef struct Surveys Surveys;

Surveys *surveys_create(void);
void surveys_free(Surveys *surveys);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Surveys, surveys_free)

/* Says that the user has named this folder, so that the levels below it are one project. A file is
 * passed over. */
void surveys_add_folder(Surveys *surveys, const char *folder);

/* So that the next question looks again at which files there are. Not while other threads ask. */
void surveys_note_save(Surveys *surveys);

/* That of the level's project, which reads nothing outside the cache's root. */
Survey *surveys_get(Surveys *surveys, const char *level, const AssetCache *assets);

/* That of a project that is this folder, whatever lies above it. */
Survey *surveys_get_exactly(Surveys *surveys, const char *folder, const AssetCache *assets);

const Catalogue *survey_catalogue(Survey *survey);

/* The same after a fresh look at the folder, if anything has been saved since the last. */
const Catalogue *survey_recatalogue(Survey *survey);

/* As survey_open, but the caller frees it. Its scene is NULL unless it is an editor's level. */
Load *survey_load(Survey *survey, const char *path);

/* A new cache that gives images without their pixels, and obeys the survey's root. */
AssetCache *survey_create_cache(const Survey *survey);

/* All the levels in a file, without their images' pixels; or NULL. It lasts as long as the survey.
 */
const Scene *survey_open(Survey *survey, const char *path);

/* That of the game that the bare level belongs to. */
Verdict survey_verdict(Survey *survey, const Scene *scene);

/* Adds a guess for each kind of door that the project or the level has. */
void survey_doors(Survey *survey, const Scene *scene, GPtrArray *guesses);

/* The classes and properties that the sample uses. */
const NameTally *survey_tally(Survey *survey);

/* The layers that the sample has. */
const LayerTally *survey_layers(Survey *survey);

/* A new list of the paths that the sample is taken from, which it borrows. It loads no level. */
GPtrArray *survey_list_sample(Survey *survey);

/* Whether the sample is the whole project. */
bool survey_is_complete(Survey *survey);

/* The names that the sample has or, with `of_all`, that every level has. */
const Symbols *survey_names(Survey *survey, bool of_all);

/* Goes through a folder on a thread of its own: it lists the levels, draws the thumbnails that are
 * asked for, checks every level for faults, and then sleeps until a file changes. The window's
 * thread only swaps requests and news with it, so it never waits for a file. */
#pragma once

#include "app/folder/level_index.h"
#include "asset/image.h"
#include "base/root.h"

typedef struct Survey Survey;

typedef enum { NEWS_OF_SCAN, NEWS_OF_FAULTS, NEWS_OF_THUMBNAIL } SurveyNewsKind;

typedef struct {
    SurveyNewsKind kind;
    LevelScan scan;
    char *name; /* of the level that the rest is about */
    size_t errors, warnings;
    Image *thumbnail; /* NULL if the level cannot be drawn */
} SurveyNews;

/* `wake` is called on the survey's thread when there is news, and never after survey_stop. */
Survey *survey_start(const char *folder, Root root, void (*wake)(void));

/* A load cannot be interrupted, so the thread may run on for a while. It then frees the survey. */
void survey_stop(Survey *survey);

/* Gives the stopped threads a moment to end, and returns whether all have. */
bool surveys_have_ended(void);

/* Replaces the last request. `thumbnails` holds names. Faults are looked for only if `checks`. */
void survey_request(Survey *survey, const GPtrArray *thumbnails, Size size, bool checks);

/* The oldest news, or NULL. */
SurveyNews *survey_take(Survey *survey);
void survey_news_free(SurveyNews *news);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SurveyNews, survey_news_free)

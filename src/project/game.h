/* Loads a level as one of a game's. Rules that several levels share may name something that this
 * one lacks, as long as another has it. Other levels are read only until that is settled: those
 * that doors lead to, and the scenes beside this one that include the same file. */
#pragma once

#include "project/survey.h"

typedef struct Game Game;

/* `first_scene` is the file that the game starts with. It borrows the surveys. */
Game *game_create(const char *first_scene, Surveys *surveys);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* As load_level. An editor's level also gets its project's settings, and the walker if asked. */
Load *game_load(Game *game, AssetCache *assets, const LoadOptions *options);

/* The names that it has found in the game's levels so far. */
const Symbols *game_names(const Game *game);

/* Call when a file has been saved, so that a name that no level had is looked for again. */
void game_note_save(Game *game);

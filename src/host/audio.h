/* Sounds and music. Without an audio device everything here succeeds, in silence. */
#pragma once

#include <stdbool.h>

#include "asset/sound.h"

typedef struct Audio Audio;

/* Opens the device. */
Audio *audio_create(void);
void audio_free(Audio *audio);

/* Both fail, once for each sound, if it cannot be decoded. Music loops, and carries on if it is
 * asked for again; NULL stops it. */
bool audio_play(Audio *audio, const Sound *sound, double volume, GError **error);
bool audio_set_music(Audio *audio, const Sound *sound, double volume, GError **error);

void audio_pause(Audio *audio, bool is_paused);

/* Frees the decoded sounds that are not playing, after a reload has replaced their files. */
void audio_forget(Audio *audio);

/* A sound file's bytes. Decoding needs an audio device, so the host does it on first play, and all
 * that is checked here is the format. Shared by counted references. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    GBytes *content;
    const char *path; /* interned */
    uint64_t serial;
} Sound;

Sound *sound_decode(GBytes *content, const char *path, GError **error);
Sound *sound_ref(Sound *sound);
void sound_unref(Sound *sound);

#include "asset/sound.h"

#include <stdatomic.h>
#include <string.h>

#include "base/error.h"

static bool has_known_format(const uint8_t *data, size_t size)
{
    enum { SHORTEST = 44 };
    return size >= SHORTEST &&
           ((memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WAVE", 4) == 0) ||
            memcmp(data, "OggS", 4) == 0 || memcmp(data, "fLaC", 4) == 0 ||
            memcmp(data, "ID3", 3) == 0 || (data[0] == 0xff && data[1] >= 0xe0));
}

Sound *sound_decode(GBytes *content, const char *path, GError **error)
{
    static atomic_uint_fast64_t last_serial;
    if (!has_known_format(g_bytes_get_data(content, NULL), g_bytes_get_size(content))) {
        fail(error, "it is not a WAV, Ogg, FLAC or MP3 sound");
        return NULL;
    }
    Sound sound = {g_bytes_ref(content), g_intern_string(path),
                   atomic_fetch_add(&last_serial, 1) + 1};
    return g_atomic_rc_box_dup(sizeof sound, &sound);
}

Sound *sound_ref(Sound *sound)
{
    return g_atomic_rc_box_acquire(sound);
}

static void release(void *sound)
{
    g_bytes_unref(((Sound *)sound)->content);
}

void sound_unref(Sound *sound)
{
    if (sound)
        g_atomic_rc_box_release_full(sound, release);
}

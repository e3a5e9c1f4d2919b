#include "host/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <dlfcn.h>

#include "base/error.h"

enum { RATE = 44100, BUFFER_FRAMES = 512, CHANNELS = 16 };

struct Audio {
    bool is_open;
    GHashTable *chunks;  /* by the serial of their sound */
    GHashTable *damaged; /* the serials that have been reported */
    Sound *music_sound;  /* whose bytes the music streams from */
    Mix_Music *music;
};

static void ignore_alsa_error(void)
{
}

/* ALSA complains at length on stderr about a machine without a sound card. */
static void silence_alsa(void)
{
    int (*set_handler)(void (*)(void)) = NULL;
    *(void **)&set_handler = dlsym(RTLD_DEFAULT, "snd_lib_error_set_handler");
    if (set_handler)
        set_handler(ignore_alsa_error);
}

Audio *audio_create(void)
{
    Audio *audio = g_new0(Audio, 1);
    audio->chunks = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)Mix_FreeChunk);
    audio->damaged = g_hash_table_new(NULL, NULL);
    silence_alsa();
    audio->is_open = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                     Mix_OpenAudio(RATE, MIX_DEFAULT_FORMAT, 2, BUFFER_FRAMES) == 0;
    if (audio->is_open)
        Mix_AllocateChannels(CHANNELS);
    return audio;
}

void audio_free(Audio *audio)
{
    audio_set_music(audio, NULL, 0, NULL);
    g_hash_table_unref(audio->chunks);
    g_hash_table_unref(audio->damaged);
    if (audio->is_open)
        Mix_CloseAudio();
    Mix_Quit();
    g_free(audio);
}

static SDL_RWops *stream_of(const Sound *sound)
{
    return SDL_RWFromConstMem(g_bytes_get_data(sound->content, NULL),
                              (int)g_bytes_get_size(sound->content));
}

static bool fail_once(Audio *audio, const Sound *sound, GError **error)
{
    return !g_hash_table_add(audio->damaged, GSIZE_TO_POINTER(sound->serial)) ||
           fail(error, "%s: warning: cannot play this sound: %s", sound->path, Mix_GetError());
}

bool audio_play(Audio *audio, const Sound *sound, double volume, GError **error)
{
    if (!audio->is_open)
        return true;
    void *key = GSIZE_TO_POINTER(sound->serial);
    void *chunk = NULL;
    if (!g_hash_table_lookup_extended(audio->chunks, key, NULL, &chunk)) {
        chunk = Mix_LoadWAV_RW(stream_of(sound), SDL_TRUE);
        g_hash_table_insert(audio->chunks, key, chunk);
    }
    if (!chunk)
        return fail_once(audio, sound, error);
    int channel = Mix_GroupAvailable(-1);
    channel = channel >= 0 ? channel : Mix_GroupOldest(-1);
    Mix_Volume(channel, (int)(volume * MIX_MAX_VOLUME));
    Mix_PlayChannel(channel, chunk, 0);
    return true;
}

bool audio_set_music(Audio *audio, const Sound *sound, double volume, GError **error)
{
    if (!audio->is_open)
        return true;
    if (sound && Mix_VolumeMusic(-1) != (int)(volume * MIX_MAX_VOLUME))
        Mix_VolumeMusic((int)(volume * MIX_MAX_VOLUME));
    if (sound == audio->music_sound)
        return true;
    g_clear_pointer(&audio->music, Mix_FreeMusic);
    g_clear_pointer(&audio->music_sound, sound_unref);
    if (!sound)
        return true;
    audio->music_sound = sound_ref((Sound *)sound);
    audio->music = Mix_LoadMUS_RW(stream_of(sound), SDL_TRUE);
    return (audio->music && Mix_PlayMusic(audio->music, -1) == 0) || fail_once(audio, sound, error);
}

void audio_pause(Audio *audio, bool is_paused)
{
    if (audio->music && is_paused)
        Mix_PauseMusic();
    else if (audio->music && Mix_PausedMusic())
        Mix_ResumeMusic();
}

static gboolean is_not_playing(G_GNUC_UNUSED void *serial, void *chunk, G_GNUC_UNUSED void *unused)
{
    for (int channel = 0; channel < CHANNELS; channel++)
        if (Mix_Playing(channel) && Mix_GetChunk(channel) == chunk)
            return FALSE;
    return TRUE;
}

void audio_forget(Audio *audio)
{
    g_hash_table_foreach_remove(audio->chunks, is_not_playing, NULL);
}

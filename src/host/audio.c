#include "host/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <dlfcn.h>

#include "base/error.h"
#include "base/late_library.h"

/* With its decoders and synthesiser, it would be a third of the time that every start takes. */
#define LIBRARY "libSDL2_mixer-2.0.so.0"
/* clang-format off */
#define FUNCTIONS(X) \
    X(Mix_AllocateChannels) X(Mix_CloseAudio) X(Mix_FreeChunk) X(Mix_FreeMusic) \
    X(Mix_GetChunk) X(Mix_GroupAvailable) X(Mix_GroupOldest) X(Mix_LoadMUS_RW) \
    X(Mix_LoadWAV_RW) X(Mix_OpenAudio) X(Mix_PauseMusic) X(Mix_PausedMusic) \
    X(Mix_PlayChannelTimed) X(Mix_PlayMusic) X(Mix_Playing) X(Mix_Quit) X(Mix_ResumeMusic) \
    X(Mix_Volume) X(Mix_VolumeMusic)
/* clang-format on */
DEFINE_LATE_LIBRARY(Mixer, mixer, LIBRARY, FUNCTIONS)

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

static void free_chunk(void *chunk)
{
    mixer()->Mix_FreeChunk(chunk);
}

Audio *audio_create(void)
{
    Audio *audio = g_new0(Audio, 1);
    audio->chunks = g_hash_table_new_full(NULL, NULL, NULL, free_chunk);
    audio->damaged = g_hash_table_new(NULL, NULL);
    silence_alsa();
    audio->is_open = mixer() && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                     mixer()->Mix_OpenAudio(RATE, MIX_DEFAULT_FORMAT, 2, BUFFER_FRAMES) == 0;
    if (audio->is_open)
        mixer()->Mix_AllocateChannels(CHANNELS);
    return audio;
}

void audio_free(Audio *audio)
{
    audio_set_music(audio, NULL, 0, NULL);
    g_hash_table_unref(audio->chunks);
    g_hash_table_unref(audio->damaged);
    if (audio->is_open)
        mixer()->Mix_CloseAudio();
    if (mixer())
        mixer()->Mix_Quit();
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
           fail(error, "%s: warning: cannot play this sound: %s", sound->path,
                mixer() ? SDL_GetError() : "SDL2_mixer (" LIBRARY ") is not installed");
}

bool audio_play(Audio *audio, const Sound *sound, double volume, GError **error)
{
    if (!audio->is_open)
        return mixer() || fail_once(audio, sound, error);
    void *key = GSIZE_TO_POINTER(sound->serial);
    void *chunk = NULL;
    if (!g_hash_table_lookup_extended(audio->chunks, key, NULL, &chunk)) {
        chunk = mixer()->Mix_LoadWAV_RW(stream_of(sound), SDL_TRUE);
        g_hash_table_insert(audio->chunks, key, chunk);
    }
    if (!chunk)
        return fail_once(audio, sound, error);
    int channel = mixer()->Mix_GroupAvailable(-1);
    channel = channel >= 0 ? channel : mixer()->Mix_GroupOldest(-1);
    mixer()->Mix_Volume(channel, (int)(volume * MIX_MAX_VOLUME));
    mixer()->Mix_PlayChannelTimed(channel, chunk, 0, -1);
    return true;
}

bool audio_set_music(Audio *audio, const Sound *sound, double volume, GError **error)
{
    if (!audio->is_open)
        return mixer() || !sound || fail_once(audio, sound, error);
    if (sound && mixer()->Mix_VolumeMusic(-1) != (int)(volume * MIX_MAX_VOLUME))
        mixer()->Mix_VolumeMusic((int)(volume * MIX_MAX_VOLUME));
    if (sound == audio->music_sound)
        return true;
    if (audio->music)
        mixer()->Mix_FreeMusic(g_steal_pointer(&audio->music));
    g_clear_pointer(&audio->music_sound, sound_unref);
    if (!sound)
        return true;
    audio->music_sound = sound_ref((Sound *)sound);
    audio->music = mixer()->Mix_LoadMUS_RW(stream_of(sound), SDL_TRUE);
    return (audio->music && mixer()->Mix_PlayMusic(audio->music, -1) == 0) ||
           fail_once(audio, sound, error);
}

void audio_pause(Audio *audio, bool is_paused)
{
    if (audio->music && is_paused)
        mixer()->Mix_PauseMusic();
    else if (audio->music && mixer()->Mix_PausedMusic())
        mixer()->Mix_ResumeMusic();
}

static gboolean is_not_playing(G_GNUC_UNUSED void *serial, void *chunk, G_GNUC_UNUSED void *unused)
{
    for (int channel = 0; channel < CHANNELS; channel++)
        if (mixer()->Mix_Playing(channel) && mixer()->Mix_GetChunk(channel) == chunk)
            return FALSE;
    return TRUE;
}

void audio_forget(Audio *audio)
{
    g_hash_table_foreach_remove(audio->chunks, is_not_playing, NULL);
}

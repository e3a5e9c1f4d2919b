/* The small parsers, each given the same text. */
#include <string.h>

#include "base/text.h"
#include "document/schema.h"
#include "drive/draft.h"
#include "fuzz/target.h"
#include "load/recognise.h"
#include "load/tiled/encodings.h"
#include "wire/kept.h"
#include "wire/replay.h"

static void read_as_value(const char *text)
{
    colour_parse_css(text, &(Colour){0});
    colour_parse_tiled(text, &(Colour){0});
    text_to_number(text, &(double){0});
    text_to_size(text, 1000, &(Size){0});
    key_from_name(text);
    g_free(text_quoted(text));
    g_free(text_suggestion(text, WALK_MODES));
    for (int setting = 0; setting < WALK_SETTING_COUNT && strlen(text) < 32; setting++)
        walk_set(&(Walk){0}, (WalkSetting)setting, text); /* which keeps the text for good */
}

static void read_as_cells(const char *text)
{
    enum { ROOM = 16 };
    for (int encoding = ENCODING_CSV; encoding <= ENCODING_ZSTD; encoding++) {
        uint32_t ids[ROOM];
        encoding_decode((Encoding)encoding, text, strlen(text), ids, ROOM, &(size_t){0}, NULL);
    }
}

static void read_as_message(const char *text)
{
    g_autofree char *line = g_strdup(text);
    g_autoptr(Message) message = message_parse(line, strlen(line), 1);
    if (!message || !message->command)
        return;
    g_autoptr(Draft) draft = draft_create();
    draft_element(draft, message, message->command, (const char *[]){"op", NULL});
    g_autoptr(Document) document = draft_document(draft, message->place);
    schema_apply(schema_of_scenes(), document);
}

static void read_as_file(const char *path)
{
    g_autoptr(Faults) faults = faults_create();
    replay_free(replay_read(path, faults));
    g_autoptr(GArray) kept = variables_create();
    g_autofree char *warning = NULL;
    kept_read(path, kept, &warning);
    recognise(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    read_as_value(text);
    read_as_cells(text);
    read_as_message(text);
    /* Always the same path, because paths are interned and GLib leaks the tables it outgrows. */
    const char *path = bundle_unpack(NULL, 0);
    g_file_set_contents_full(path, size ? (const char *)data : "", (gssize)size,
                             G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    read_as_file(path);
    return 0;
}

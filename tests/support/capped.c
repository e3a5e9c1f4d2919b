#include "support/capped.h"

enum { PROCESSOR_SECONDS = 20 };

void assert_capped(G_GNUC_UNUSED int megabytes, const char *arguments, int status,
                   const char *words)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    /* These map terabytes, and are slow; run_script still has a timeout. */
    g_autofree char *caps = g_strdup("true");
#else
    /* Each thread's stack counts as data. */
    g_autofree char *caps = g_strdup_printf(
        "ulimit -s 8192 && ulimit -d %u && ulimit -t %d",
        ((unsigned)megabytes + 8 * g_get_num_processors()) * 1024, PROCESSOR_SECONDS);
#endif
    g_autofree char *script = g_strdup_printf("%s && exec \"$DIORAMA\" %s 2>&1", caps, arguments);
    g_autoptr(Outcome) outcome = run_script(script);
    if (outcome->status != status || !strstr(outcome->out, words))
        fail_msg("%s gave %d and\n%.600s\nnot %d and \"%s\"", arguments, outcome->status,
                 outcome->out, status, words);
}

void assert_refused(int megabytes, const char *file, const char *words)
{
    g_autofree char *check = g_strdup_printf("check %s", file);
    g_autofree char *render = g_strdup_printf("render %s -o refused.png", file);
    assert_capped(megabytes, check, 1, words);
    assert_capped(megabytes, render, 1, words);
    assert_false(g_file_test("refused.png", G_FILE_TEST_EXISTS));
}

const char *repeated(int count, const char *piece)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (int copy = 0; copy < count; copy++) {
        for (const char *at = piece; *at; at++) {
            if (*at == '#')
                g_string_append_printf(all, "%d", copy);
            else
                g_string_append_c(all, *at);
        }
    }
    return g_intern_string(all->str);
}

GBytes *blank_image(int width, int height)
{
    enum { HEADER = 128, FRAME = 16 };
    uint8_t file[HEADER + FRAME] = {HEADER + FRAME,
                                    0,
                                    0,
                                    0,
                                    0xe0,
                                    0xa5,
                                    1,
                                    0,
                                    (uint8_t)width,
                                    (uint8_t)(width >> 8),
                                    (uint8_t)height,
                                    (uint8_t)(height >> 8),
                                    32,
                                    [HEADER] = FRAME,
                                    0,
                                    0,
                                    0,
                                    0xfa,
                                    0xf1};
    return g_bytes_new(file, sizeof file);
}

void write_blank_image(const char *path, int width, int height)
{
    g_autoptr(GBytes) image = blank_image(width, height);
    write_bytes(path, g_bytes_get_data(image, NULL), g_bytes_get_size(image));
}

#include "support/page.h"

#define FENCE "```"

typedef struct {
    char *language, *given, *file, *add, *status;
} Block;

static Outcome *run_as_reader(const char *commands)
{
    write_text(".commands", "%s\n", commands);
    g_autofree char *top = g_shell_quote(PROJECT_ROOT);
    g_autofree char *script =
        g_strdup_printf("TOP=%s exec bash %s/tests/manual/reader.sh 2>&1 </dev/null", top, top);
    return run_script(script);
}

/* Gives a fault or NULL, as do the functions below. */
static char *run(const char *commands, int status, GString *printed)
{
    g_autoptr(Outcome) outcome = run_as_reader(commands);
    if (outcome->status != status)
        return g_strdup_printf("%s\ngave %d, not %d:\n%s", commands, outcome->status, status,
                               outcome->out);
    if (printed)
        g_string_assign(printed, outcome->out);
    return NULL;
}

static char *call(const char *function, const char *argument, const char *text)
{
    g_autofree char *first = g_shell_quote(argument);
    g_autofree char *second = g_shell_quote(text);
    g_autofree char *command = g_strjoin(" ", function, first, second, NULL);
    return run(command, 0, NULL);
}

static char *read_words(Block *block, char **words)
{
    block->language = words[0];
    const struct {
        const char *prefix;
        char **value;
    } known[] = {{"given=", &block->given},
                 {"file=", &block->file},
                 {"add=", &block->add},
                 {"status=", &block->status}};
    for (char **word = words[0] ? words + 1 : words; *word; word++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(known) && !g_str_has_prefix(*word, known[i].prefix))
            i++;
        if (i == G_N_ELEMENTS(known))
            return g_strdup_printf("\"%s\" means nothing after a fence", *word);
        *known[i].value = *word + strlen(known[i].prefix);
    }
    return NULL;
}

static char *follow_block(const char *opening, GString *body, GString *printed)
{
    g_auto(GStrv) words = g_strsplit(opening, " ", -1);
    Block block = {0};
    char *fault = read_words(&block, words);
    if (!fault && block.given)
        fault = run(block.given, 0, NULL);
    if (fault)
        return fault;

    if (block.file)
        return call("save_file", block.file, body->str);
    if (block.add)
        return call("add_to_scene", block.add, body->str);
    if (g_strcmp0(block.language, "sh") == 0)
        return run(body->str, block.status ? (int)strtol(block.status, NULL, 10) : 0, printed);
    if (g_strcmp0(block.language, "text") != 0)
        return g_strdup("nothing tests this block; see tests/support/page.h");
    return g_string_equal(body, printed) ? NULL
                                         : g_strconcat("the real output is\n", printed->str, NULL);
}

static bool is_code_in_another_form(const char *line)
{
    return g_regex_match_simple("^[ >]*(    |\t)|```|~~~|<pre", line, 0, 0);
}

char *page_find_fault(const char *path)
{
    g_autofree char *text = read_text(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) printed = g_string_new("");
    for (int at = 0; lines[at]; at++) {
        int start = at;
        g_autofree char *fault = NULL;
        if (g_str_has_prefix(lines[at], FENCE)) {
            g_autoptr(GString) body = g_string_new("");
            while (lines[++at] && strcmp(lines[at], FENCE) != 0)
                g_string_append_printf(body, "%s\n", lines[at]);
            if (!lines[at])
                return g_strdup_printf("%s:%d: the block has no end", path, start + 1);
            fault = follow_block(lines[start] + strlen(FENCE), body, printed);
        } else if (is_code_in_another_form(lines[at])) {
            fault = g_strdup("only blocks fenced with " FENCE " at the margin are tested");
        }
        if (fault)
            return g_strdup_printf("%s:%d: %s", path, start + 1, fault);
    }
    return NULL;
}

void page_follow(const char *page)
{
    g_autofree char *fault = page_find_fault(project_path(page));
    if (fault)
        fail_msg("%s", fault);
}

char *page_then(const char *commands)
{
    g_autoptr(GString) printed = g_string_new("");
    g_autofree char *fault = run(commands, 0, printed);
    if (fault)
        fail_msg("%s", fault);
    return g_strchomp(g_strdup(printed->str));
}

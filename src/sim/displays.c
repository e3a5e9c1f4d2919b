#include "sim/displays.h"

#include <string.h>

#include "sim/evaluate.h"

/* A text starts to appear when it is shown, and again each time that it changes. */
static void reveal_letters(const Context *context, bool has_ticked)
{
    Node *node = context->self;
    double *shown = &node->state.letters_shown;
    double all = text_block_letters(node->text.block);
    if (!node_is_shown(node)) {
        *shown = 0;
    } else if (*shown < all && !world_holds_still(context->sim, node)) {
        double speed = greater(evaluate(context, node->text.reveal), 0);
        *shown = lesser(*shown + has_ticked * (speed / TICKS_PER_SECOND + EPSILON), all);
        context->sim->needs_next_tick |= speed > 0;
    }
}

/* A rule may just have changed the words, but they are laid out only at the end of the tick. */
bool text_is_typing(Sim *sim, Node *node)
{
    if (node->kind != NODE_TEXT || !node->text.reveal)
        return false;
    if (node->text.content && !sim->is_reading_ahead) {
        Context context = context_of(sim, node);
        sim->is_reading_ahead = true;
        const char *content = evaluate_value(&context, node->text.content).text;
        sim->is_reading_ahead = false;
        if (strcmp(content, text_block_content(node->text.block)) != 0)
            return *content != '\0';
    }
    return floor(node->state.letters_shown) < text_block_letters(node->text.block);
}

void text_set_typing(Sim *sim, Node *node, bool is_typing)
{
    if (node->kind != NODE_TEXT || !node->text.reveal)
        return;
    text_refresh(sim, node, false);
    node->state.letters_shown = is_typing ? 0 : text_block_letters(node->text.block);
    node_show_text(node, text_block_content(node->text.block));
}

void visibility_refresh(Sim *sim, Node *node)
{
    Context context = context_of(sim, node);
    bool is_visible = holds(&context, node->visible_if);
    sim->has_changed |= is_visible != node->now.visible;
    node->now.visible = is_visible;
}

void text_refresh(Sim *sim, Node *node, bool has_ticked)
{
    Context context = context_of(sim, node);
    const char *old = text_block_content(node->text.block);
    const char *content =
        node->text.content ? evaluate_value(&context, node->text.content).text : old;
    bool is_new = !node->state.own_text || strcmp(content, old) != 0;
    double letters = floor(node->state.letters_shown);
    if (is_new)
        node->state.letters_shown = 0;
    else if (node->text.reveal)
        reveal_letters(&context, has_ticked);
    if (!is_new && letters == floor(node->state.letters_shown))
        return;
    node_show_text(node, content);
    world_changed(sim, node, true);
}

/* The part of identity.h that hands an earlier scene's identities on to a new one. */
#include <string.h>

#include "scene/identity.h"

/* A node or a rule, among those that differ from it only in their index. */
typedef struct {
    const char *identity; /* an earlier one's own; for a new one, its partner's or NULL */
    void *thing;
    uint64_t digests[2]; /* of all its content, and of its position or trigger */
    int partner;         /* an index into the other list, or -1 */
} Candidate;

typedef struct {
    Scene *scene;
    GHashTable *earlier;    /* for each stem, a GArray of Candidate */
    GHashTable *taken;      /* every identity in the earlier scene, and each new one */
    GHashTable *rules_seen; /* copies of a template share its rules */
    GHashTable *digests;    /* of nodes, by address */
} Matcher;

static uint64_t mix(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U + 1;
    return digest;
}

static uint64_t mix_text(uint64_t digest, const char *text)
{
    return text ? mix(digest, text, strlen(text) + 1) : digest;
}

static uint64_t content_digest(const Matcher *matcher, const Node *node)
{
    uint64_t digest = GPOINTER_TO_SIZE(g_hash_table_lookup(matcher->digests, node));
    if (digest)
        return digest;
    for (const Field *field = FIELDS; field->name; field++)
        digest = mix(digest, field_of(&node->now, field), field->size);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        digest = mix_text(digest, *tag);
    for (size_t i = 0; i < node_variable_count(node); i++) {
        const Variable *variable = node_variable(node, i);
        digest = mix_text(mix_text(digest, variable->name), variable->value.text);
        digest = mix(digest, &variable->value.number, sizeof(double));
    }
    for (size_t i = 0; i < node_behaviour_count(node); i++)
        digest = mix(digest, &node_behaviour(node, i)->digest, sizeof(uint32_t));
    for (size_t i = 0; i < node_rule_count(node); i++)
        digest = mix(digest, &node_rule(node, i)->digest, sizeof(uint32_t));
    for (size_t i = 0; i < node_child_count(node); i++)
        digest =
            mix(digest, &(uint64_t){content_digest(matcher, node_child(node, i))}, sizeof digest);
    digest = mix_text(mix_text(digest, node->id),
                      node->kind == NODE_TEXT ? text_block_content(node->text.block) : NULL);
    g_hash_table_insert(matcher->digests, (void *)node, GSIZE_TO_POINTER(digest));
    return digest;
}

/* An editor's id settles the matter, and saves the work of a digest. */
static Candidate of_node(const Matcher *matcher, const Node *node, const char *identity)
{
    uint64_t position = mix(mix(0, &node->now.x, sizeof(double)), &node->now.y, sizeof(double));
    return (Candidate){identity,
                       (void *)node,
                       {node->editor_id ? 0 : content_digest(matcher, node), position},
                       -1};
}

static Candidate of_rule(const Rule *rule, const char *identity)
{
    return (Candidate){identity, (void *)rule, {rule->digest, rule->trigger_digest}, -1};
}

static GHashTable *groups_create(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

/* Takes the stem. */
static void groups_add(GHashTable *groups, char *stem, Candidate candidate)
{
    GArray *group = g_hash_table_lookup(groups, stem);
    if (group)
        g_free(stem);
    else
        g_hash_table_insert(groups, stem, group = g_array_new(FALSE, FALSE, sizeof(Candidate)));
    g_array_append_val(group, candidate);
}

static void note_candidate(Matcher *matcher, Candidate candidate)
{
    const char *identity = candidate.identity;
    if (g_hash_table_add(matcher->taken, (void *)identity) && strchr(identity, '#'))
        groups_add(matcher->earlier,
                   g_strndup(identity, (size_t)(strrchr(identity, '#') - identity)), candidate);
}

static void note_earlier(Node *node, void *matcher)
{
    note_candidate(matcher, of_node(matcher, node, node->identity));
    for (size_t i = 0; i < node_rule_count(node); i++)
        note_candidate(matcher, of_rule(node_rule(node, i), node_rule(node, i)->identity));
}

static Candidate *candidate_at(const GArray *group, int index)
{
    return &g_array_index(group, Candidate, index);
}

static void pair(GArray *fresh, int index, GArray *earlier, int partner)
{
    candidate_at(fresh, index)->partner = partner;
    candidate_at(fresh, index)->identity = candidate_at(earlier, partner)->identity;
    candidate_at(earlier, partner)->partner = index;
}

/* For each digest of that level, a GQueue of the indexes of the candidates that have no partner. */
static GHashTable *index_by_digest(const GArray *group, int level)
{
    GHashTable *table =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_queue_free);
    for (int i = 0; i < (int)group->len; i++) {
        uint64_t *digest = &candidate_at(group, i)->digests[level];
        if (candidate_at(group, i)->partner >= 0)
            continue;
        if (!g_hash_table_contains(table, digest))
            g_hash_table_insert(table, digest, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(table, digest), GINT_TO_POINTER(i));
    }
    return table;
}

/* Equal content pairs off in order. An equal position or trigger counts only if as many have it now
 * as had it before. */
static void pair_by_digest(GArray *fresh, GArray *earlier, int level)
{
    g_autoptr(GHashTable) before = index_by_digest(earlier, level);
    g_autoptr(GHashTable) now = index_by_digest(fresh, level);
    for (int i = 0; i < (int)fresh->len; i++) {
        const uint64_t *digest = &candidate_at(fresh, i)->digests[level];
        GQueue *alike =
            candidate_at(fresh, i)->partner < 0 ? g_hash_table_lookup(before, digest) : NULL;
        GQueue *rivals = g_hash_table_lookup(now, digest);
        if (alike && alike->length > 0 && (level == 0 || alike->length == rivals->length)) {
            pair(fresh, i, earlier, GPOINTER_TO_INT(g_queue_pop_head(alike)));
            g_queue_pop_head(rivals);
        }
    }
}

/* Pairs off those that still have no partner, if the two come after the same neighbour. */
static void pair_by_place(GArray *fresh, GArray *earlier, int first_free)
{
    int next = first_free;
    for (int i = 0; i < (int)fresh->len; i++) {
        if (candidate_at(fresh, i)->partner < 0 && next < (int)earlier->len &&
            candidate_at(earlier, next)->partner < 0)
            pair(fresh, i, earlier, next);
        if (candidate_at(fresh, i)->partner >= 0)
            next = candidate_at(fresh, i)->partner + 1;
    }
}

/* Each takes its partner's identity, or else one that nothing has had. */
static void match_group(Matcher *matcher, const char *stem, GArray *fresh)
{
    GArray *earlier = g_hash_table_lookup(matcher->earlier, stem);
    int first_free = 0; /* nodes of one id may have several parents, which come here in turn */
    while (earlier && first_free < (int)earlier->len &&
           candidate_at(earlier, first_free)->partner >= 0)
        first_free++;
    if (earlier && (int)earlier->len - first_free == 1 && fresh->len == 1) {
        pair(fresh, 0, earlier, first_free);
    } else if (earlier) {
        pair_by_digest(fresh, earlier, 0);
        pair_by_digest(fresh, earlier, 1);
        pair_by_place(fresh, earlier, first_free);
    }
    unsigned index = earlier ? earlier->len : 0;
    for (int i = 0; i < (int)fresh->len; i++) {
        while (!candidate_at(fresh, i)->identity) {
            g_autofree char *identity = g_strdup_printf("%s#%u", stem, ++index);
            if (!g_hash_table_contains(matcher->taken, identity))
                g_hash_table_add(matcher->taken,
                                 (void *)(candidate_at(fresh, i)->identity =
                                              scene_string(matcher->scene, identity)));
        }
    }
}

static void match_groups(Matcher *matcher, GHashTable *groups, bool are_rules)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (void *stem, *fresh; g_hash_table_iter_next(&each, &stem, &fresh);) {
        match_group(matcher, stem, fresh);
        for (int i = 0; i < (int)((GArray *)fresh)->len; i++) {
            const Candidate *candidate = candidate_at(fresh, i);
            *(are_rules ? &((Rule *)candidate->thing)->identity
                        : &((Node *)candidate->thing)->identity) =
                scene_string(matcher->scene, candidate->identity);
        }
    }
    g_hash_table_remove_all(groups);
}

/* The node has its identity already. Rules that a driver has added keep theirs. */
static void match_below(Matcher *matcher, Node *node, const char *instance)
{
    if (node_rule_count(node) == 0 && node_child_count(node) == 0)
        return;
    g_autoptr(GHashTable) groups = groups_create();
    for (size_t i = 0; node->rules && i < node->rules->len; i++) {
        const Rule *rule = node_rule(node, i);
        if (strchr(rule->identity, '#') && g_hash_table_add(matcher->rules_seen, (void *)rule))
            groups_add(groups, identity_stem_of_rule(node, rule), of_rule(rule, NULL));
    }
    match_groups(matcher, groups, true);

    instance = identity_is_scope(node) ? node->identity : instance;
    for (size_t i = 0; i < node_child_count(node); i++)
        groups_add(groups, identity_stem_of_node(node_child(node, i), node->identity, instance),
                   of_node(matcher, node_child(node, i), NULL));
    match_groups(matcher, groups, false);
    for (size_t i = 0; i < node_child_count(node); i++)
        match_below(matcher, node_child(node, i), instance);
}

static void follow_origin(Node *node, G_GNUC_UNUSED void *unused)
{
    node->identity = node->state.origin->identity;
}

void identities_match(Scene *fresh, const Scene *earlier)
{
    g_autoptr(GHashTable) groups = groups_create();
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) rules_seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) digests = g_hash_table_new(NULL, NULL);
    Matcher matcher = {fresh, groups, taken, rules_seen, digests};
    scene_visit_written(earlier, note_earlier, &matcher);
    for (guint i = 0; i < fresh->templates->len; i++)
        match_below(&matcher, fresh->templates->pdata[i], NULL);
    match_below(&matcher, fresh->written, "");
    node_visit(fresh->root, follow_origin, NULL);
}

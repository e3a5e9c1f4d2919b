/* The work of one merge. It has these steps, of which only the MergeFormat knows the editor:
 *
 * 1. Each version is cut into pieces (piece.h), and each piece gets its meaning (meaning.h).
 * 2. The pieces that are one thing in the three versions become a Match (matching.h). Numbers that
 *    refer to a thing are then read as that Match, and a resize is undone (resize.h). From here on,
 *    equal meanings have equal digests.
 * 3. The result is put together, piece by piece and cell by cell (combine.h).
 * 4. Things get their numbers again (numbering.h), and what the editor derives is worked out.
 * 5. The result is printed, read back, and held against both sides (verify.h). */
#pragma once

#include "compare/merge/merge.h"
#include "compare/merge/piece.h"

typedef struct Merger Merger;

typedef struct Match {
    Piece *pieces[SIDES + 1]; /* by Side; NULL where that version lacks it */
    Piece *merged;            /* in the tree that is being put together, or NULL */
    guint serial;
    bool is_whole;  /* its parts depend on each other, so it is taken from one side */
    bool is_needed; /* the result uses it, so it stays even if a side removed it */
    bool is_pinned; /* it cannot go where one side moved it */
    bool is_disputed;
    bool are_children_matched;
} Match;

typedef enum {
    CLUE_SAME_ID = 1,
    CLUE_SAME_CONTENT = 2,
    CLUE_SAME_OWNER = 4,
    CLUE_SIMILAR = 8,     /* by its Kind's measure */
    CLUE_LACKS_ID = 16,   /* one of the two has none */
    CLUE_LAST_PAIR = 32,  /* no other unmatched piece fits */
    CLUE_ONLY_PAIR = 64,  /* no other piece fits at all */
    CLUE_NAMED = 128,     /* its first value is neither blank nor one that the editor made up */
    CLUE_DOUBTFUL = 256,  /* the two may be different things, so their parts are never mixed */
    CLUE_WITH_BASE = 512, /* it pairs a side's piece with the base's */
    CLUE_BOTH_NEW = 1024, /* it pairs two pieces that the sides added */
    CLUE_SAME_SHORT_NAME = 2048,
    CLUE_IDS_KEPT = 4096,   /* it holds only for a side that was not renumbered */
    CLUE_RENUMBERED = 8192, /* it holds only for a side that was */
} ClueDemand;

/* A sign that two pieces are one thing. */
typedef struct {
    unsigned demands;
    const char *values[6]; /* the paths of the values that must agree */
} Clue;

typedef enum {
    KIND_ORDERED = 1,   /* its place among its siblings matters */
    KIND_MOVABLE = 2,   /* it may move to another parent within its scope */
    KIND_SCOPE = 4,     /* the ids and the moves of what it holds stay within it */
    KIND_WHOLE = 8,     /* it is one value */
    KIND_WRAPPER = 16,  /* it only holds others, and an empty one is the same as none */
    KIND_SORTED = 32,   /* the editor sorts these by their label */
    KIND_APPENDED = 64, /* new ones come in the order in which they were made, which is no edit */
} KindTrait;

/* Values that are merged as one, such as the x and y of a position. */
typedef struct {
    const char *noun, *names;
} ValueGroup;

/* A kind of thing in an editor's files. Lists of names have spaces between them. */
typedef struct Kind {
    const char *noun;
    const char *names;  /* of its pieces; "layers[]" stands for the items of that array */
    const char *within; /* the noun of its owner, if it has this kind only there */
    unsigned traits;
    const char *label;                       /* the first of these values that it has names it */
    char *(*short_name)(const Piece *piece); /* without folders; the caller frees it */
    const char *id, *counter; /* the value that numbers it, and the root's next free number */
    const Clue *clues;        /* the best first, up to an empty one */
    const ValueGroup *groups; /* up to an empty one */
    const char *derived;      /* values that follow from others, and so never conflict */
    const char *encoded;      /* values that hold its cells; the format writes those itself */
    const char *content;      /* a value without which it says nothing, or NULL */
    double (*similarity)(Merger *merger, const Piece *a, const Piece *b); /* from 0 to 1 */
    const char *place; /* the list of numbers that says where it is, or NULL */
    void (*in_words)(GString *words, const Piece *piece); /* if it reads as one plain value */
} Kind;

/* A conflict, with what is needed to show where it is. */
typedef struct {
    Conflict *conflict;
    const Match *match;
    Rect cells; /* of the layer that `match` is; empty if it is not about cells */
} Dispute;

typedef struct {
    Dialect dialect;
    const Kind *kinds;          /* up to one without a noun */
    const char *derived_prefix; /* of the names of derived values anywhere, or NULL */
    const char *xml_order;      /* in which the editor writes attributes and elements */

    /* The value in one spelling, or NULL if it is the default. It may set a piece's one name too.
     */
    const char *(*meaning)(Pool *pool, Piece *value);
    bool (*is_made_up_name)(const char *name);
    char *(*cell_in_words)(const Merger *merger, const Piece *layer, Cell cell);

    /* Step 2, for the three versions. */
    bool (*align)(Merger *merger);
    /* Calls combine_needs for what the result's cells use. May be NULL. */
    void (*find_needs)(Merger *merger);
    /* Step 4. An error that it adds ends the merge. */
    void (*finish)(Merger *merger);
    /* Adds a layer that shows the disputes. False if the file cannot hold one. */
    bool (*mark)(Merger *merger);
    /* The printed result in the editor's layout, or NULL to leave it as it is. May be NULL. */
    char *(*lay_out)(const Merger *merger, const char *text);
    /* Reads the cells and references of the result, whose pieces are matched already. */
    bool (*read_back)(Merger *merger);
} MergeFormat;

struct Merger {
    const MergeRequest *request;
    const MergeFormat *format;
    void *state; /* the format's */
    Pool *pool;
    Faults *faults;
    const char *file_kind;   /* as format_parse names the root */
    Piece *files[SIDES + 1]; /* the base may be NULL */
    Piece *merged;           /* the file that is being put together */
    GPtrArray *matches;      /* all of them */
    GArray *disputes;        /* of Dispute */
    GPtrArray *notes;
    bool is_renumbered[SIDES]; /* that side gave old things other ids */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `side` */
#define FOR_EACH_SIDE(side) for (Side side = SIDE_BASE; side < SIDE_RESULT; side++)
#define FOR_BOTH_SIDES(side) for (Side side = SIDE_OURS; side < SIDE_RESULT; side++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline Side other_side(Side side)
{
    return side == SIDE_OURS ? SIDE_THEIRS : SIDE_OURS;
}

/* Ours, theirs or the base's: the first that there is. */
static inline Piece *match_piece(const Match *match)
{
    FOR_BOTH_SIDES(side)
        if (match->pieces[side])
            return match->pieces[side];
    g_assert(match->pieces[SIDE_BASE]);
    return match->pieces[SIDE_BASE];
}

/* The rule of every three-way merge. Each argument says whether two versions agree. */
static inline bool sides_disagree(bool base_is_ours, bool base_is_theirs, bool ours_is_theirs)
{
    return !base_is_ours && !base_is_theirs && !ours_is_theirs;
}

static inline bool numbers_conflict(const uint64_t numbers[SIDES])
{
    return sides_disagree(numbers[SIDE_BASE] == numbers[SIDE_OURS],
                          numbers[SIDE_BASE] == numbers[SIDE_THEIRS],
                          numbers[SIDE_OURS] == numbers[SIDE_THEIRS]);
}

/* The side that changed the number; ours if neither did, and `preferred` if they conflict. */
static inline Side numbers_winner(const uint64_t numbers[SIDES], Side preferred)
{
    if (numbers_conflict(numbers))
        return preferred;
    bool only_theirs_changed =
        numbers[SIDE_BASE] == numbers[SIDE_OURS] && numbers[SIDE_BASE] != numbers[SIDE_THEIRS];
    return only_theirs_changed ? SIDE_THEIRS : SIDE_OURS;
}

/* Adds an error at a piece of that version, and returns false. */
bool merger_fail(Merger *merger, Side side, const Piece *piece, FaultKind kind, const char *format,
                 ...) G_GNUC_PRINTF(5, 6);

extern const MergeFormat TILED_MERGE, LDTK_MERGE;

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "load/scene/reader.h"

typedef struct {
    SceneReader *reader;
    const Node *owner;
    Place place;
    const char *text, *at;
    int parts;
    bool has_failed, has_unit;
} Parser;

/* From the lowest precedence to the highest. "<=" must come before "<", and so on. */
static const struct {
    const char *symbol;
    FormulaKind kind;
    int precedence;
} OPERATORS[] = {
    {"or", FORMULA_OR, 0},       {"and", FORMULA_AND, 1},     {"==", FORMULA_EQUAL, 3},
    {"=", FORMULA_EQUAL, 3},     {"!=", FORMULA_UNEQUAL, 3},  {"<=", FORMULA_AT_MOST, 3},
    {">=", FORMULA_AT_LEAST, 3}, {"<", FORMULA_BELOW, 3},     {">", FORMULA_ABOVE, 3},
    {"below", FORMULA_BELOW, 3}, {"above", FORMULA_ABOVE, 3}, {"+", FORMULA_ADD, 4},
    {"-", FORMULA_SUBTRACT, 4},  {"*", FORMULA_MULTIPLY, 5},  {"/", FORMULA_DIVIDE, 5},
    {"%", FORMULA_REMAINDER, 5},
};
enum { PRECEDENCE_OF_NOT = 2, PRECEDENCE_OF_TERM = 6 };

/* `parameters` has a letter for each: v is a value, k keys, n a node, t a node or tile, c a
 * collider and p a point. Those after a question mark are optional. */
static const struct {
    const char *name;
    FormulaKind kind;
    const char *parameters;
} FUNCTIONS[] = {
    {"abs", FORMULA_ABS, "v"},
    {"contains", FORMULA_CONTAINS, "vv"},
    {"count", FORMULA_COUNT, "n"},
    {"distance", FORMULA_DISTANCE, "pp"},
    {"floor", FORMULA_FLOOR, "v"},
    {"held", FORMULA_HELD, "k"},
    {"if", FORMULA_IF, "vvv"},
    {"is", FORMULA_IS, "nt"},
    {"length", FORMULA_LENGTH, "v"},
    {"level", FORMULA_LEVEL, "?n"},
    {"map", FORMULA_MAP, ""},
    {"max", FORMULA_MAX, "vv"},
    {"min", FORMULA_MIN, "vv"},
    {"part", FORMULA_PART, "vv?v"},
    {"property", FORMULA_PROPERTY, "nv"},
    {"random", FORMULA_RANDOM, "vv"},
    {"round", FORMULA_ROUND, "v"},
    {"sin", FORMULA_SINE, "v"},
    {"cos", FORMULA_COSINE, "v"},
    {"sqrt", FORMULA_SQRT, "v"},
    {"touching", FORMULA_TOUCHING, "nc?vv"},
};

G_GNUC_PRINTF(2, 3)
static const Formula *syntax_error(Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *whole = text_quoted(parser->text);
    if (!parser->has_failed)
        faults_error(parser->reader->faults, FAULT_FORMULA, parser->place, "in %s: %s", whole,
                     message);
    parser->has_failed = true;
    return NULL;
}

static const Formula *expected(Parser *parser, const char *what)
{
    g_autofree char *rest = text_quoted(parser->at);
    return syntax_error(parser, "expected %s at %s", what, *parser->at ? rest : "the end");
}

static const Formula *keep(Parser *parser, Formula formula)
{
    return scene_copy(parser->reader->scene, &formula, sizeof formula);
}

const Formula *constant_formula(SceneReader *reader, double number)
{
    return keep(&(Parser){reader}, (Formula){FORMULA_NUMBER, {number}});
}

static bool is_name_character(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return character == '_' || g_unichar_isalnum(character) || g_unichar_ismark(character);
}

/* A minus with no space round it is part of a name, as in center-x. */
static size_t name_length(const char *start)
{
    const char *at = start;
    while (is_name_character(at) || (*at == '-' && at > start && is_name_character(at + 1)))
        at = g_utf8_next_char(at);
    return (size_t)(at - start);
}

static void advance(Parser *parser, size_t length)
{
    parser->at += length;
    parser->at += strspn(parser->at, " \t\r\n");
}

static bool take(Parser *parser, const char *symbol)
{
    bool is_there = g_str_has_prefix(parser->at, symbol) &&
                    (!g_ascii_isalpha(*symbol) || name_length(parser->at) == strlen(symbol));
    if (is_there)
        advance(parser, strlen(symbol));
    return is_there;
}

static Name take_name(Parser *parser)
{
    g_autofree char *word = g_strndup(parser->at, name_length(parser->at));
    if (!*word)
        expected(parser, "a name");
    advance(parser, strlen(word));
    return name_intern(word);
}

static bool is_at_quote(const Parser *parser)
{
    return *parser->at == '\'' || *parser->at == '"';
}

/* NULL after an error. The caller frees it. */
static char *take_quoted(Parser *parser)
{
    const char *start = parser->at + 1;
    const char *end = strchr(start, *parser->at);
    if (!end) {
        syntax_error(parser, "a quote is not closed");
        return NULL;
    }
    advance(parser, (size_t)(end + 1 - parser->at));
    return g_strndup(start, (size_t)(end - start));
}

/* What follows the dot after a node. The members of a property have dots of their own:
 * loot.0.count. */
static Name take_member(Parser *parser)
{
    size_t length = name_length(parser->at);
    while (length > 0 && parser->at[length] == '.' && name_length(parser->at + length + 1) > 0)
        length += 1 + name_length(parser->at + length + 1);
    g_autofree char *word =
        is_at_quote(parser) ? take_quoted(parser) : g_strndup(parser->at, length);
    if (word && !*word)
        expected(parser, "a name");
    advance(parser, length);
    return name_intern(word);
}

/* An argument that is a list of names. It ends at a comma or a bracket that is not in quotes. */
static Name take_names(Parser *parser, NameUseKind kind)
{
    const char *start = parser->at;
    while (*parser->at && !strchr(",)", *parser->at) && !parser->has_failed) {
        if (is_at_quote(parser))
            g_free(take_quoted(parser));
        else
            parser->at++;
    }
    g_autofree char *names = g_strndup(start, (size_t)(parser->at - start));
    if (!*names)
        expected(parser, "a name");
    Name name = parser->has_failed
                    ? NULL
                    : parse_name(parser->reader, g_strchomp(names), parser->place, kind);
    parser->has_failed |= !name;
    return name;
}

static const Formula *parse_expression(Parser *parser, int precedence);

static void parse_argument(Parser *parser, char type, Formula *call)
{
    if (type == 'v') {
        const Formula *value = parse_expression(parser, 0);
        call->operands[call->operands[1] ? 2 : call->operands[0] != NULL] = value;
    } else if (type == 'k') {
        g_autofree char *keys = g_strndup(parser->at, strcspn(parser->at, ")"));
        call->keys = parse_binding(parser->reader, keys, parser->place);
        advance(parser, strlen(keys));
    } else {
        NameUseKind kind = type == 'c'   ? REFER_TO_COLLIDER
                           : type == 'p' ? REFER_TO_POINT
                           : type == 't' ? REFER_TO_THING
                                         : REFER_TO_NODE;
        *(call->node ? &call->name : &call->node) = take_names(parser, kind);
    }
}

static const Formula *parse_call(Parser *parser, Name name)
{
    const char *names[G_N_ELEMENTS(FUNCTIONS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
        names[i] = FUNCTIONS[i].name;
        if (strcmp(name, FUNCTIONS[i].name) != 0)
            continue;
        Formula call = {FUNCTIONS[i].kind};
        for (const char *type = FUNCTIONS[i].parameters;
             *type && !(*type == '?' && *parser->at == ')'); type++) {
            bool is_first = type == FUNCTIONS[i].parameters + (*FUNCTIONS[i].parameters == '?');
            if (*type != '?' && !is_first && !take(parser, ","))
                return expected(parser, "a comma");
            if (*type != '?')
                parse_argument(parser, *type, &call);
        }
        if (call.kind == FORMULA_PROPERTY && call.operands[0] &&
            call.operands[0]->kind == FORMULA_TEXT)
            refer_to_member(parser->reader, call.node, name_intern(call.operands[0]->constant.text),
                            parser->place, parser->owner);
        return take(parser, ")") ? keep(parser, call) : expected(parser, "a closing bracket");
    }
    g_autofree char *hint = text_suggestion(name, names);
    return syntax_error(parser, "there is no function \"%s\"%s", name, hint);
}

static const Formula *parse_member(Parser *parser, Name node)
{
    Name name = take_member(parser);
    if (!name)
        return NULL;
    const Field *field = field_named(name);
    if (node == NAME_POINTER && field != field_named("x") && field != field_named("y"))
        return syntax_error(parser, "the pointer has only x and y");
    refer(parser->reader, (NameUse){REFER_TO_POINT, node, parser->place});
    if (field && field->type == FIELD_COLOUR)
        return syntax_error(parser, "\"%s\" is a colour, not a number", name);
    if (field)
        return keep(parser, (Formula){FORMULA_FIELD, .node = node, .field = field});
    for (Measure measure = 0; MEASURE_NAMES[measure]; measure++)
        if (strcmp(name, MEASURE_NAMES[measure]) == 0)
            return keep(parser, (Formula){FORMULA_MEASURE, .node = node, .measure = measure});
    refer_to_member(parser->reader, node, name, parser->place, parser->owner);
    return keep(parser,
                (Formula){FORMULA_MEMBER, .node = node, .name = name, .query = query_named(name)});
}

static const Formula *parse_number(Parser *parser)
{
    g_autofree char *digits = g_strndup(parser->at, strspn(parser->at, "0123456789."));
    double number = 0;
    if (!text_to_number(digits, &number) || number > LIMIT_COORDINATE)
        return expected(parser, "a number of at most 100000000");
    parser->at += strlen(digits);
    size_t unit = g_str_has_prefix(parser->at, "ms") ? 2 : *parser->at == 's';
    parser->has_unit |= unit > 0;
    advance(parser, unit);
    return constant_formula(parser->reader, unit == 2 ? number / 1000 : number);
}

/* A text or, before a dot, the name of a node. */
static const Formula *parse_quoted(Parser *parser)
{
    g_autofree char *text = take_quoted(parser);
    if (text && *text && take(parser, "."))
        return parse_member(parser, name_intern(text));
    return text ? keep(parser, (Formula){FORMULA_TEXT,
                                         text_value(scene_string(parser->reader->scene, text))})
                : NULL;
}

static const Formula *parse_term(Parser *parser)
{
    if (take(parser, "-")) {
        const Formula *operand = parse_expression(parser, PRECEDENCE_OF_TERM);
        if (operand && operand->kind == FORMULA_NUMBER)
            return constant_formula(parser->reader, -operand->constant.number);
        return keep(parser, (Formula){FORMULA_SUBTRACT, .operands = {NULL, operand}});
    }
    if (take(parser, "(")) {
        const Formula *inner = parse_expression(parser, 0);
        return take(parser, ")") ? inner : expected(parser, "a closing bracket");
    }
    if (g_ascii_isdigit(*parser->at) || *parser->at == '.')
        return parse_number(parser);
    if (is_at_quote(parser))
        return parse_quoted(parser);
    if (take(parser, "true"))
        return constant_formula(parser->reader, 1);
    if (take(parser, "false"))
        return constant_formula(parser->reader, 0);
    if (name_length(parser->at) == 0)
        return expected(parser, "a number, a text or a name");

    Name name = take_name(parser);
    if (take(parser, "("))
        return parse_call(parser, name);
    if (take(parser, "."))
        return parse_member(parser, name);
    refer(parser->reader, (NameUse){REFER_TO_VARIABLE, name, parser->place, parser->owner});
    return keep(parser, (Formula){FORMULA_VARIABLE, .name = name});
}

static bool take_operator(Parser *parser, int precedence, FormulaKind *kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS) && !parser->has_failed; i++) {
        *kind = OPERATORS[i].kind;
        if (OPERATORS[i].precedence == precedence && take(parser, OPERATORS[i].symbol))
            return true;
    }
    return false;
}

static const Formula *parse_expression(Parser *parser, int precedence)
{
    bool is_negated = precedence == PRECEDENCE_OF_NOT && take(parser, "not");
    if ((is_negated || precedence == PRECEDENCE_OF_TERM) && ++parser->parts > LIMIT_FORMULA_PARTS)
        return syntax_error(parser, "it is past the limit of %d parts", LIMIT_FORMULA_PARTS);
    if (is_negated)
        return keep(parser,
                    (Formula){FORMULA_NOT, .operands = {parse_expression(parser, precedence)}});
    if (precedence == PRECEDENCE_OF_TERM)
        return parse_term(parser);
    const Formula *left = parse_expression(parser, precedence + 1);
    for (FormulaKind kind; take_operator(parser, precedence, &kind);)
        left = keep(parser,
                    (Formula){kind, .operands = {left, parse_expression(parser, precedence + 1)}});
    return left;
}

static const Formula *parse_whole(Parser *parser)
{
    guint references = parser->reader->references->len;
    advance(parser, 0);
    const Formula *formula = parse_expression(parser, 0);
    if (*parser->at)
        expected(parser, "an operator, such as + or and,");
    if (!parser->has_failed)
        return formula;
    g_array_set_size(parser->reader->references, references); /* drop the names it seemed to use */
    return NULL;
}

const Formula *parse_formula(SceneReader *reader, const char *text, Place place, const Node *owner)
{
    return parse_whole(&(Parser){reader, owner, place, text, text});
}

const Formula *read_formula(SceneReader *reader, const Element *element, const char *name,
                            const Node *owner)
{
    const Attribute *attribute = element_attribute(element, name);
    return attribute ? parse_formula(reader, attribute->value, attribute->place, owner) : NULL;
}

const Formula *read_time(SceneReader *reader, const Element *element, const char *name,
                         const Node *owner)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return NULL;
    Parser parser = {reader, owner, attribute->place, attribute->value, attribute->value};
    const Formula *formula = parse_whole(&parser);
    if (!formula || formula->kind != FORMULA_NUMBER || formula->constant.number == 0 ||
        parser.has_unit)
        return formula;
    value_reject(reader->faults, attribute, "a time such as 100ms or 2s");
    return NULL;
}

const Formula *read_condition(SceneReader *reader, const Element *element, const Node *owner)
{
    const Formula *condition = read_formula(reader, element, "if", owner);
    return condition || !element_attribute(element, "if") ? condition : constant_formula(reader, 0);
}

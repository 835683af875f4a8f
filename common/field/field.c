#include "field/field.h"

#include "base/alloc.h"

#include <ctype.h>
#include <libintl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The operations are grouped by how many values they take.
typedef enum {
    PUSH_NUMBER,
    PUSH_X,
    PUSH_Y,
    PUSH_Z,
    NEGATE,
    SINE,
    COSINE,
    TANH,
    ABSOLUTE,
    ROOT,
    EXPONENTIAL,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    MINIMUM,
    MAXIMUM,
} Operation;

static const struct {
    const char *name;
    Operation operation;
} WORDS[] = {{"x", PUSH_X},  {"y", PUSH_Y},        {"z", PUSH_Z},    {"pi", PUSH_NUMBER},
             {"sin", SINE},  {"cos", COSINE},      {"tanh", TANH},   {"abs", ABSOLUTE},
             {"sqrt", ROOT}, {"exp", EXPONENTIAL}, {"min", MINIMUM}, {"max", MAXIMUM}};

typedef enum { BIND_ANY, BIND_SUM, BIND_PRODUCT, BIND_SIGN, BIND_POWER } Binding;

typedef struct {
    const char *next;
    int nesting;
    Field *field;
    Error *error;
} Compiler;

static char peek(Compiler *compiler) {
    compiler->next += strspn(compiler->next, " \t");
    return *compiler->next;
}

static bool refuse(Compiler *compiler, const char *wanted) {
    if (!peek(compiler)) {
        return FAIL(compiler->error, gettext("expected %s at the end"), wanted);
    }
    return FAIL(compiler->error, gettext("expected %s at '%.12s'"), wanted, compiler->next);
}

static bool expect(Compiler *compiler, char sign) {
    if (peek(compiler) != sign) {
        return refuse(compiler, (char[]){'\'', sign, '\'', 0});
    }
    compiler->next++;
    return true;
}

static void emit(Compiler *compiler, Operation operation, double number) {
    compiler->field->steps[compiler->field->count++] =
        (FieldStep){.operation = (uint8_t)operation, .number = number};
}

// NOLINTBEGIN(misc-no-recursion): it goes FIELD_MOST_NESTING deep at most.
static bool compile_expression(Compiler *compiler, Binding outer);

static bool compile_call(Compiler *compiler, Operation operation) {
    if (!expect(compiler, '(') || !compile_expression(compiler, BIND_ANY)) {
        return false;
    }
    bool takes_two = operation >= ADD;
    if (takes_two && (!expect(compiler, ',') || !compile_expression(compiler, BIND_ANY))) {
        return false;
    }
    if (!expect(compiler, ')')) {
        return false;
    }
    emit(compiler, operation, 0);
    return true;
}

static bool compile_word(Compiler *compiler) {
    const char *word = compiler->next;
    while (isalpha((unsigned char)*compiler->next)) {
        compiler->next++;
    }
    size_t size = (size_t)(compiler->next - word);
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        Operation operation = WORDS[i].operation;
        if (strlen(WORDS[i].name) != size || strncasecmp(word, WORDS[i].name, size) != 0) {
            continue;
        }
        if (operation < NEGATE) {
            emit(compiler, operation, M_PI);
            return true;
        }
        return compile_call(compiler, operation);
    }
    return FAIL(
        compiler->error,
        gettext("unknown word '%.*s'; use x, y, z, pi, sin, cos, tanh, abs, sqrt, exp, min or max"),
        size < 20 ? (int)size : 20, word);
}

static bool compile_operand(Compiler *compiler) {
    unsigned char first = (unsigned char)peek(compiler);
    if (isalpha(first)) {
        return compile_word(compiler);
    }
    if (first == '(') {
        compiler->next++;
        return compile_expression(compiler, BIND_ANY) && expect(compiler, ')');
    }
    if (first == '-' || first == '+') {
        compiler->next++;
        if (!compile_expression(compiler, BIND_SIGN)) {
            return false;
        }
        if (first == '-') {
            emit(compiler, NEGATE, 0);
        }
        return true;
    }
    char *end = NULL;
    double number = strtod(compiler->next, &end);
    if (end == compiler->next) {
        return refuse(compiler, gettext("a number, a word or '('"));
    }
    compiler->next = end;
    emit(compiler, PUSH_NUMBER, number);
    return true;
}

// This takes every operator that binds more tightly than `outer`.
static bool compile_expression(Compiler *compiler, Binding outer) {
    static const char SIGNS[] = "+-*/^";
    static const Binding BINDINGS[] = {BIND_SUM, BIND_SUM, BIND_PRODUCT, BIND_PRODUCT, BIND_POWER};
    if (++compiler->nesting > FIELD_MOST_NESTING) {
        return FAIL(compiler->error, gettext("it is nested more than %d deep"), FIELD_MOST_NESTING);
    }
    if (!compile_operand(compiler)) {
        return false;
    }
    while (peek(compiler)) {
        const char *sign = strchr(SIGNS, *compiler->next);
        if (!sign || BINDINGS[sign - SIGNS] <= outer) {
            break;
        }
        compiler->next++;
        // Powers group from the right.
        if (!compile_expression(compiler, *sign == '^' ? BIND_SIGN : BINDINGS[sign - SIGNS])) {
            return false;
        }
        emit(compiler, (Operation)(ADD + (sign - SIGNS)), 0);
    }
    compiler->nesting--;
    return true;
}
// NOLINTEND(misc-no-recursion)

bool field_compile(const char *text, Field *field, Error *error) {
    field->count = 0;
    if (strlen(text) > FIELD_MOST_BYTES) {
        return FAIL(error, gettext("it is over the limit of %d bytes"), FIELD_MOST_BYTES);
    }
    Compiler compiler = {.next = text, .field = field, .error = error};
    if (!compile_expression(&compiler, BIND_ANY)) {
        return false;
    }
    if (peek(&compiler)) {
        return refuse(&compiler, gettext("one of + - * / ^"));
    }
    return true;
}

// `a` is unused where the operation takes one value.
static double apply(Operation operation, double a, double b) {
    switch (operation) {
    case NEGATE:
        return -b;
    case SINE:
        return sin(b);
    case COSINE:
        return cos(b);
    case TANH:
        return tanh(b);
    case ABSOLUTE:
        return fabs(b);
    case ROOT:
        return sqrt(b);
    case EXPONENTIAL:
        return exp(b);
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return a / b;
    case POWER:
        return pow(a, b);
    case MINIMUM:
        return fmin(a, b);
    default:
        return fmax(a, b);
    }
}

double field_at(const Field *field, double x, double y, double z) {
    // A value waits here for each level of nesting, and a second in min or max.
    double waiting[2 * FIELD_MOST_NESTING] = {0};
    int count = 0;
    double top = 0;
    for (const FieldStep *step = field->steps; step < field->steps + field->count; step++) {
        if (step->operation < NEGATE) {
            waiting[count++] = top;
            top = (double[]){step->number, x, y, z}[step->operation];
        } else if (step->operation < ADD) {
            top = apply(step->operation, 0, top);
        } else {
            count--;
            top = apply(step->operation, waiting[count], top);
        }
    }
    return top;
}

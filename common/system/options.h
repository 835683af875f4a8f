// Command lines, described by a table that also makes the --help text.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { EXIT_USAGE = 2, MOST_OPTIONS = 80 };

// Exactly one of `flag`, `text` and `number` is set. A number takes a range, or `choices`. A text
// with no argument becomes "yes".
typedef struct {
    const char *name;
    const char *argument;
    const char *help;
    bool *flag;
    const char **text;
    int *number;
    int low;
    int high;
    // Ends with NULL. The number becomes the index of the word given.
    const char *const *choices;
    // Makes `text` an array with room for `high`, which each use of the option adds to.
    int *count;
} Option;

typedef struct {
    const char *program;
    // What follows "Usage: PROGRAM ", up to the list of options.
    const char *usage;
    const Option *options;
    int option_count;
    bool takes_operands;
} CommandLine;

const char *program_version(void);

// Returns the index of the first operand. Exits on --help, --version and wrong usage.
int options_parse(const CommandLine *line, int argc, char **argv);

_Noreturn void options_refuse(const CommandLine *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Copies the value of the named option, and refuses one that is too long or not printable.
void options_copy_text(const CommandLine *line, const char *name, const char *value, char *out,
                       size_t capacity);

#include "system/options.h"

#include "system/log.h"
#include "system/text.h"
#include "system/words.h"

#include <assert.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_HELP = 'h', CODE_VERSION = 256, CODE_FIRST_OPTION };

const char *program_version(void) {
    return SNAKEFOLD_VERSION;
}

void options_refuse(const CommandLine *line, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    log_line("%s: %s", line->program, cause);
    log_line("Try '%s --help'.", line->program);
    exit(EXIT_USAGE);
}

static void print_option(const char *name, const char *argument, const char *help) {
    char left[64];
    snprintf(left, sizeof left, "--%s %s", name, argument ? argument : "");
    printf("  %-24s %s\n", left, help);
}

static void print_help(const CommandLine *line) {
    printf("Usage: %s %s\n\nOptions:\n", line->program, line->usage);
    for (int i = 0; i < line->option_count; i++) {
        print_option(line->options[i].name, line->options[i].argument, line->options[i].help);
    }
    print_option("help", NULL, "show this text");
    print_option("version", NULL, "show the version");
}

static void store(const CommandLine *line, const Option *option, const char *value) {
    if (option->flag) {
        *option->flag = true;
    } else if (!option->argument) {
        *option->text = "yes";
    } else if (value[0] == '\0') {
        options_refuse(line, "--%s needs a value", option->name);
    } else if (option->count) {
        if (*option->count == option->high) {
            options_refuse(line, "--%s can be given at most %d times", option->name, option->high);
        }
        option->text[(*option->count)++] = value;
    } else if (option->text) {
        *option->text = value;
    } else if (option->choices) {
        *option->number = words_find(option->choices, value);
        if (*option->number < 0) {
            options_refuse(line, "--%s takes one of %s, not '%s'", option->name,
                           words_join(option->choices).text, value);
        }
    } else if (!text_to_int(value, option->low, option->high, option->number)) {
        options_refuse(line, "--%s takes a whole number from %d to %d, not '%s'", option->name,
                       option->low, option->high, value);
    }
}

int options_parse(const CommandLine *line, int argc, char **argv) {
    assert(line->option_count <= MOST_OPTIONS);
    struct option known[MOST_OPTIONS + 3] = {{"help", no_argument, NULL, CODE_HELP},
                                             {"version", no_argument, NULL, CODE_VERSION}};
    for (int i = 0; i < line->option_count; i++) {
        const Option *option = &line->options[i];
        known[i + 2] =
            (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                            CODE_FIRST_OPTION + i};
    }
    for (int code = 0; (code = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (code >= CODE_FIRST_OPTION) {
            store(line, &line->options[code - CODE_FIRST_OPTION], optarg);
        } else if (code == CODE_HELP) {
            print_help(line);
            exit(EXIT_SUCCESS);
        } else if (code == CODE_VERSION) {
            printf("%s %s\n", line->program, SNAKEFOLD_VERSION);
            exit(EXIT_SUCCESS);
        } else if (code == ':') {
            options_refuse(line, "%s needs a value", argv[optind - 1]);
        } else if (optopt > 0 && optopt < CODE_VERSION) {
            options_refuse(line, "unknown option '-%c'", optopt);
        } else {
            options_refuse(line, "unknown option '%s'", argv[optind - 1]);
        }
    }
    if (optind < argc && !line->takes_operands) {
        options_refuse(line, "unexpected argument '%s'", argv[optind]);
    }
    return optind;
}

void options_copy_text(const CommandLine *line, const char *name, const char *value, char *out,
                       size_t capacity) {
    if (strlen(value) >= capacity || !text_is_printable(value)) {
        options_refuse(line, "--%s takes printable text of at most %zu bytes", name, capacity - 1);
    }
    memcpy(out, value, strlen(value) + 1);
}

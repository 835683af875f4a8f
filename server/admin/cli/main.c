#include "cli/admin_client.h"
#include "cli/command_line.h"
#include "cli/state_copy.h"
#include "net/keys.h"
#include "server/backup.h"
#include "server/state_check.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/signals.h"
#include "system/table.h"
#include "system/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_DIGITS_SHOWN = 12 };

// The string may hold a path, which can be longer than a Text and need not be UTF-8.
__attribute__((format(printf, 1, 2))) static json_t *printable(const char *format, ...) {
    char text[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char shown[PATH_MAX];
    text_copy_printable(shown, sizeof shown, text);
    return json_string(shown);
}

// The server would look for a file from its own working directory.
static void make_map_paths_absolute(const AdminCommandLine *given) {
    Bytes list = {0};
    const char *rest = given->operand;
    Path item;
    while (path_list_next(&rest, &item)) {
        Path file;
        bool is_file = strpbrk(item.text, "./") && realpath(item.text, file.text);
        bytes_print(&list, "%s%s", list.size ? "," : "", is_file ? file.text : item.text);
    }
    json_object_set_new(given->request, "map", json_stringn((const char *)list.data, list.size));
    bytes_free(&list);
}

static json_t *back_up(const char *directory, const char *file, Error *error) {
    json_t *question = json_pack("{ss}", "command", "status");
    json_t *status = admin_client_ask(directory, question, error);
    const char *told = json_field_text(status, "key_file");
    Path key_file = told[0] ? path_of("%s", told) : state_key_file(directory);
    bool is_shared = strcmp(json_field_text(status, "database"), "postgresql") == 0;
    json_decref(question);
    json_decref(status);
    if (is_shared) {
        error_format(
            error, "this server uses PostgreSQL; back that up with pg_dump, and keep a copy of %s",
            key_file.text);
        return NULL;
    }
    if (!backup_make(directory, key_file.text, file, error)) {
        return NULL;
    }
    json_t *message = printable("Saved %s, and the server's secret key beside it.", file);
    return json_pack("{so so so}", "message", message, "file", printable("%s", file), "key_file",
                     printable("%s.key", file));
}

static json_t *restore(const char *directory, const char *file, Error *error) {
    Path old_state;
    if (!keys_start(error) || !backup_restore(directory, file, &old_state, error)) {
        return NULL;
    }
    json_t *message = printable("Restored. What it replaced is in %s.", old_state.text);
    return json_pack("{so so}", "message", message, "set_aside", printable("%s", old_state.text));
}

static json_t *copy_to(const char *directory, const char *url, Error *error) {
    json_t *rows = state_copy(directory, url, error);
    if (!rows) {
        return NULL;
    }
    json_t *message =
        printable("Copied %d players and %d results, and checked every row. Give each server "
                  "%s as its key-file.",
                  json_field_int(rows, "players"), json_field_int(rows, "results"),
                  state_key_file(directory).text);
    return json_pack("{so so}", "message", message, "rows", rows);
}

static json_t *carry_out(const AdminCommandLine *given, Error *error) {
    const char *directory = given->state_directory.text;
    bool backs_up = strcmp(given->command, "backup") == 0;
    if (backs_up || strcmp(given->command, "restore") == 0) {
        // A signal only stops the copying. It ends the program once the draft is gone.
        sigset_t signals = signals_from_outside();
        sigprocmask(SIG_BLOCK, &signals, NULL);
        json_t *result = NULL;
        if (backs_up) {
            result = back_up(directory, given->operand, error);
        } else {
            result = restore(directory, given->operand, error);
        }
        sigprocmask(SIG_UNBLOCK, &signals, NULL);
        return result;
    }
    if (strcmp(given->command, "copy-to") == 0) {
        return copy_to(directory, given->operand, error);
    }
    if (strcmp(given->command, "map") == 0) {
        make_map_paths_absolute(given);
    }
    return admin_client_ask(directory, given->request, error);
}

static void print_line(Text line) {
    Text shown;
    text_copy_printable(shown.text, sizeof shown.text, line.text);
    puts(shown.text);
}

static void print_reports(const json_t *reports) {
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        const json_t *chat = json_object_get(report, "chat");
        print_line(text_of("%s  %s (%.*s) reports: %s", json_field_text(report, "made_at"),
                           json_field_text(report, "name"), KEY_DIGITS_SHOWN,
                           json_field_text(report, "key"), json_field_text(report, "text")));
        if (json_field_text(report, "about_key")[0]) {
            print_line(text_of("    It is about %s, whose key is %s",
                               json_field_text(report, "about"),
                               json_field_text(report, "about_key")));
        }
        for (size_t line = 0; line < json_array_size(chat); line++) {
            const json_t *said = json_array_get(chat, line);
            print_line(text_of("    %s: %s", json_field_text(said, "name"),
                               json_field_text(said, "text")));
        }
    }
}

static void print_for_people(const char *command, json_t *result) {
    const char *message = json_string_value(json_object_get(result, "message"));
    if (message) {
        puts(message);
    } else if (strcmp(command, "export") == 0) {
        json_dumpf(result, stdout, JSON_INDENT(2));
        putchar('\n');
    } else if (strcmp(command, "reports") == 0 && json_array_size(result) > 0) {
        print_reports(result);
    } else if (json_is_object(result)) {
        table_print_fields(result);
    } else {
        for (size_t i = 0; i < json_array_size(result); i++) {
            json_object_del(json_array_get(result, i), "given_by_key");
            json_t *key = json_object_get(json_array_get(result, i), "key");
            if (key) {
                json_string_set(key,
                                text_of("%.*s", KEY_DIGITS_SHOWN, json_string_value(key)).text);
            }
        }
        table_print(result);
    }
    const json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        log_line("warning: %s", json_string_value(json_array_get(warnings, i)));
    }
}

int main(int argc, char **argv) {
    AdminCommandLine given = admin_command_line_read(argc, argv);
    Error error;
    json_t *result = carry_out(&given, &error);
    json_decref(given.request);
    if (!result) {
        log_line("snakefold-admin: %s", error.text);
        return EXIT_FAILURE;
    }
    if (given.json) {
        json_line_print(json_incref(result));
    } else {
        print_for_people(given.command, result);
    }
    json_decref(result);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_line("snakefold-admin: the result could not be written");
        return EXIT_FAILURE;
    }
    if (given.wait) {
        admin_client_wait_for_exit(given.state_directory.text);
    }
    return EXIT_SUCCESS;
}

#include "session/known_servers.h"

#include "system/translate.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { FILE_MOST_BYTES = 4 << 20 };
static const char HEADER[] = "snakefold-known-servers 1";

void known_servers_init(KnownServers *known, const char *file, const char *host, int port) {
    *known = (KnownServers){.file = path_of("%s", file)};
    snprintf(known->server, sizeof known->server, "%s:%d", host, port);
    for (char *letter = known->server; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
}

// The file is only ever appended to, so the last line for a server is the one that counts.
static bool find_pin(const KnownServers *known, char *text, bool *pinned, Key *pin, Error *error) {
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        char first[sizeof known->server];
        char second[2 * KEY_BYTES + 2] = "";
        if (sscanf(line, "%299s %65s", first, second) < 1) {
            continue;
        }
        if (strcmp(first, "snakefold-known-servers") == 0 && strcmp(second, "1") != 0) {
            return FAIL(error, _("%s is from a later release of the game."), known->file.text);
        }
        if (strcasecmp(first, known->server) == 0) {
            *pinned = key_from_text(second, pin);
            if (!*pinned) {
                return FAIL(error, _("The line for %s in %s is damaged. Mend or delete it."),
                            known->server, known->file.text);
            }
        }
    }
    return true;
}

static bool add_pin(const KnownServers *known, const Bytes *text, const Key *key, Error *error) {
    Bytes lines = {0};
    // The text ends with its terminator.
    if (text->size <= 1) {
        bytes_print(&lines, "%s\n", HEADER);
    } else if (text->data[text->size - 2] != '\n') {
        bytes_print(&lines, "\n");
    }
    bytes_print(&lines, "%s %s\n", known->server, key_text(key).text);
    bool good = file_append(known->file.text, lines.data, lines.size, error);
    bytes_free(&lines);
    return good;
}

static bool check_key(const KnownServers *known, const Key *pin, const Key *key, Error *error) {
    if (known->has_trusted && !key_equals(key, &known->trusted)) {
        return FAIL(error, _("%s does not have the key that you gave. It has %s."), known->server,
                    key_text(key).text);
    }
    if (!known->has_trusted && pin && !key_equals(key, pin)) {
        return FAIL(
            error,
            _("The key of %s has changed since you last played there. Either the server was "
              "set up afresh, or someone is posing as it. If its operator confirms the new "
              "key, join with --server-key %s"),
            known->server, key_text(key).text);
    }
    return true;
}

// `text` is that of the file, and is empty if there is none.
static bool check_and_pin(const KnownServers *known, const Bytes *text, const Key *key,
                          Error *error) {
    bool pinned = false;
    Key pin;
    if (text->size > 0) {
        // Finding the pin cuts the text into lines, so it works on a copy.
        Bytes copy = {0};
        bytes_append(&copy, text->data, text->size);
        // A power cut can leave zeros in the file, which would hide every pin after them.
        for (size_t i = 0; i + 1 < copy.size; i++) {
            if (copy.data[i] == '\0') {
                copy.data[i] = '\n';
            }
        }
        bool is_readable = find_pin(known, (char *)copy.data, &pinned, &pin, error);
        bytes_free(&copy);
        if (!is_readable) {
            return false;
        }
    }
    if (!check_key(known, pinned ? &pin : NULL, key, error)) {
        return false;
    }
    if (pinned && key_equals(&pin, key)) {
        return true;
    }
    return add_pin(known, text, key, error);
}

static bool accepts(void *context, const Key *key, Error *error) {
    const KnownServers *known = context;
    Bytes text = {0};
    bool good = true;
    if (access(known->file.text, F_OK) == 0) {
        good = file_read_text(known->file.text, FILE_MOST_BYTES, &text, error);
    }
    if (good) {
        good = check_and_pin(known, &text, key, error);
    }
    bytes_free(&text);
    return good;
}

KeyCheck known_servers_check(KnownServers *known) {
    return (KeyCheck){.accepts = accepts, .context = known};
}

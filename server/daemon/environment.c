#include "daemon/environment.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Path environment_name(const Setting *setting) {
    Path name = path_of("SNAKEFOLD_%s_%s", setting->section, setting->name);
    for (char *letter = name.text; *letter; letter++) {
        *letter = (char)(isalnum((unsigned char)*letter) ? toupper((unsigned char)*letter) : '_');
    }
    return name;
}

// An orchestrator sets variables of its own that start alike, so this is no error.
static void warn_if_misspelt(const ConfigTable *table, const char *variable) {
    size_t size = strcspn(variable, "=");
    bool has_section = false;
    for (const Setting *key = table->keys; key < table->keys + table->first_room_key; key++) {
        Path name = environment_name(key);
        if (strlen(name.text) == size && strncmp(name.text, variable, size) == 0) {
            return;
        }
        has_section |= strncmp(name.text, variable, strlen(name.text) - strlen(key->name)) == 0;
    }
    if (has_section) {
        log_line("warning: %.*s is not a setting, so it is ignored", (int)size, variable);
    }
}

bool environment_apply(ConfigTable *table, Error *error) {
    for (char **variable = environ; *variable; variable++) {
        warn_if_misspelt(table, *variable);
    }
    for (Setting *key = table->keys; key < table->keys + table->count; key++) {
        Path name = environment_name(key);
        const char *value = getenv(name.text);
        if (value && !setting_parse(key, value, error)) {
            return FAIL(error, "%s %s", name.text, error->text);
        }
        key->line = value ? FROM_ENVIRONMENT : key->line;
    }
    return true;
}

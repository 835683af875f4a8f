#include "daemon/setup_check.h"

#include "daemon/environment.h"

bool check_blame(Check *check, const char *key) {
    const Setting *setting = config_key(&check->table, key);
    if (setting->line == FROM_ENVIRONMENT) {
        error_format(check->error, "%s: %s", environment_name(setting).text, check->error->text);
    } else if (setting->line) {
        error_format(check->error, "%s:%d: %s", check->file, setting->line, check->error->text);
    }
    return false;
}

bool check_is_from_file(Check *check, const char *key) {
    return config_key(&check->table, key)->line > 0;
}

void check_settle_path(Check *check, const char *key, Path *path) {
    if (path->text[0] && check_is_from_file(check, key)) {
        *path = path_from(check->config->maps.base.text, path->text);
    }
}

bool check_look_up(Check *check, Endpoint *endpoint, const char *key) {
    return address_resolve(endpoint->host, endpoint->port, &endpoint->address, check->error) ||
           check_blame(check, key);
}

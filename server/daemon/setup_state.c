#include "daemon/setup_check.h"

#include "net/server_link.h"
#include "postgres/postgres.h"
#include "system/text.h"

// Of a secret and its file, the one from the flags or the environment wins over the config file's.
static bool settle_secret(Check *check, const char *key, Path *file) {
    const Setting *secret = config_key(&check->table, key);
    Path file_key = path_of("%s-file", key);
    int file_line = config_key(&check->table, file_key.text)->line;
    if (secret->text[0] && file->text[0] && secret->line > 0 && file_line > 0) {
        error_format(check->error, "set '%s' or '%s-file', not both", secret->name, secret->name);
        return check_blame(check, file_key.text);
    }
    bool is_overridden = secret->text[0] && file_line != 0 && (secret->line == 0 || file_line > 0);
    check_settle_path(check, file_key.text, file);
    return !file->text[0] || is_overridden ||
           password_read(file->text, secret->text, secret->capacity, check->error) ||
           check_blame(check, file_key.text);
}

static bool settle_backups(Check *check) {
    Config *config = check->config;
    BackupSettings *backups = &config->backups;
    check_settle_path(check, "backups.folder", &backups->folder);
    backups->folder = backups->folder.text[0] ? backups->folder
                                              : path_of("%s/backups", config->state_directory.text);
    if (!backups->every[0] ||
        (!config->database[0] && text_to_seconds(backups->every, &backups->seconds))) {
        return true;
    }
    error_format(check->error, config->database[0]
                                   ? "[backups] is for SQLite; back PostgreSQL up with pg_dump"
                                   : "'every' takes a time such as 12h or 1d");
    return check_blame(check, "backups.every");
}

static bool check_address(Check *check, const char *key, bool is_url) {
    const Setting *setting = config_key(&check->table, key);
    ServerLink link;
    if (!setting->text[0] ||
        (server_link_parse(setting->text, 0, &link, check->error) && link.is_url == is_url)) {
        return true;
    }
    error_format(check->error, "'%s' takes %s", setting->name,
                 is_url ? "a link such as wss://example.org/one/" : "HOST or HOST:PORT");
    return check_blame(check, key);
}

bool setup_state(Check *check) {
    Config *config = check->config;
    if (!config->state_directory.text[0]) {
        error_format(check->error, "'state-dir' needs a folder");
        return check_blame(check, "server.state-dir");
    }
    check_settle_path(check, "server.state-dir", &config->state_directory);
    check_settle_path(check, "server.key-file", &config->key_file);
    config->key_file = config->key_file.text[0]
                           ? config->key_file
                           : path_of("%s/server.key", config->state_directory.text);
    return settle_secret(check, "server.password", &config->password_file) &&
           settle_secret(check, "server.database", &config->database_file) &&
           (!config->database[0] || postgres_check_url(config->database, check->error) ||
            check_blame(check, "server.database")) &&
           check_address(check, "server.public-address", false) &&
           check_address(check, "web.public-socket", true) && settle_backups(check);
}

#include "daemon/setup.h"

#include "base/numbers.h"
#include "net/server_link.h"
#include "postgres/postgres.h"
#include "system/name.h"
#include "system/text.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// A setting has this as its `line` once a variable has given it.
enum { FROM_ENVIRONMENT = -1 };

// This returns a name such as SNAKEFOLD_LIMITS_MAX_PLAYERS.
static Text environment_name(const Setting *setting) {
    Text name = text_of("SNAKEFOLD_%s_%s", setting->section, setting->name);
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
        Text name = environment_name(key);
        if (strlen(name.text) == size && strncmp(name.text, variable, size) == 0) {
            return;
        }
        if (strncmp(name.text, variable, strlen(name.text) - strlen(key->name)) == 0) {
            has_section = true;
        }
    }
    if (has_section) {
        log_line("warning: %.*s is not a setting, so it is ignored", (int)size, variable);
    }
}

// The variables override what the file said.
static bool apply_environment(ConfigTable *table, Error *error) {
    for (char **variable = environ; *variable; variable++) {
        warn_if_misspelt(table, *variable);
    }
    for (Setting *key = table->keys; key < table->keys + table->count; key++) {
        Text name = environment_name(key);
        const char *value = getenv(name.text);
        if (!value) {
            continue;
        }
        if (!setting_parse(key, value, error)) {
            return FAIL(error, "%s %s", name.text, error->text);
        }
        key->line = FROM_ENVIRONMENT;
    }
    return true;
}

typedef struct {
    Config *config;
    ConfigTable table;
    const char *file;
    Error *error;
} Check;

// This puts the key's line or variable, if one set it, before the cause that is in the error. It
// returns false.
static bool fail_at_key(Check *check, const char *key) {
    const Setting *setting = config_key(&check->table, key);
    if (setting->line == FROM_ENVIRONMENT) {
        error_format(check->error, "%s: %s", environment_name(setting).text, check->error->text);
    } else if (setting->line) {
        error_format(check->error, "%s:%d: %s", check->file, setting->line, check->error->text);
    }
    return false;
}

static bool is_from_file(Check *check, const char *key) {
    return config_key(&check->table, key)->line > 0;
}

// A path that the file gave starts from the file's folder.
static void resolve_path(Check *check, const char *key, Path *path) {
    if (path->text[0] && is_from_file(check, key)) {
        *path = path_from(check->config->maps.base.text, path->text);
    }
}

static bool resolve_endpoint(Check *check, Endpoint *endpoint, const char *key) {
    if (!address_resolve(endpoint->host, endpoint->port, &endpoint->address, check->error)) {
        return fail_at_key(check, key);
    }
    return true;
}

// Of a secret and its file, the one from the flags or the environment wins over the config file's.
static bool load_secret(Check *check, const char *key, Path *file) {
    const Setting *secret = config_key(&check->table, key);
    Text file_key = text_of("%s-file", key);
    int file_line = config_key(&check->table, file_key.text)->line;
    if (secret->text[0] && file->text[0] && secret->line > 0 && file_line > 0) {
        error_format(check->error, "set '%s' or '%s-file', not both", secret->name, secret->name);
        return fail_at_key(check, file_key.text);
    }
    bool is_overridden = secret->text[0] && file_line != 0 && (secret->line == 0 || file_line > 0);
    resolve_path(check, file_key.text, file);
    if (!file->text[0] || is_overridden) {
        return true;
    }
    if (!password_read(file->text, secret->text, secret->capacity, check->error)) {
        return fail_at_key(check, file_key.text);
    }
    return true;
}

static bool everyone_can_read(const char *file) {
    Path path;
    struct stat status;
    if (!realpath(file, path.text) || stat(path.text, &status) != 0 ||
        !(status.st_mode & S_IROTH)) {
        return false;
    }
    while (strcmp(path.text, "/") != 0) {
        path = path_folder(path.text);
        if (stat(path.text, &status) != 0 || !(status.st_mode & S_IXOTH)) {
            return false;
        }
    }
    return true;
}

static void warn_of_open_password(Check *check) {
    const Config *config = check->config;
    const char *file =
        is_from_file(check, "server.password") ? check->file : config->password_file.text;
    if (config->settings.password[0] && everyone_can_read(file)) {
        log_line("warning: every user of this machine can read the password in %s", file);
    }
}

static bool set_up_backups(Check *check) {
    Config *config = check->config;
    BackupSettings *backups = &config->backups;
    resolve_path(check, "backups.folder", &backups->folder);
    backups->has_own_folder = backups->folder.text[0];
    if (!backups->has_own_folder) {
        backups->folder = path_of("%s/backups", config->state_directory.text);
    }
    backups->is_by_default = !config_key(&check->table, "backups.every")->line;
    if (backups->is_by_default && (config->database[0] || config->settings.solo)) {
        backups->every[0] = '\0';
    }
    if (!backups->every[0]) {
        return true;
    }
    if (config->database[0]) {
        error_format(check->error, "[backups] is for SQLite; back PostgreSQL up with pg_dump");
        return fail_at_key(check, "backups.every");
    }
    if (!text_to_seconds(backups->every, &backups->seconds)) {
        error_format(check->error, "'every' takes a time such as 12h or 1d");
        return fail_at_key(check, "backups.every");
    }
    return true;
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
    return fail_at_key(check, key);
}

// This covers the folder, the secrets, the database and its backups.
static bool set_up_state(Check *check) {
    Config *config = check->config;
    if (!config->state_directory.text[0]) {
        error_format(check->error, "'state-dir' needs a folder");
        return fail_at_key(check, "server.state-dir");
    }
    resolve_path(check, "server.state-dir", &config->state_directory);
    resolve_path(check, "server.key-file", &config->key_file);
    if (!config->key_file.text[0]) {
        config->key_file = path_of("%s/server.key", config->state_directory.text);
    }
    if (!load_secret(check, "server.password", &config->password_file) ||
        !load_secret(check, "server.database", &config->database_file)) {
        return false;
    }
    warn_of_open_password(check);
    if (config->database[0] && !postgres_check_url(config->database, check->error)) {
        return fail_at_key(check, "server.database");
    }
    return check_address(check, "server.public-address", false) &&
           check_address(check, "web.public-socket", true) && set_up_backups(check);
}

// With no address of its own it is where the game is, and on every IPv6 address too if that is on
// every IPv4 one.
static bool find_web_address(Check *check) {
    Config *config = check->config;
    HostRange literal;
    if (host_range_parse(config->web.host, &literal) && literal.bits == HOST_BITS) {
        config->web_address = literal.network;
        return true;
    }
    config->web.address = config->game.address;
    if (config->web.host[0] && !resolve_endpoint(check, &config->web, "web.bind")) {
        return false;
    }
    config->web_address =
        config->web.address.host ? host_from_ipv4(config->web.address.host) : (Host){{0}};
    return true;
}

static bool has_web_key(const ConfigTable *table) {
    for (int i = 0; i < table->first_room_key; i++) {
        if (table->keys[i].line && strcmp(table->keys[i].section, "web") == 0) {
            return true;
        }
    }
    return false;
}

static bool set_up_web(Check *check) {
    Config *config = check->config;
    WebSettings *web = &config->web_settings;
    PagePlace *page = &config->settings.page;
    ServerLink link;
    // Setting any of its keys is enough, unless `enabled` says otherwise.
    if (has_web_key(&check->table) && !config_key(&check->table, "web.enabled")->line) {
        config->serves_web = true;
    }
    if (!config->serves_web) {
        *page = (PagePlace){0};
        return true;
    }
    resolve_path(check, "web.root", &web->root);
    resolve_path(check, "web.certificate", &config->certificate_file);
    resolve_path(check, "web.private-key", &config->private_key_file);
    if (web->root.text[0] && access(path_of("%s/.", web->root.text).text, X_OK) != 0) {
        error_format(check->error, "cannot use the folder %s: %s", web->root.text, strerror(errno));
        return fail_at_key(check, "web.root");
    }
    if (!web->root.text[0]) {
        web->root = web_default_root();
    }
    web->allows_other_sockets = config->database[0];
    web->public_url = text_of("%s", page->url);
    web->limits = config->settings.per_address;
    page->is_secure = config->certificate_file.text[0];
    if (page->is_secure != (config->private_key_file.text[0] != '\0')) {
        error_format(check->error, "set both 'certificate' and 'private-key', or neither");
        return fail_at_key(check, page->is_secure ? "web.certificate" : "web.private-key");
    }
    if (page->url[0] && (!server_link_parse(page->url, 0, &link, check->error) ||
                         strncasecmp(page->url, "http", 4) != 0 || !link.port)) {
        error_format(check->error, "'public-url' takes a link such as https://example.org/snake/");
        return fail_at_key(check, "web.public-url");
    }
    if (!find_web_address(check)) {
        return false;
    }
    if (!proxies_parse(&web->proxies, config->proxies, check->error)) {
        return fail_at_key(check, "web.proxies");
    }
    if (page->is_secure &&
        !web_settings_read_certificate(web, config->certificate_file.text,
                                       config->private_key_file.text, check->error)) {
        return fail_at_key(check, "web.certificate");
    }
    return true;
}

static bool check_bots_fit(Check *check, const RoomSettings *room, const char *key) {
    if (room->bots > room->seats) {
        error_format(check->error, "%d bots do not fit in an arena-size of %d", room->bots,
                     room->seats);
        return fail_at_key(check, key);
    }
    return true;
}

static bool set_up_seats(Check *check) {
    RoomSettings *game = &check->config->settings.game;
    RoomSettings usual = room_settings_defaults((Mode)game->mode);
    if (game->seats == UNSET) {
        game->seats = max_int(usual.seats, game->bots);
    }
    if (game->bots == UNSET) {
        game->bots = min_int(usual.bots, game->seats);
    }
    return check_bots_fit(check, game,
                          is_from_file(check, "game.bots") ? "game.bots" : "game.arena-size");
}

static bool check_default_mode(Check *check) {
    const ServerSettings *settings = &check->config->settings;
    const char *name = MODE_NAMES[settings->game.mode];
    if (!settings->offers_mode[settings->game.mode]) {
        error_format(
            check->error,
            "%s is the mode for players who ask for none, so it must be enabled; set another "
            "'mode' under [game]",
            name);
        return fail_at_key(check, text_of("%s.enabled", name).text);
    }
    return true;
}

static bool tidy_server_name(Check *check) {
    char *name = check->config->settings.name;
    Text typed = text_of("%s", name);
    if (!name_tidy(typed.text, name, NAME_CAPACITY, check->error)) {
        return fail_at_key(check, "server.name");
    }
    return true;
}

static const char *section_of_rotation(const Config *config, int number) {
    if (number >= FIRST_ROOM_ROTATION) {
        return config->room_sections[number - FIRST_ROOM_ROTATION];
    }
    return number == ROTATION_OF_CHOICES ? "rooms" : MODE_NAMES[number];
}

static bool load_maps(Check *check, MapCatalog *catalog) {
    const MapLists *lists = &check->config->maps;
    if (!map_catalog_check_folders(lists, check->error)) {
        return fail_at_key(check, "game.map-folders");
    }
    int failed = MODE_QUEST;
    if (map_catalog_load(catalog, lists, &failed, check->error)) {
        return true;
    }
    // The quests are the stock ones, which no key names.
    if (failed == MODE_QUEST) {
        return false;
    }
    return fail_at_key(check, text_of("%s.maps", section_of_rotation(check->config, failed)).text);
}

static bool set_up_rooms(Check *check) {
    Config *config = check->config;
    config_complete_rooms(config, &check->table);
    for (int i = 0; i < config->settings.standing_room_count; i++) {
        if (!check_bots_fit(check, &config->settings.standing_rooms[i].settings,
                            text_of("%s.bots", config->room_sections[i]).text)) {
            return false;
        }
    }
    return true;
}

static bool load_access(Check *check, Access *access) {
    const Config *config = check->config;
    const char *base = config->maps.base.text;
    access->is_limited = config->allowed_keys[0];
    if (!key_list_load(&access->moderators, config->moderators, base, check->error)) {
        return fail_at_key(check, "moderation.moderators");
    }
    if (!key_list_load(&access->allowed, config->allowed_keys, base, check->error)) {
        return fail_at_key(check, "moderation.allowed-keys");
    }
    return true;
}

void setup_free(Setup *setup) {
    map_catalog_free(&setup->catalog);
    access_free(&setup->access);
}

bool setup_load_maps(Setup *setup, Error *error) {
    Check check = {.config = &setup->config, .table = config_table(&setup->config), .error = error};
    return load_maps(&check, &setup->catalog);
}

bool setup_load(Setup *setup, const Arguments *given, Error *error) {
    *setup = (Setup){.config = config_defaults()};
    Config *config = &setup->config;
    Check check = {.config = config,
                   .table = config_table(config),
                   .file = given->config_file,
                   .error = error};
    config->log_format = given->solo ? FORMAT_PLAIN : FORMAT_TEXT;
    if (given->config_file) {
        Path file = path_of("%s", given->config_file);
        config->maps.base = path_of("%s", dirname(file.text));
        if (!ini_file_read_with(
                given->config_file, check.table.keys, check.table.count,
                (NamedSections){.kind = "room", .open = config_open_room, .context = config},
                error)) {
            return false;
        }
    }
    if (!apply_environment(&check.table, error)) {
        return false;
    }
    arguments_apply(given, config, &check.table);
    config->settings.logs_people = config->log_level == LEVEL_DEBUG;
    config->settings.logs_fields =
        config->log_format == FORMAT_JSON && config->settings.logs_people;
    return set_up_seats(&check) && check_default_mode(&check) && set_up_rooms(&check) &&
           load_access(&check, &setup->access) && tidy_server_name(&check) &&
           set_up_state(&check) && resolve_endpoint(&check, &config->game, "server.bind") &&
           resolve_endpoint(&check, &config->metrics, "metrics.bind") && set_up_web(&check) &&
           load_maps(&check, &setup->catalog);
}

#include "daemon/setup.h"

#include "base/numbers.h"
#include "config/ini_file.h"
#include "net/server_link.h"
#include "system/name.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct {
    Config *config;
    ConfigTable table;
    const char *file;
    Error *error;
} Check;

// Puts the key's line, if the file set it, before the cause that is in `error`. Returns false.
static bool blame(Check *check, const char *key) {
    int line = config_key(&check->table, key)->line;
    if (line) {
        error_format(check->error, "%s:%d: %s", check->file, line, check->error->text);
    }
    return false;
}

static bool is_from_file(Check *check, const char *key) {
    return config_key(&check->table, key)->line > 0;
}

static bool settle_seats(Check *check) {
    ServerSettings *settings = &check->config->settings;
    if (settings->arena_size == UNSET) {
        settings->arena_size = max_int(DEFAULT_ARENA_SIZE, settings->bots);
    }
    if (settings->bots == UNSET) {
        settings->bots = min_int(DEFAULT_BOTS, settings->arena_size);
    }
    error_format(check->error, "%d bots do not fit in an arena-size of %d", settings->bots,
                 settings->arena_size);
    return settings->bots <= settings->arena_size ||
           blame(check, is_from_file(check, "game.bots") ? "game.bots" : "game.arena-size");
}

static bool settle_modes(Check *check) {
    Config *config = check->config;
    config->settings.mode = (Mode)config->mode;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        config->settings.withheld[mode] = !config->offered[mode];
    }
    error_format(check->error,
                 "%s is the mode for players who ask for none, so it must be enabled; set another "
                 "'mode' under [game]",
                 MODE_NAMES[config->mode]);
    return config->offered[config->mode] ||
           blame(check, path_of("%s.enabled", MODE_NAMES[config->mode]).text);
}

static bool settle_name(Check *check) {
    char *name = check->config->settings.name;
    return name_tidy(path_of("%s", name).text, name, NAME_CAPACITY, check->error) ||
           blame(check, "server.name");
}

static bool settle_paths(Check *check) {
    Config *config = check->config;
    const char *base = config->maps.base.text;
    if (!config->state_directory.text[0]) {
        error_format(check->error, "'state-dir' needs a folder");
        return blame(check, "server.state-dir");
    }
    if (is_from_file(check, "server.state-dir")) {
        config->state_directory = path_from(base, config->state_directory.text);
    }
    if (!config->password_file.text[0]) {
        return true;
    }
    if (is_from_file(check, "server.password-file")) {
        config->password_file = path_from(base, config->password_file.text);
        if (config->settings.password[0]) {
            error_format(check->error, "set 'password' or 'password-file', not both");
            return blame(check, "server.password-file");
        }
    }
    return password_read(config->password_file.text, config->settings.password, PASSWORD_CAPACITY,
                         check->error) ||
           blame(check, "server.password-file");
}

static bool look_up(Check *check, Endpoint *endpoint, const char *key) {
    return address_resolve(endpoint->host, endpoint->port, &endpoint->address, check->error) ||
           blame(check, key);
}

static Path section_of_rotation(const Config *config, int number) {
    if (number >= FIRST_ROOM_ROTATION) {
        return path_of("%s", config->rooms[number - FIRST_ROOM_ROTATION].section);
    }
    return path_of("%s", number == ROTATION_OF_CHOICES ? "rooms" : MODE_NAMES[number]);
}

static bool load_maps(Check *check, MapCatalog *catalog) {
    const MapLists *lists = &check->config->maps;
    int failed = MODE_QUEST;
    return (map_catalog_check_folders(lists, check->error) || blame(check, "game.map-folders")) &&
           (map_catalog_load(catalog, lists, &failed, check->error) ||
            (failed != MODE_QUEST &&
             blame(check,
                   path_of("%s.maps", section_of_rotation(check->config, failed).text).text)));
}

static bool settle_rooms(Check *check) {
    Config *config = check->config;
    config_complete_rooms(config, &check->table);
    for (int i = 0; i < config->settings.room_count; i++) {
        const RoomSettings *room = &config->settings.rooms[i];
        if (room->bots > room->arena_size) {
            error_format(check->error, "%d bots do not fit in an arena-size of %d", room->bots,
                         room->arena_size);
            return blame(check, path_of("%s.bots", config->rooms[i].section).text);
        }
    }
    return true;
}

static bool load_access(Check *check, Access *access) {
    const Config *config = check->config;
    const char *base = config->maps.base.text;
    access->is_limited = config->allowed_keys[0];
    return (key_list_load(&access->moderators, config->moderators, base, check->error) ||
            blame(check, "moderation.moderators")) &&
           (key_list_load(&access->allowed, config->allowed_keys, base, check->error) ||
            blame(check, "moderation.allowed-keys"));
}

static void settle_path(Check *check, const char *key, Path *path) {
    if (path->text[0] && is_from_file(check, key)) {
        *path = path_from(check->config->maps.base.text, path->text);
    }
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
    bool good = !config->web.host[0] || look_up(check, &config->web, "web.bind");
    config->web_address =
        config->web.address.host ? host_from_ipv4(config->web.address.host) : (Host){{0}};
    return good;
}

static bool settle_web(Check *check) {
    Config *config = check->config;
    WebSettings *web = &config->web_settings;
    PagePlace *page = &config->settings.page;
    ServerLink link;
    // Setting any of its keys is enough, unless `enabled` says otherwise.
    for (const Setting *key = check->table.keys; key < check->table.keys + FIXED_KEYS; key++) {
        config->serves_web |=
            key->line && strcmp(key->section, "web") == 0 && !is_from_file(check, "web.enabled");
    }
    if (!config->serves_web) {
        *page = (PagePlace){0};
        return true;
    }
    settle_path(check, "web.root", &web->root);
    settle_path(check, "web.certificate", &config->certificate_file);
    settle_path(check, "web.private-key", &config->private_key_file);
    if (web->root.text[0] && access(path_of("%s/.", web->root.text).text, X_OK) != 0) {
        error_format(check->error, "cannot use the folder %s: %s", web->root.text, strerror(errno));
        return blame(check, "web.root");
    }
    web->root = web->root.text[0] ? web->root : web_default_root();
    web->limits = config->settings.per_address;
    page->is_secure = config->certificate_file.text[0];
    if (page->is_secure != (config->private_key_file.text[0] != '\0')) {
        error_format(check->error, "set both 'certificate' and 'private-key', or neither");
        return blame(check, page->is_secure ? "web.certificate" : "web.private-key");
    }
    if (page->url[0] && (!server_link_parse(page->url, 0, &link, check->error) ||
                         strncasecmp(page->url, "http", 4) != 0 || !link.port)) {
        error_format(check->error, "'public-url' takes a link such as https://example.org/snake/");
        return blame(check, "web.public-url");
    }
    return find_web_address(check) &&
           (proxies_parse(&web->proxies, config->proxies, check->error) ||
            blame(check, "web.proxies")) &&
           (!page->is_secure ||
            web_settings_read_certificate(web, config->certificate_file.text,
                                          config->private_key_file.text, check->error) ||
            blame(check, "web.certificate"));
}

void setup_free(Setup *setup) {
    map_catalog_free(&setup->catalog);
    access_free(&setup->access);
}

bool setup_load_maps(Setup *setup, Error *error) {
    return load_maps(&(Check){&setup->config, config_table(&setup->config), .error = error},
                     &setup->catalog);
}

bool setup_load(Setup *setup, const Arguments *given, Error *error) {
    *setup = (Setup){config_defaults()};
    Config *config = &setup->config;
    Check check = {config, config_table(config), given->config_file, error};
    // The game shows its own server's last line to the player.
    config->log_format = given->solo ? FORMAT_PLAIN : FORMAT_TEXT;
    if (given->config_file) {
        Path file = path_of("%s", given->config_file);
        config->maps.base = path_of("%s", dirname(file.text));
        if (!ini_file_read_with(given->config_file, check.table.keys, CONFIG_KEYS,
                                (NamedSections){"room", config_open_room, config}, error)) {
            return false;
        }
    }
    arguments_apply(given, config, &check.table);
    return settle_seats(&check) && settle_modes(&check) && settle_rooms(&check) &&
           load_access(&check, &setup->access) && settle_name(&check) && settle_paths(&check) &&
           look_up(&check, &config->game, "server.bind") &&
           look_up(&check, &config->metrics, "metrics.bind") && settle_web(&check) &&
           load_maps(&check, &setup->catalog);
}

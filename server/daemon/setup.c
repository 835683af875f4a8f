#include "daemon/setup.h"

#include "base/numbers.h"
#include "daemon/environment.h"
#include "daemon/setup_check.h"
#include "system/name.h"

#include <libgen.h>
#include <string.h>

static bool check_bots_fit(Check *check, const RoomSettings *room, const char *key) {
    if (room->bots > room->seats) {
        error_format(check->error, "%d bots do not fit in an arena-size of %d", room->bots,
                     room->seats);
        return check_blame(check, key);
    }
    return true;
}

static bool settle_seats(Check *check) {
    RoomSettings *game = &check->config->settings.game;
    RoomSettings usual = room_settings_defaults((Mode)game->mode);
    if (game->seats == UNSET) {
        game->seats = max_int(usual.seats, game->bots);
    }
    if (game->bots == UNSET) {
        game->bots = min_int(usual.bots, game->seats);
    }
    return check_bots_fit(check, game,
                          check_is_from_file(check, "game.bots") ? "game.bots" : "game.arena-size");
}

static bool settle_modes(Check *check) {
    const ServerSettings *settings = &check->config->settings;
    const char *name = MODE_NAMES[settings->game.mode];
    if (!settings->offers_mode[settings->game.mode]) {
        error_format(
            check->error,
            "%s is the mode for players who ask for none, so it must be enabled; set another "
            "'mode' under [game]",
            name);
        return check_blame(check, text_of("%s.enabled", name).text);
    }
    return true;
}

static bool settle_name(Check *check) {
    char *name = check->config->settings.name;
    return name_tidy(path_of("%s", name).text, name, NAME_CAPACITY, check->error) ||
           check_blame(check, "server.name");
}

static Path section_of_rotation(const Config *config, int number) {
    if (number >= FIRST_ROOM_ROTATION) {
        return path_of("%s", config->room_sections[number - FIRST_ROOM_ROTATION]);
    }
    return path_of("%s", number == ROTATION_OF_CHOICES ? "rooms" : MODE_NAMES[number]);
}

static bool load_maps(Check *check, MapCatalog *catalog) {
    const MapLists *lists = &check->config->maps;
    int failed = MODE_QUEST;
    return (map_catalog_check_folders(lists, check->error) ||
            check_blame(check, "game.map-folders")) &&
           (map_catalog_load(catalog, lists, &failed, check->error) ||
            (failed != MODE_QUEST &&
             check_blame(
                 check, path_of("%s.maps", section_of_rotation(check->config, failed).text).text)));
}

static bool settle_rooms(Check *check) {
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
    return (key_list_load(&access->moderators, config->moderators, base, check->error) ||
            check_blame(check, "moderation.moderators")) &&
           (key_list_load(&access->allowed, config->allowed_keys, base, check->error) ||
            check_blame(check, "moderation.allowed-keys"));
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
        if (!ini_file_read_with(given->config_file, check.table.keys, check.table.count,
                                (NamedSections){"room", config_open_room, config}, error)) {
            return false;
        }
    }
    if (!environment_apply(&check.table, error)) {
        return false;
    }
    arguments_apply(given, config, &check.table);
    config->settings.logs_fields = config->log_format == FORMAT_JSON;
    return settle_seats(&check) && settle_modes(&check) && settle_rooms(&check) &&
           load_access(&check, &setup->access) && settle_name(&check) && setup_state(&check) &&
           check_look_up(&check, &config->game, "server.bind") &&
           check_look_up(&check, &config->metrics, "metrics.bind") && setup_web(&check) &&
           load_maps(&check, &setup->catalog);
}

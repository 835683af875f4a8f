// This is everything that an operator can set, in a file or by flags.
#pragma once

#include "config/ini_file.h"
#include "maps/map_catalog.h"
#include "rooms/server_settings.h"
#include "store/replay_files.h"
#include "system/files.h"
#include "system/log.h"
#include "udp/address.h"
#include "web/web_settings.h"

enum { HOST_CAPACITY = 256, DATABASE_URL_CAPACITY = 1024, UNSET = -1 };

typedef struct {
    char host[HOST_CAPACITY];
    int port;
    // This is looked up from those two.
    Address address;
} Endpoint;

typedef struct {
    // These are empty, and 0, for no backups.
    char every[32];
    int seconds;
    bool is_by_default;
    int keep;
    Path folder;
    bool has_own_folder;
} BackupSettings;

typedef struct {
    int version;
    Endpoint game;
    Path state_directory;
    // This is empty when there is none.
    Path password_file;
    Path key_file;
    // This is empty for SQLite.
    char database[DATABASE_URL_CAPACITY];
    Path database_file;
    // These are as they were given. The settings have them filled in.
    char public_address[ADDRESS_CAPACITY - 8];
    char public_socket[ADDRESS_CAPACITY];
    bool drains_on_stop;
    BackupSettings backups;
    MapLists maps;
    ServerSettings settings;
    // This is the header of each standing room's section.
    char room_sections[MOST_STANDING_ROOMS][INI_SECTION_CAPACITY];
    char moderators[INI_LONGEST_LINE];
    char allowed_keys[INI_LONGEST_LINE];
    Retention retention;
    int log_level;
    int log_format;
    bool serves_metrics;
    Endpoint metrics;
    bool serves_web;
    // An empty host is the game's. `web_address` is looked up from that.
    Endpoint web;
    Host web_address;
    Path certificate_file;
    Path private_key_file;
    char proxies[MAP_LIST_CAPACITY];
    WebSettings web_settings;
} Config;

// A section for a mode or a room has a few keys beside the room's settings. There is room to spare.
enum { MOST_CONFIG_KEYS = 128 + (MODE_COUNT + MOST_STANDING_ROOMS) * (ROOM_SETTING_COUNT + 4) };

// This points into one Config.
typedef struct {
    Setting keys[MOST_CONFIG_KEYS];
    int count;
    // The keys from this one on are those of standing rooms.
    int first_room_key;
} ConfigTable;

// The arena's size and its bots are UNSET, since each one's default depends on the other.
Config config_defaults(void);
ConfigTable config_table(Config *config);
// This opens a [room NAME]. The context is the Config.
bool config_open_room(void *context, const char *name, const char *section, Error *cause);
// This gives each room the settings of [game] and of its mode, where it has none of its own.
void config_complete_rooms(Config *config, ConfigTable *table);
// A pattern is "section.name", where the section may be *.
bool config_key_matches(const Setting *setting, const char *pattern);
// This returns the first key that matches. One must.
Setting *config_key(ConfigTable *table, const char *pattern);

static inline LogStyle config_log_style(const Config *config) {
    return (LogStyle){.least_level = (LogLevel)config->log_level,
                      .format = (LogFormat)config->log_format};
}

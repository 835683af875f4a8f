// Everything that an operator can set, in a file or by flags.
#pragma once

#include "arenas/settings.h"
#include "config/setting.h"
#include "maps/map_catalog.h"
#include "net/address.h"
#include "store/replay_files.h"
#include "system/files.h"
#include "system/log_style.h"

// Connections beyond the players: for those still logging in, and to tell others why they cannot.
enum { LEAST_SPARE_PEERS = 64, MOST_SPARE_PEERS = 256 };
enum { HOST_CAPACITY = 256, UNSET = -1 };

typedef struct {
    char host[HOST_CAPACITY];
    int port;
    // Looked up from those two.
    Address address;
} Endpoint;

typedef struct {
    int version;
    Endpoint game;
    Path state_directory;
    // Empty when there is none.
    Path password_file;
    MapLists maps;
    int mode;
    bool offered[MODE_QUEST + 1];
    ServerSettings settings;
    Retention retention;
    int log_level;
    int log_format;
    bool serves_metrics;
    Endpoint metrics;
} Config;

enum { CONFIG_KEYS = 31 };

// Points into one Config.
typedef struct {
    Setting keys[CONFIG_KEYS];
} ConfigTable;

// The arena's size and its bots are UNSET, since each one's default depends on the other.
Config config_defaults(void);
ConfigTable config_table(Config *config);
// `key` is "section.name", and is in the table.
Setting *config_key(ConfigTable *table, const char *key);

static inline LogStyle config_log_style(const Config *config) {
    return (LogStyle){(LogLevel)config->log_level, (LogFormat)config->log_format};
}

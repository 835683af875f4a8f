// This is the server's command line.
#pragma once

#include "daemon/config.h"

enum { MOST_KEY_FLAGS = 40 };

// Its texts are borrowed from argv, and are NULL where no flag gave one.
typedef struct {
    const char *config_file;
    bool check_only;
    bool solo;
    uint64_t seed;
    const char *map;
    // These are those that stand for keys of the file.
    const char *values[MOST_KEY_FLAGS];
    // This is empty unless --database was given.
    char database[DATABASE_URL_CAPACITY];
    RoomFlags room;
} Arguments;

// This exits on wrong usage.
Arguments arguments_read(int argc, char **argv);
// This overrides what the file said.
void arguments_apply(const Arguments *given, Config *config, ConfigTable *table);

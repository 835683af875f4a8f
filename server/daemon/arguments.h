// The server's command line.
#pragma once

#include "daemon/config.h"

enum { KEY_FLAGS = 28 };

// Its texts are borrowed from argv, and are NULL where no flag gave one.
typedef struct {
    const char *config_file;
    bool check_only;
    bool solo;
    uint64_t seed;
    const char *map;
    // Those that stand for keys of the file.
    const char *values[KEY_FLAGS];
} Arguments;

// Exits on wrong usage.
Arguments arguments_read(int argc, char **argv);
// Overrides what the file said.
void arguments_apply(const Arguments *given, Config *config, ConfigTable *table);

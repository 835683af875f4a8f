// This turns the file and the flags into settings and maps that are known to be good.
#pragma once

#include "daemon/arguments.h"
#include "moderation/access.h"

typedef struct {
    Config config;
    MapCatalog catalog;
    Access access;
} Setup;

// A fault in the file is named as "FILE:LINE: cause". The caller frees it either way.
// It touches nothing else, so it can run beside a server.
bool setup_load(Setup *setup, const Arguments *given, Error *error);
// This loads the maps of the config into the empty catalog.
bool setup_load_maps(Setup *setup, Error *error);
void setup_free(Setup *setup);

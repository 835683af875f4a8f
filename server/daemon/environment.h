// Settings from variables such as SNAKEFOLD_LIMITS_MAX_PLAYERS.
#pragma once

#include "daemon/config.h"

// What a setting has as its `line` once a variable has given it.
enum { FROM_ENVIRONMENT = -1 };

Path environment_name(const Setting *setting);
// Overrides what the file said.
bool environment_apply(ConfigTable *table, Error *error);

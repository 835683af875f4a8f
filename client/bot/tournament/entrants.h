// Minds as they are named on the command line.
#pragma once

#include "system/options.h"
#include "tournament/tournament.h"

// Both lists end with NULL. Exits on wrong usage.
void entrants_enter(const CommandLine *line, Tournament *tournament, const char **commands,
                    char **minds);
// Fails if a Battlesnake server is not there.
bool entrants_check(char **minds, Error *error);

// These are commands as a player types them, such as "/ban Ada 1h spam".
#pragma once

#include "protocol/command.h"
#include "system/text.h"

// This returns false with a sentence for the player. Even then `command` has its kind, and as much
// else as could be read, unless there is no such command.
bool command_syntax_parse(const char *line, Command *command, Text *problem);
// This returns what follows the first word.
const char *command_syntax_arguments(const char *line);
// This returns how one is typed, for /help. It is empty for a command that another's line covers.
Text command_syntax_usage(CommandKind kind);

// This reads the command line of snakefold-bot, for when it plays on a server.
#pragma once

#include "load/load_test.h"

enum { NO_LIMIT = -1 };

typedef struct {
    const char *server;
    // This is NULL when there is none.
    const char *password_file;
    const char *key_file;
    LoadTestSettings settings;
    bool strict;
    bool status;
    bool json;
    // Each may be NO_LIMIT.
    int seconds;
    int rounds;
    int most_round_trip_ms;
    int most_frame_delay_ms;
    int most_late_percent;
} BotArguments;

// This exits on wrong usage.
BotArguments bot_arguments_read(int argc, char **argv);

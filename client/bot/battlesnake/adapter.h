// `snakefold-bot battlesnake URL`: a bot program that asks a Battlesnake server for each move.
#pragma once

#include "system/files.h"

// Returns the exit status.
int adapter_run(const char *url);

bool adapter_takes(const char *mind);
// Fails unless something there says that it speaks version 1.
bool adapter_check(const char *url, Error *error);
// The shell command that runs it.
Path adapter_command(const char *url);

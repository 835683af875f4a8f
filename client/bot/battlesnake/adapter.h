// `snakefold-bot battlesnake URL` is a bot program that asks a Battlesnake server for each move.
#pragma once

#include "base/error.h"

// This returns the exit status.
int adapter_run(const char *url);

bool adapter_takes(const char *mind);
// This fails unless something there says that it speaks version 1.
bool adapter_check(const char *url, Error *error);
// This returns the shell command that runs the adapter. The caller frees it.
char *adapter_command(const char *url);

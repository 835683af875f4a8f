// This is the command line of `snakefold-bot tournament`.
#pragma once

// `argv` starts with the word "tournament". It returns the exit status.
int tournament_command(int argc, char **argv);

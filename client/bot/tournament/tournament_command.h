// snakefold-bot tournament
#pragma once

// `argv` starts with the word "tournament". Returns the exit status.
int tournament_command(int argc, char **argv);

// These are the commands of snakefold-map. Each returns the exit status.
#pragma once

#include "mapfile/curved_map.h"
#include "space/space.h"

// This returns NULL, and logs the cause, unless the file holds a quest.
Space *load_quest(const char *file);
// This frees the map, and returns the exit status.
int print_map(Map *map);

int command_check(char *const *maps, int count, bool json);
// With no file, it prints the map.
int command_new(const char *file, MapKind kind);
int command_solve(const char *file, int most_mebibytes, bool json);
int command_report(const char *file, int most_mebibytes, bool json);
int command_import(const char *file, int level);
int command_daily(const char *date);
int command_link(const char *file);
int command_unlink(const char *text);
int command_run(void);
int command_verify(const char *replay, bool json);
// `snake` may be NULL, and `tick` negative, for the usual one.
int command_export(const char *replay, const char *snake);
int command_board(const char *replay, int tick);

// This is how the walls of a puzzle are to match.
typedef enum { SYMMETRY_NONE, SYMMETRY_MIRROR, SYMMETRY_TURN } Symmetry;

typedef struct {
    int seed;
    int tries;
    int par;
    Symmetry symmetry;
    // A candidate that needs more than this is passed over.
    size_t most_bytes;
} PuzzleSearch;

// This rearranges the quest in the file, and prints the best puzzle that it finds.
int command_search(const char *file, const PuzzleSearch *wanted);

int command_generate(CurvedKind kind, int room_size);

// The maps that a server offers in each mode.
#pragma once

#include "rules/match.h"
#include "server/venue.h"

enum { ROTATION_MOST_MAPS = 160, MAP_LIST_CAPACITY = 4096 };

// Each is a list with commas between its items.
typedef struct {
    // Names or files. A list for the arena mode that is just one quest opens that quest instead.
    char arena[MAP_LIST_CAPACITY];
    char survival[MAP_LIST_CAPACITY];
    // Where to look for a name before the stock maps.
    char folders[MAP_LIST_CAPACITY];
    // Where relative folders start from, and where a file is looked for first. It may be empty.
    Path base;
} MapLists;

// Holds its venues.
typedef struct {
    Venue *venues[ROTATION_MOST_MAPS];
    int count;
} Rotation;

// Starts as {0}.
typedef struct {
    Rotation rotations[MODE_QUEST + 1];
    // Borrowed from the quests: the one that the lists named, or NULL.
    Venue *chosen_quest;
    // The stock quests, as a JSON array with a terminator.
    Bytes campaign;
} Library;

// The caller frees the library either way. The stock quests come first.
bool library_load_campaign(Library *library, Error *error);
bool library_load_rotation(Library *library, Mode mode, const MapLists *lists, Error *error);
void library_free(Library *library);

bool library_check_folders(const MapLists *lists, Error *error);
bool library_locate(const MapLists *lists, const char *name, Path *path, Error *error);
// The caller holds the result. NULL on failure.
Venue *library_load_venue(const MapLists *lists, const char *name, Error *error);

// Takes over the caller's hold.
void rotation_add(Rotation *rotation, Venue *venue);
// NULL if there is none.
Venue *rotation_find(const Rotation *rotation, const char *id);
// Puts `fresh` wherever `stale` is.
void library_replace(Library *library, Venue *stale, Venue *fresh);

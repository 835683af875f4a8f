// What a list shows of a map, which may be unfinished or unreadable.
#pragma once

#include "protocol/limits.h"
#include "system/files.h"
#include "ui/map_picture.h"

// The last is for a map that a server has, and the game does not.
typedef enum { MAP_UNREADABLE, MAP_UNFINISHED, MAP_PLAYABLE, MAP_NAME_ONLY } MapState;

// It owns the picture. An unreadable map has only a name, which is its file's, and a fault.
typedef struct {
    MapState state;
    // This says why it cannot be played.
    Text fault;
    char name[MAP_NAME_CAPACITY];
    char author[MAP_AUTHOR_CAPACITY];
    char hint[MAP_HINT_CAPACITY];
    MapKind kind;
    Topology topology;
    // This is the Mode to play it in.
    int mode;
    int width;
    int height;
    int floor_count;
    int par;
    // The bests of a playable map are stored under this.
    char id[QUEST_ID_CAPACITY];
    MapPicture picture;
} MapSummary;

// This checks the map as a game would, which is slow for a very large one.
MapSummary map_summary_of(const char *file, const Bytes *text);
// This is for a file whose text could not be had.
MapSummary map_summary_of_failure(const char *file, const Error *failure);
void map_summary_free(MapSummary *summary);

// Returns its kind or mode, and its surface.
Text map_summary_kind(const MapSummary *summary);

// This chooses the game for a map that is played by itself, from a link, the shelf or the editor.
#pragma once

#include "connection/play_request.h"

// It sets the mode and the room, with as many easy bots as the floor has room for. A quest is
// played as a quest, whatever the mode.
void map_request_choose_game(PlayRequest *request, MapKind kind, Mode mode, int floor_count);

static inline Mode map_mode(const Map *map) {
    return map->mode ? (Mode)(map->mode - 1) : MODE_ARENA;
}

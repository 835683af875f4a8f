// The play screen's part for a room that has a lobby and a host. The lobby's page is a menu.
#pragma once

#include "play/play_state.h"

bool play_lobby_is_open(const PlayScreen *play);
// Call it when the first round after the lobby begins.
void play_lobby_note_round_start(PlayScreen *play);
// Asks the server to play the arena in this file. If that cannot be, a toast says why.
bool play_lobby_choose_own_map(PlayScreen *play, const char *file);
// Chooses the request's `lobby_map`, as soon as the player is a host.
void play_lobby_update(PlayScreen *play);
// Whether others would lose their game, or their host, if the player left.
bool play_lobby_is_hosting(const PlayScreen *play);

// The parts of the lobby that have files of their own. Each draws from the top of its column.
#pragma once

#include "menu/pages.h"

// The host's choices. Anyone else only sees them.
void room_settings_run(Menu *menu, Box column);
// How friends get in: the code or the address, and the router.
void invite_run(Menu *menu, Box column);

// NULL for someone who has no seat.
static inline const Player *room_player_of(const Session *session, const RoomPerson *person) {
    const Match *match = &session->replica->match;
    return session->replica->has_match && person->seat >= 0 &&
                   person->seat < match->world.snake_capacity
               ? &match->players[person->seat]
               : NULL;
}

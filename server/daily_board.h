// The board of the daily puzzle. Players win the puzzle in their own games, so the server believes
// a win only once it has played the moves itself.
#pragma once

#include "server/server.h"

// This enters any solution, and asks the store for the answer. A refusal is told to the client,
// which stays connected.
void daily_board_take_request(Server *server, Client *client, const WantDaily *request, Nanos now);

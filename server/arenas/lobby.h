// What a room with a host keeps from round to round: its maps, and a tally of wins.
#pragma once

#include "maps/map_catalog.h"
#include "store/store_request.h"

enum { MOST_LOBBY_SEATS = 64, MOST_LOBBY_MAPS = 12, USUAL_LOBBY_BOTS = 3, USUAL_FIRST_TO = 3 };

typedef enum { LOBBY_WAITING, LOBBY_PLAYING, LOBBY_FINISHED } LobbyState;

typedef struct {
    // Zeros for one of the server's bots.
    Key key;
    Profile profile;
    int wins;
    int64_t points;
} TallyLine;

typedef struct {
    LobbyState state;
    // The wins that end the match, or 0 for no end.
    int first_to;
    Rotation maps;
    // Best first. When it is full, the last makes way.
    TallyLine tally[MOST_LOBBY_SEATS];
    int tally_count;
    // The id of the host's connection, or 0.
    uint32_t host;
    Key host_key;
    // After a move to this server: the host from before, who takes over on arriving. Else zeros.
    Key awaited_host;
    // Goes up with each change that its people should be told of.
    int revision;
} Lobby;

// As many of them as a lobby can have.
Rotation lobby_hold_maps(const Rotation *maps);

Lobby *lobby_create(const Rotation *maps);
// Takes NULL too.
void lobby_destroy(Lobby *lobby);

// For a round that ran to its end. It may finish the match.
void lobby_note_round(Lobby *lobby, const RoundResult *round);

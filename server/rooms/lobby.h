// What a room with a host keeps from round to round: its maps, and a tally of wins.
#pragma once

#include "maps/map_catalog.h"
#include "net/host.h"
#include "protocol/room_listing.h"
#include "store/store_request.h"

typedef struct {
    // Zeros for one of the server's bots.
    Key key;
    Profile profile;
    int wins;
    int64_t points;
} TallyLine;

// A map that one of the room's hosts sent. It stays when another takes over.
typedef struct {
    // This is held, or NULL.
    LoadedMap *map;
    NamedKey sender;
    Host address;
} HostMap;

typedef struct {
    LobbyState state;
    Rotation maps;
    // The host has chosen them, so they are not just the mode's usual ones.
    bool maps_are_chosen;
    HostMap host_map;
    // A host's map is not saved with its room. This is the hash of one that was among the maps
    // before a move or a restart, until the host chooses again. Otherwise it is zeros.
    Key lost_map;
    // This goes up with each choice of maps, so that a slow check cannot undo a later choice.
    int choices_made;
    // Best first. When it is full, the last makes way.
    TallyLine tally[MOST_LOBBY_SEATS];
    int tally_count;
    // The id of the member who is the host, or 0.
    uint32_t host;
    Key host_key;
    // A host who was cut off, or is from before a move or a restart, takes over on arriving. This
    // is zeros if there is none.
    Key awaited_host;
    // Goes up with each change that its people should be told of.
    int revision;
} Lobby;

static inline bool lobby_awaits_host(const Lobby *lobby) {
    return !key_equals(&lobby->awaited_host, &(Key){0});
}

static inline bool lobby_has_lost_map(const Lobby *lobby) {
    return !key_equals(&lobby->lost_map, &(Key){0});
}

Lobby *lobby_create(const Rotation *maps);
// Takes NULL too.
void lobby_destroy(Lobby *lobby);
// Holds as many of them as a lobby can have.
void lobby_set_maps(Lobby *lobby, const Rotation *maps);

// `first_to` is the number of wins that ends the match, or 0 for no end. The first is for a round
// that ran to its end.
void lobby_note_round(Lobby *lobby, const RoundResult *round, int first_to);
// The line that has this key and name keeps its wins and points.
void lobby_change_profile(Lobby *lobby, const Key *key, const char *name, const Profile *profile);
// For an erasure.
void lobby_forget_player(Lobby *lobby, const Key *key);
bool lobby_has_winner(const Lobby *lobby, int first_to);

// Its state, maps and tally. Players' keys are only for a room that is saved, which then has no
// words from a host's map.
json_t *lobby_to_json(const Lobby *lobby, bool with_keys);
// Reads what was written with keys. The caller gives it its maps.
Lobby *lobby_from_json(const json_t *json);

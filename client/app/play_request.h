// Where and what the player wants to play.
#pragma once

#include "app/preferences.h"
#include "net/keys.h"

typedef struct {
    // Empty for this computer.
    ServerText server;
    // The connection fills in the name, if it is empty, and the skin.
    Hello hello;
    // The key that the player says the server has now.
    bool has_trusted;
    Key trusted;
    // Empty, or where to record it.
    Path record;

    // For this computer. `snakes` counts the player too.
    Path map;
    int snakes;
    int skill;
    bool open_to_lan;
} PlayRequest;

static inline bool play_request_is_local(const PlayRequest *request) {
    return !request->server.text[0];
}

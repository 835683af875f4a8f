// This is where and what the player wants to play.
#pragma once

#include "config/room_settings.h"
#include "mapfile/daily.h"
#include "mapfile/map_link.h"
#include "net/keys.h"
#include "protocol/messages.h"
#include "system/files.h"

enum { SERVER_TEXT_CAPACITY = 262 };

// This is HOST, HOST:PORT or a link, as it was typed.
typedef struct {
    char text[SERVER_TEXT_CAPACITY];
} ServerText;

// This has room for the longest link to a map, with its page's address.
typedef struct {
    char text[MAP_LINK_MOST_CHARACTERS + 512];
} PastedText;

typedef struct {
    // This is empty unless the map came in a link.
    MapLink link;
    // It goes by this, as other maps go by their files' names.
    char stem[QUEST_ID_CAPACITY];
} LinkedMap;

typedef struct {
    // This is empty for this computer.
    ServerText server;
    Hello hello;
    // This is the key that the player says the server has now.
    bool has_trusted;
    Key trusted;
    // This is where to record the game, or empty.
    Path record;

    // This is the file of an arena to choose in the lobby that the hello opens, or empty.
    Path lobby_map;

    // Above 0, it is for that guest at the player's screen, under a key of the guest's own.
    int guest;

    // These are for a game on this computer. Only the settings of a local game count, and its
    // `bots` count the player too. The hello has the mode.
    Path map;
    LinkedMap linked;
    DailyChoice daily;
    RoomSettings room;
    bool open_to_lan;
    // This is the first game, which has lessons. The length of its round counts too.
    bool teaches;
    // The game is of this one map, so leaving it or winning it leads back to the page that began
    // it.
    bool returns_to_page;
    // The editor is trying its map, so the way back takes one press.
    bool is_trial;
} PlayRequest;

// A daily puzzle is always played on this computer.
static inline PlayRequest play_request_for_day(Day day, Day today) {
    return (PlayRequest){.hello.mode = MODE_QUEST + 1,
                         .daily = {.is_chosen = true, .day = day, .is_on_its_day = day == today},
                         .room = room_settings_defaults(MODE_ARENA)};
}

static inline bool play_request_is_local(const PlayRequest *request) {
    return !request->server.text[0];
}

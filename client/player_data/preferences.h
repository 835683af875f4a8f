// These are the player's settings, and the file that keeps them.
#pragma once

#include "connection/play_request.h"
#include "platform/controls.h"
#include "platform/language.h"

enum { SERVERS_KEPT = 8 };

typedef struct {
    // This is empty for the name that the key chooses.
    char name[NAME_CAPACITY];
    int skin;
    // This has the same meaning as in a Hello.
    int colour;
    // This is empty for the system's language.
    char language[LANGUAGE_CODE_CAPACITY];

    // This is a QualityLevel plus one, or 0 for the best that is quick enough.
    int quality;
    bool fullscreen;
    bool vsync;
    // 0 is the display's rate.
    int frame_cap;
    // These five are in percent.
    int interface_scale;
    int volume;
    int music_volume;
    int magnification;
    int camera_distance;
    // This is the View last chosen plus one, or 0 for each map's own.
    int view;
    bool steady_camera;
    bool reduced_motion;
    bool mouse_steers;
    bool record_games;
    Bindings bindings;

    Path map;
    // These are for Custom game. Its `bots` do not count the player.
    RoomSettings room;
    bool open_to_lan;

    // The empty ones come last. The most recent comes first.
    ServerText favourites[SERVERS_KEPT];
    ServerText recent[SERVERS_KEPT];
    // The latest game was on the first of those, and not on this computer.
    bool last_played_online;
    // Wins of the daily puzzle are sent to this server's board. It is empty for none.
    ServerText daily_server;
    // Links to maps lead to this page. It is that of the last server that had one, or empty.
    ServerText last_page;
} Preferences;

// These are the names of `colour`, and end with NULL.
extern const char *const COLOUR_NAMES[];

// This always gives usable settings. If the file had faults, it keeps a copy, and returns false
// with the first of them.
bool preferences_load(Preferences *preferences, Error *error);
// This saves only what differs between the two, since another window may have changed the rest.
bool preferences_save(const Preferences *before, const Preferences *after, Error *error);
// This writes the defaults, as `edit` has changed each of them, so that a test can try every key.
bool preferences_write_edited(void (*edit)(void *context, const Setting *setting), void *context,
                              Error *error);

// This writes the text of a settings file to `out`, which is empty.
void preferences_print(const Preferences *preferences, Bytes *out);
// This takes from such a text, or NULL, whatever the player has left at its default. It adds the
// text's servers to theirs.
void preferences_adopt(Preferences *preferences, const char *text);

// Both take one of the two lists. The first moves it to the front.
void servers_remember(ServerText *list, const char *server);
// This returns whether it was there.
bool servers_forget(ServerText *list, const char *server);

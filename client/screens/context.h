// What every screen shares: the player, the window and the devices.
#pragma once

#include "connection/connection.h"
#include "hosting/port_forward.h"
#include "platform/audio_output.h"
#include "platform/storage.h"
#include "platform/window.h"
#include "player_data/identity.h"
#include "player_data/preferences.h"
#include "render/quality.h"
#include "screens/auto_quality.h"
#include "screens/local_players.h"
#include "surface/sight.h"
#include "ui/ahead_cover.h"
#include "ui/toast.h"

#include <jansson.h>

enum { VIEW_OF_MAP = -1, QUALITY_OF_SETTINGS = -1 };

// The choices on the command line that hold for every screen of this run.
typedef struct {
    // Empty for the one in the settings.
    char name[NAME_CAPACITY];
    // NULL for the one in the settings.
    const Language *language;
    // This is for when the settings have none. NULL is English.
    const Language *system_language;
    int lan_port;
    int view;
    int lens;
    int quality;
    int width;
    int height;
    // A directory to save a replay's pictures in, or NULL.
    const char *film;
    // A file to save the film's sound in, or NULL.
    const char *sound_file;
    bool autopilot;
    bool uncapped;
    bool measures_sight;
    bool verbose;
} RunOptions;

// Stays at one address.
typedef struct {
    RunOptions options;
    // While this is not 0, it takes the place of the time on the computer's clock.
    time_t given_time;
    Preferences preferences;
    // As they were when this window last loaded or saved them.
    Preferences saved_preferences;
    KeyPair keys;
    // Counts changes of the keys and name, for pages that show them.
    int identity_changes;
    // Play starts the first game.
    bool is_newcomer;
    // Someone who has had no lessons is told that walls are harmless, for this much longer.
    float wall_advice_seconds;
    AchievementSet earned;
    LocalPlayers local_players;
    AutoQuality auto_quality;
    Storage storage;
    // Whether the preferences are being written, and whether they have changed since that began.
    bool saving_preferences;
    bool unsaved_preferences;
    LocalServers local_servers;
    // For a game that is open to friends.
    AddressText own_address;
    PortForward port_forward;
    // The rest is there once it is open.
    Window window;
    Gpu gpu;
    // The slowest shaders are being compiled, and no world is drawn until they have been.
    bool is_warming_up;
    // Counts the times that all of OpenGL's objects have been lost.
    int graphics_resets;
    Canvas canvas;
    AudioOutput audio;
    // What the music is to follow, as of the last picture.
    Situation situation;
    Controls controls;
    Toast toast;
    // The address last typed into the list of servers, which is still there on the next visit.
    PastedText typed_server;
    // The quest that was last played in this run, which is where the map of quests opens.
    char last_quest[QUEST_ID_CAPACITY];
    // Why a recording or film that was asked for is incomplete, or empty.
    Error fault;
    // Why an automatic recording is incomplete, until that has been made a toast.
    Error recording_failure;
    SightCounts sight;
    AheadCover ahead_cover;
} Context;

// Reads the settings, the identity and the achievements. What can be done without is a toast.
bool context_load_player(Context *context, Error *error);
bool context_open(Context *context, Error *error);
void context_close(Context *context);
// Call it when a browser has taken the graphics away and given them back empty.
bool context_reset_graphics(Context *context, Error *error);
// Logs the driver's words, and tells the player why a view is missing.
void context_note_rejected_shader(Context *context);

// Each finishes writes to the player's files, and makes a toast of any failure. The first takes
// those that are done, and the second waits for all of them.
void context_poll_storage(Context *context);
void context_flush_storage(Context *context);

// The name that the player goes by in this run.
void context_name(const Context *context, char name[NAME_CAPACITY]);
// The date in the player's own time zone.
Day context_today(const Context *context);
// Connects under the player's name and in their skin.
Connection *context_connect(Context *context, const PlayRequest *request, SessionOptions options);

// From now on Play starts an ordinary match, on later runs too.
void context_note_has_played(Context *context);

// Both keep what is new. The second takes a server's record of the player, or NULL.
void context_note_earned(Context *context, AchievementSet earned);
void context_note_record(Context *context, const json_t *record);

// Puts the preferences into effect, and saves them in the background. A failure is a toast.
void context_commit_preferences(Context *context);
const Language *context_language(const Context *context);
// A page keeps to the language that it has, until it has fetched the chosen one.
void context_apply_language(Context *context);
bool context_quality_is_automatic(const Context *context);
QualityLevel context_quality(const Context *context);
// Logs the line, with --verbose.
void context_trace(const Context *context, const char *what, const char *text);

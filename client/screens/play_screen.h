// Playing on a server, or watching.
#pragma once

#include "connection/connection.h"
#include "player_data/replay_recorder.h"
#include "screens/countdown.h"
#include "screens/lessons.h"
#include "screens/match_view.h"
#include "screens/pointer_steering.h"
#include "screens/screen.h"
#include "screens/steering.h"
#include "session/autopilot.h"
#include "ui/chat_box.h"

struct PlayScreen {
    Screen screen;
    Context *context;
    Connection *connection;
    MatchView match_view;
    ReplayRecorder recorder;
    ChatBox chat;
    Steering steering;
    PointerSteering pointer;
    Countdown countdown;
    // All are over, unless this is the first game.
    Lessons lessons;
    // The choice of snake, for someone who has none to steer.
    int watched;
    // How long the player's snake has been out of a survival round.
    float seconds_out;
    // The last that the server saved of this quest's win. `value` is 0 until then.
    Saved win;
    // The player has asked for this quest's hint.
    bool shows_hint;
    // The latest that the player's time and the confirmed time were known to be.
    double player_time;
    double confirmed_time;
    Autopilot pilot;
    BotAi ai;
    float frame_seconds;
    // The mode, options, speed and phase of the match, which last while a new map is fetched. It
    // owns nothing.
    Match rules;
    // From a lobby until the round that it starts.
    bool is_starting;
    // A spectator has asked to play.
    bool wants_to_join;
    int records_seen;
    // For a guest, the screen of the first player. Else NULL.
    const PlayScreen *first;
};

// It needs no window until it is updated.
PlayScreen *play_screen_create(Context *context, const PlayRequest *request);
// The request is for a guest of `first`, which outlives the result.
PlayScreen *play_screen_create_guest(PlayScreen *first, const PlayRequest *request);

// A line of chat, or a command.
void play_screen_say(PlayScreen *play, const char *text, Nanos now);
// Whether the lobby should be shown.
bool play_screen_is_in_lobby(const PlayScreen *play);
// Whether others would lose their game, or their host, if the player left.
bool play_screen_is_hosting(const PlayScreen *play);

static inline bool play_screen_can_join(const PlayScreen *play) {
    return play->screen.started && play->connection->request.hello.spectator &&
           !play_request_is_local(&play->connection->request);
}

static inline bool play_screen_teaches(const PlayScreen *play) {
    return play->connection->request.teaches;
}

// Only a game that nobody else can join stops for the menu.
static inline bool play_screen_can_pause(const PlayScreen *play) {
    return play_request_is_local(&play->connection->request) &&
           !play->connection->request.open_to_lan;
}

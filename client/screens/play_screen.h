// Playing on a server, or watching.
#pragma once

#include "connection/connection.h"
#include "player_data/replay_recorder.h"
#include "screens/countdown.h"
#include "screens/lessons.h"
#include "screens/match_view.h"
#include "screens/screen.h"
#include "screens/steering.h"
#include "session/autopilot.h"
#include "ui/chat_box.h"

typedef struct {
    Screen screen;
    Context *context;
    Connection *connection;
    MatchView match_view;
    ReplayRecorder recorder;
    ChatBox chat;
    Steering steering;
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
} PlayScreen;

// It needs no window until it is updated.
PlayScreen *play_screen_create(Context *context, const PlayRequest *request);
// NULL unless the screen is one of these. It takes NULL too.
PlayScreen *play_screen_from(Screen *screen);

static inline bool play_screen_teaches(const PlayScreen *play) {
    return play->connection->request.teaches;
}

// Only a game that nobody else can join stops for the menu.
static inline bool play_screen_can_pause(const PlayScreen *play) {
    return play_request_is_local(&play->connection->request) &&
           !play->connection->request.open_to_lan;
}

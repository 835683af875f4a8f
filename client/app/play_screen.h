// Playing on a server, or watching.
#pragma once

#include "app/countdown.h"
#include "app/own_replay.h"
#include "app/screen.h"
#include "app/stage.h"
#include "app/steering.h"
#include "app/visit.h"
#include "session/autopilot.h"
#include "ui/chat_box.h"

typedef struct {
    Screen screen;
    App *app;
    Visit *visit;
    Stage stage;
    OwnReplay replay;
    ChatBox chat;
    Steering steering;
    Countdown countdown;
    // The choice of snake, for someone who has none to steer.
    int watched;
    // How long the player's snake has been out of a survival round.
    float seconds_out;
    // The last that the server saved of this quest's win. `value` is 0 until then.
    Saved win;
    // The latest that the player's time and the confirmed time were known to be.
    double player_time;
    double confirmed_time;
    Autopilot pilot;
    Mind mind;
    float frame_seconds;
} PlayScreen;

// It needs no window until it is updated.
PlayScreen *play_screen_create(App *app, const Plan *plan);

// Only a game that nobody else can join stops for the menu.
static inline bool play_screen_can_pause(const PlayScreen *play) {
    return plan_is_local(&play->visit->plan) && !play->visit->plan.open_to_lan;
}

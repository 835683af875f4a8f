// The states of the play screen, and the data that its parts share.
//
//                      ┌──────────────────────────────────────┐
//                      ▼              the host stops, or      │
//   LOADING ──┬────► LOBBY ◄───────── the match is over ──────┤
//             │        │ the host starts                      │
//             │        ▼                                      │
//             │     STARTING                                  │
//             │        │ the round begins                     │
//             │        ▼       it ends                        │
//             ├────► ROUND ───────────► RESULTS ──────────────┘
//             │        ▲                   │
//             │        └── the next one ───┘
//             │                 solved
//             └────► QUEST ◄───────────► QUEST_SOLVED
//                              restarted
//
// LOADING leads to whichever state the server's match is in. A new map leads back to LOADING,
// except from LOBBY and STARTING, which last while it is fetched. A pause, a reconnection or a
// failure does not change the state: each is shown over it.
#pragma once

#include "connection/connection.h"
#include "play/background_adviser.h"
#include "play/lessons.h"
#include "play/steering.h"
#include "player_data/replay_recorder.h"
#include "screens/match_view.h"
#include "screens/screen.h"
#include "session/autopilot.h"
#include "ui/chat_box.h"

typedef enum {
    // The screen is finding the server, connecting, or fetching a map.
    PLAY_LOADING,
    PLAY_LOBBY,
    // The server is counting down from the lobby to a round.
    PLAY_STARTING,
    PLAY_ROUND,
    PLAY_RESULTS,
    PLAY_QUEST,
    PLAY_QUEST_SOLVED,
} PlayState;

// Everything that decides the next state.
typedef struct {
    bool lobby_is_open;
    bool has_map;
    bool goes_by_moves;
    // A round or a quest is under way.
    bool playing;
} PlayConditions;

PlayState play_state_next(PlayState state, PlayConditions conditions);

// The last two count as help.
typedef enum { HELP_HIDDEN, HELP_IDEA, HELP_VERDICT, HELP_MOVE } HelpStep;

typedef struct {
    HelpStep step;
    // The step and the advice are for the position after these moves.
    MoveList position;
    Advice advice;
    float seconds_waited;
    // The idea was being shown before this step, and stays for as long as a quick search takes.
    bool follows_idea;
    // The last move was the one that had been advised.
    bool was_followed;
    // The server has been asked to undo as far as was advised.
    bool is_undoing;
    BackgroundAdviser adviser;
} QuestHelp;

typedef struct {
    // This many snakes lie between the player's own and the one that they have switched to.
    int switches;
    // The action that is being held, and when it acts again.
    Action repeating;
    Nanos next_repeat;
    int refusals_at_press;
    // On a touch screen, Pull stays on until it is pressed again.
    bool keeps_pulling;
    QuestHelp help;
    // Help has counted towards the attempt under way, or towards the win that is being shown.
    bool helped;
    // The server may say so before the map has loaded, and this is the map that it last meant.
    Key helped_map;
    bool is_won;
    // What the server last saved of this quest's win. Its `value` is 0 until then.
    Saved win;
} QuestPlay;

typedef struct {
    // The game stands still from then, though the first beat waits for a picture.
    bool is_due;
    float seconds;
    // How many of its four beats have sounded.
    int beats;
} Countdown;

struct PlayScreen {
    Screen screen;
    PlayState state;
    Context *context;
    Connection *connection;
    // For a guest this is the first player's screen, and otherwise NULL.
    const PlayScreen *first;
    // The mode, options, speed and phase of the match, which last while a new map is fetched. It
    // owns nothing.
    Match rules;
    MatchView match_view;
    ReplayRecorder recorder;
    ChatBox chat;
    int records_seen;

    // The latest that the player's time and the confirmed time were known to be.
    double player_time;
    double confirmed_time;
    float frame_seconds;

    // The snake that the camera follows while the player has none to steer.
    int watched;
    // How long the player's snake has been out of a round of one life.
    float seconds_out;
    // A spectator has asked to play.
    bool wants_to_join;
    // The player has asked to leave this quest for the map of them all, or a daily puzzle for its
    // calendar.
    bool wants_quest_map;
    // The player has won a quest from a link, and asks what to do with it.
    bool wants_map_page;
    // The server has said whether it has a page for browsers.
    bool knows_page;
    // The name that the server was last asked for, and when it may next be sent a colour or a skin.
    char asked_name[NAME_CAPACITY];
    Nanos next_look;
    Text vote_question;
    Autopilot pilot;
    BotAi ai;

    // The round's part has the first two. The lessons are over, unless this is the first game.
    PointerSteering pointer;
    Lessons lessons;
    QuestPlay quest;
    // A checkpoint or a win that is announced once it is stored.
    Saved unannounced;
    bool has_unannounced;
    Countdown countdown;
    // This is the last direction that was pressed during a countdown, until the snake can take it.
    Action early_direction;
    bool has_early_direction;
    bool is_reconnecting;
};

// Follows the player's snake out of a round, and keeps `watched` on a snake that is in play.
void play_update_watching(PlayScreen *play, float seconds);
// Whether the camera follows `watched` instead of the player's own snake.
bool play_is_watching(const PlayScreen *play);
// Whether the player has a snake that a key would turn, now or when a countdown ends.
bool play_can_steer(const PlayScreen *play);
// Whether the keys are being used for chat or for a menu.
bool play_keys_are_busy(const PlayScreen *play);
// Whether the player is using the buttons on a touch screen.
bool play_is_touched(const PlayScreen *play);
bool play_is_in_quest(const PlayScreen *play);
// Whether the player is a spectator who could ask for a seat.
bool play_can_join(const PlayScreen *play);
// Whether this is the first game, which has lessons.
bool play_teaches(const PlayScreen *play);
bool play_is_daily(const PlayScreen *play);
// Whether the map came in a link.
bool play_is_linked(const PlayScreen *play);
// Whether the game ends with this map, and leads back to the page that began it.
bool play_returns_to_page(const PlayScreen *play);
// Whether nobody else can join. Only such a game can be paused, and it has no chat.
bool play_is_offline(const PlayScreen *play);

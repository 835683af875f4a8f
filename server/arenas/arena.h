// This is one running match: its referee, who has each seat, and its recent frames as a stream. It
// knows nothing of connections.
#pragma once

#include "ai/bot_ai.h"
#include "arenas/recorder.h"
#include "config/room_settings.h"
#include "maps/loaded_map.h"
#include "protocol/messages.h"
#include "rules/achievement_watch.h"
#include "rules/intents.h"
#include "rules/referee.h"
#include "store/store.h"
#include "system/log.h"

// This is more than a client may send at once, and takes 16 seconds or more to work through. So
// only a flood fills it, and no typing does.
enum { MOST_WAITING_COMMANDS = 1024 };

typedef struct {
    // The server's own AI steers a filler, which gives up its seat when a person needs it.
    bool filler;
    bool boosting;
    // Its snake was last placed on this tick.
    Tick spawned;
    LandPlan plan;
    IntentQueue intents;
    // Only a person's progress is kept.
    bool person;
    bool on_ladder;
    Key key;
    int rating;
    // This is as in a Finisher.
    int address_tag;
    // These are for the round under way, and are saved with it.
    StatisticCounts counts;
    AchievementWatch watch;
    // These are those that need not be saved again.
    AchievementSet achievements;
} Seat;

// A client who asks for a seat, or what they had when they left one.
typedef struct {
    Player player;
    // They get another if this is taken, or is SNAKE_NONE.
    int seat;
    // With 0, one is chosen for them.
    int team;
    // Without this, the profile's colour means nothing.
    bool wants_colour;
} Seating;

typedef struct {
    int seat;
    QuestCommand command;
} SeatCommand;

// Only a round that the server stopped leaves ratings alone.
typedef enum { ROUND_COMPLETE, ROUND_DESERTED, ROUND_STOPPED } RoundEnding;

// This is what an arena needs only for a quest.
typedef struct {
    SeatCommand commands[MOST_WAITING_COMMANDS];
    int command_count;
    // Nobody is shown the board before this, unless the saved checkpoint comes sooner.
    Tick loading_until;
    int checkpoints_saved;
    Tick next_save;
    // This is how many quests further on the players want to go, or 0.
    int quests_ahead;
    // Someone has taken help. Only going back to the start from a win clears this, and nothing does
    // in a daily puzzle.
    bool helped;
    // The checkpoint outlasts that, so going back to it counts as help again.
    bool checkpoint_was_helped;
    // Whoever is in the seat took help with this quest elsewhere, and has not won it since.
    bool brought_help[QUEST_MOST_SNAKES];
} QuestRunner;

typedef struct {
    int number;
    // The arena has a hold on this.
    LoadedMap *map;
    RoomSettings settings;
    // Rounds in either kind of room are not rated. With a host, `bots` counts beside the people.
    bool is_private;
    bool has_host;
    // It is on the player's own computer, whose leaderboards count every round.
    bool is_local;
    // This may be NULL. It gets each round that ran to its end.
    void (*on_complete_round)(void *context, const RoundResult *round);
    void *context;
    // This goes up when the match changes other than by a frame, so that clients need a
    // snapshot.
    int generation;
    Referee referee;
    Seat *seats;
    // This is how many seats are held by connections.
    int clients;

    // These are people who have left the round under way.
    Finisher *departed;
    int departed_count;
    int departed_capacity;
    QuestRunner runner;
    // This is when the next tick is due.
    Nanos due;
    bool paused;
    bool quiet;
    // A tick was due in the server's latest update, so its clients are owed frames.
    bool ticked;
    // The last tick lay between steps, and brought nothing but food and new snakes.
    bool was_quiet;
    Tick round_started;
    Frame last_frame;
    // This has the latest part of the stream of all frames, and the position of its first byte.
    Bytes stream;
    int64_t stream_start;
    Recorder recorder;

} Arena;

// This is for a line about ordinary play. `owner` is an arena, or the server's settings.
#define LOG_PLAY(owner, ...) ((owner)->quiet ? (void)0 : log_line(__VA_ARGS__))

Arena *arena_create(int number, const RoomSettings *room, LoadedMap *loaded, uint64_t seed);
void arena_destroy(Arena *arena);
// This takes the bots and the length of a round. The rest stays as it is.
void arena_apply_settings(Arena *arena, const RoomSettings *room);

// This returns the client's seat. The arena has room.
int arena_seat_client(Arena *arena, Seating seating, const Key *key);
// This returns the mean of its people's, or 0 if it has none or is not ranked.
int arena_rating(const Arena *arena);
// Leaving does not take anyone out of a round's results. It returns the player as they will count.
Seating arena_unseat_client(Arena *arena, int seat);
void arena_rename(Arena *arena, int seat, const char *name);
// The colour and the skin are as in a Hello, and may give way as they do on joining.
void arena_change_look(Arena *arena, int seat, int colour, int skin);
void arena_fill_with_bots(Arena *arena);
// This lists everyone who took part in the round, forgets those who left it, and clears the counts.
void arena_take_finishers(Arena *arena, RoundResult *round);
// This takes someone who has left out of the round after all.
void arena_forget_player(Arena *arena, const Key *key);

static inline Mode arena_mode(const Arena *arena) {
    return arena->referee.match.mode;
}

static inline Nanos arena_tick_nanos(const Arena *arena) {
    return tick_nanos(arena->referee.match.speed);
}

// This returns how many clients can play in it. A friend can join any quest.
static inline int arena_places(const Arena *arena) {
    const Match *match = &arena->referee.match;
    return match_rules(match)->goes_by_moves ? max_int(match->quest.board.snake_count, 2)
                                             : match->world.snake_capacity;
}

static inline int64_t arena_stream_end(const Arena *arena) {
    return arena->stream_start + (int64_t)arena->stream.size;
}

// One running match: its referee, who steers each seat, and its recent frames as a stream.
#pragma once

#include "ai/mind.h"
#include "rules/feat_watch.h"
#include "rules/intents.h"
#include "rules/referee.h"
#include "server/recorder.h"
#include "server/settings.h"
#include "server/venue.h"
#include "store/store.h"

enum { MOST_WAITING_ORDERS = 32 };

typedef struct {
    // Steered by the server's own mind, and given up when a person needs the seat.
    bool filler;
    bool boosting;
    IntentQueue intents;
    // Only a person's progress is kept.
    bool person;
    Key key;
    FeatWatch watch;
    // Those that need not be saved again.
    FeatSet feats;
} Seat;

typedef struct {
    int seat;
    Order order;
} SeatOrder;

// Only a round that the server stopped leaves ratings alone.
typedef enum { ROUND_COMPLETE, ROUND_DESERTED, ROUND_STOPPED } RoundEnding;

// What an arena needs only for a quest.
typedef struct {
    SeatOrder orders[MOST_WAITING_ORDERS];
    int order_count;
    // Nobody is shown the board before this, unless the saved checkpoint comes sooner.
    Tick loading_until;
    int checkpoints_saved;
    Tick next_save;
    bool wants_next;
} QuestDesk;

typedef struct {
    int number;
    // Held.
    Venue *venue;
    // Its place in the rotation.
    int map_number;
    // By the operator, for the coming round.
    bool map_was_chosen;
    // Goes up when the match changes other than by a frame, so that guests need a snapshot.
    int edition;
    Referee referee;
    Seat *seats;
    // Empty for a public arena.
    char code[CODE_CAPACITY];
    // Seats held by connections, and seats promised to players who were cut off.
    int guests;
    int kept_seats;
    int spectators;
    int fill_to;
    BotSkill bot_skill;
    // People who have left the round under way.
    Finisher *departed;
    int departed_count;
    int departed_capacity;
    QuestDesk desk;
    // When the next tick is due.
    Nanos due;
    bool paused;
    // A tick was due in the server's latest update, so its guests are owed frames.
    bool ticked;
    // The last tick lay between steps, and brought nothing but food.
    bool was_quiet;
    Tick round_started;
    Frame last_frame;
    // The latest part of the stream of all frames, and the position of its first byte.
    Bytes stream;
    int64_t stream_start;
    Recorder recorder;
} Arena;

Arena *arena_create(int number, Mode mode, Venue *venue, const ServerSettings *settings, Nanos due);
void arena_destroy(Arena *arena);
// The number of seats stays as it is.
void arena_apply_settings(Arena *arena, const ServerSettings *settings);

// Returns the guest's seat. The arena has room.
int arena_seat_guest(Arena *arena, const Player *player, const Key *key);
int arena_least_used_colour(const Arena *arena);
// Returns the player as the round will count them.
Player arena_unseat_guest(Arena *arena, int seat);

// Plays one tick and adds its frame to the stream. What was achieved in it goes to the store.
void arena_tick(Arena *arena, Mind *mind, Store *store);
// Saves what there is of the round or quest.
void arena_wind_up(Arena *arena, Store *store, RoundEnding ending);
// Winds up, and carries on in a map of the same kind with the same players.
void arena_change_venue(Arena *arena, Venue *venue, Store *store);

static inline Mode arena_mode(const Arena *arena) {
    return arena->referee.match.mode;
}

// How many guests can play in it. A friend can join any quest.
static inline int arena_places(const Arena *arena) {
    const Match *match = &arena->referee.match;
    return match->mode == MODE_QUEST ? max_int(match->quest.board.snake_count, 2)
                                     : match->world.snake_capacity;
}

static inline int64_t arena_stream_end(const Arena *arena) {
    return arena->stream_start + (int64_t)arena->stream.size;
}

// The referee makes the decisions of a mode with rounds: when they start and end, spawns and new
// food. It holds the random generator, so only the server has one. Every decision is an event,
// applied to the match and noted in the frame.
#pragma once

#include "base/error.h"
#include "rules/match.h"
#include "rules/spawn.h"

enum { RESPAWN_TICKS = 2 * TICKS_PER_SECOND, BREAK_TICKS = 8 * TICKS_PER_SECOND };

struct Referee {
    Match match;
    // These are the events so far for the coming tick.
    Frame frame;
    Spawner spawner;
    Random random;
    int round_ticks;
    // For each seat, this has the first tick on which it may spawn.
    Tick *spawn_ticks;
    // Seats take turns to go first, because a tick has time for only so many spawns.
    int next_to_spawn;
    // This is in hundredths of a piece of food.
    int food_credit;
    Tick last_death;
    // No round starts while this is set.
    bool waits;
};

void referee_init(Referee *referee, const Space *space, int seats, int round_ticks, uint64_t seed);
void referee_free(Referee *referee);

// This carries on in another space of the same kind, with the same players, tick and round. Any
// round under way is over.
void referee_change_map(Referee *referee, const Space *space);
// This does the same, with other rules too.
void referee_change_rules(Referee *referee, const Space *space, Mode mode, MatchOptions options,
                          Speed speed);

// This returns whether a snake can be placed on the map at all.
bool referee_can_use(const Space *space);
// This fails for a map that can be read but not played. The error starts with `file`.
bool referee_check_map(const Space *space, const char *file, Error *error);

// This applies the event and notes it, if it can happen.
bool referee_try(Referee *referee, const Event *event);

// This returns the team that a newcomer would join, or 0 if there are no teams.
int referee_choose_team(const Referee *referee, bool for_bot);
// The seat is free. The team is 0 only if there are no teams.
void referee_seat(Referee *referee, int seat, int team, const Profile *profile, Tally tally);
// This chooses both, and returns the player's seat, or SNAKE_NONE when all are taken.
int referee_join(Referee *referee, const Profile *profile, Tally tally);
void referee_leave(Referee *referee, int seat);
// This sets what a seat's snake does on the coming tick. It does nothing while it is dead.
void referee_steer(Referee *referee, int seat, Decision decision);

// These are for a mode's `tick`.
void referee_spawn_waiting_players(Referee *referee);
void referee_serve_food(Referee *referee);
// The arena closes in on a random cell. This does nothing if it is closing already.
void referee_close_in(Referee *referee, int ticks);

// This plays the tick. Its events and hash replace those in `finished`, unless that is NULL.
void referee_tick(Referee *referee, Frame *finished);

#include "arenas/arena.h"

#include "arenas/looks.h"
#include "base/alloc.h"

#include "protocol/limits.h"

#include <stdio.h>
#include <stdlib.h>

// Past this many in one round, those who leave are not counted.
enum { MOST_DEPARTED = WORLD_MOST_SNAKES };

static const char *const FILLER_NAMES[] = {
    "Adder", "Boa",    "Cobra",  "Dugite",    "Elapid", "Garter", "Habu",   "Indigo",
    "Krait", "Mamba",  "Python", "Racer",     "Taipan", "Urutu",  "Viper",  "Whip",
    "Asp",   "Ribbon", "Coral",  "Boomslang", "Milk",   "Corn",   "Smooth", "Sidewinder"};

Arena *arena_create(int number, const RoomSettings *room, LoadedMap *loaded, uint64_t seed) {
    Arena *arena = alloc_zeroed(1, sizeof *arena);
    *arena = (Arena){.number = number, .map = loaded_map_hold(loaded), .settings = *room};
    int seats =
        MODE_RULES[room->mode]->has_land ? min_int(room->seats, MOST_SEATS_WITH_LAND) : room->seats;
    referee_init(&arena->referee, loaded->space, seats, 0, mix64(seed + number));
    match_set_mode(&arena->referee.match, (Mode)room->mode, room_settings_match_options(room));
    arena->referee.match.speed = (Speed)room->speed;
    arena->seats =
        alloc_zeroed((size_t)arena->referee.match.world.snake_capacity, sizeof *arena->seats);
    arena_apply_settings(arena, room);
    return arena;
}

void arena_apply_settings(Arena *arena, const RoomSettings *room) {
    arena->settings.bots = room->bots;
    arena->settings.bot_skill = room->bot_skill;
    arena->settings.round_seconds = room->round_seconds;
    arena->referee.round_ticks =
        match_ticks_per_second(&arena->referee.match) * room->round_seconds;
}

void arena_destroy(Arena *arena) {
    referee_free(&arena->referee);
    frame_free(&arena->last_frame);
    bytes_free(&arena->stream);
    loaded_map_release(arena->map);
    free(arena->departed);
    free(arena->seats);
    free(arena);
}

int arena_rating(const Arena *arena) {
    if (!MODE_RULES[arena_mode(arena)]->ranked) {
        return 0;
    }
    int64_t total = 0;
    int people = 0;
    for (int seat = 0; seat < arena_places(arena); seat++) {
        if (arena->seats[seat].person) {
            total += arena->seats[seat].rating;
            people++;
        }
    }
    return (int)(total / max_int(people, 1));
}

static void seat_filler(Arena *arena, int seat, int team, Player filler) {
    filler.profile.colour = 0;
    filler.profile.skin = 0;
    looks_choose(&arena->referee.match, seat, &filler.profile);
    referee_seat(&arena->referee, seat, team, &filler.profile, filler.tally);
    arena->seats[seat] = (Seat){.filler = true};
}

static void unseat(Arena *arena, int seat) {
    referee_leave(&arena->referee, seat);
    arena->seats[seat] = (Seat){0};
}

// A team of 0 stands for any. It returns SNAKE_NONE if there is no such filler.
static int weakest_filler(const Arena *arena, int team) {
    const Match *match = &arena->referee.match;
    int weakest = SNAKE_NONE;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (!arena->seats[seat].filler || (team && match->world.teams[seat] != team)) {
            continue;
        }
        if (weakest == SNAKE_NONE || match_compare_tallies(match->mode, &match->players[seat].tally,
                                                           &match->players[weakest].tally) >= 0) {
            weakest = seat;
        }
    }
    return weakest;
}

// It is one of that team's if the team has any.
static void dismiss_weakest_filler(Arena *arena, int team) {
    int weakest = weakest_filler(arena, team);
    if (weakest == SNAKE_NONE) {
        weakest = weakest_filler(arena, 0);
    }
    if (weakest != SNAKE_NONE) {
        unseat(arena, weakest);
    }
}

static int count_present(const Match *match) {
    int count = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present) {
            count++;
        }
    }
    return count;
}

// A bot that left in the middle of a game of one life would decide the round.
static bool bots_can_leave(const Match *match) {
    return !match_rules(match)->one_life || !match->playing ||
           match->world.tick < match->world.first_step;
}

static bool took_part(const Match *match, const Player *player) {
    return player->present && (!match_rules(match)->one_life || player->tally.lasted > 0);
}

static Finisher finisher_of(const Arena *arena, int seat) {
    return (Finisher){.player = arena->referee.match.players[seat],
                      .has_record = arena->seats[seat].person,
                      .key = arena->seats[seat].key,
                      .address_tag = arena->seats[seat].address_tag,
                      .mode = arena_mode(arena),
                      .team = arena->referee.match.world.teams[seat],
                      .on_ladder = arena->seats[seat].on_ladder && !arena->is_private,
                      .counts = arena->seats[seat].counts};
}

static Player note_departure(Arena *arena, int seat) {
    const Match *match = &arena->referee.match;
    Finisher leaver = finisher_of(arena, seat);
    leaver.quit = match_rules(match)->one_life && match->world.snakes[seat].alive;
    if (leaver.quit) {
        leaver.player.tally.deaths++;
    }
    if ((leaver.has_record || leaver.on_ladder) && match->playing &&
        match_rules(match)->has_rounds && took_part(match, &leaver.player) &&
        arena->departed_count < MOST_DEPARTED) {
        arena->departed = alloc_reserve(arena->departed, &arena->departed_capacity,
                                        arena->departed_count + 1, sizeof leaver);
        arena->departed[arena->departed_count++] = leaver;
    }
    return leaver.player;
}

// Someone who left this round gets their tally, their team and their counts back.
static void note_arrival(Arena *arena, const Key *key, Seating *seating, StatisticCounts *counts) {
    for (int i = 0; i < arena->departed_count; i++) {
        if (arena->departed[i].has_record && key_equals(&arena->departed[i].key, key)) {
            seating->player.tally = arena->departed[i].player.tally;
            seating->team = arena->departed[i].team;
            *counts = arena->departed[i].counts;
            arena->departed[i] = arena->departed[--arena->departed_count];
            return;
        }
    }
}

void arena_forget_player(Arena *arena, const Key *key) {
    for (int i = arena->departed_count - 1; i >= 0; i--) {
        if (key_equals(&arena->departed[i].key, key)) {
            arena->departed[i] = arena->departed[--arena->departed_count];
        }
    }
}

// Two games can share a key, and only the better counts for it.
static void count_keys_once(RoundResult *round) {
    for (int i = 0; i < round->count; i++) {
        Finisher *own = &round->finishers[i];
        if (!own->has_record && !own->on_ladder) {
            continue;
        }
        for (const Finisher *better = round->finishers; better < own; better++) {
            if (better->has_record && key_equals(&better->key, &own->key)) {
                own->has_record = false;
            }
            if (better->on_ladder && key_equals(&better->key, &own->key)) {
                own->on_ladder = false;
            }
        }
    }
}

// Someone who has left is ranked with the team that they were on.
static void rank_teams(const Match *match, RoundResult *round) {
    if (!match->options.teams) {
        return;
    }
    Tally sides[MOST_TEAMS + 1] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        sides[match->world.teams[seat]] = match_side_tally(match, seat);
    }
    for (int i = 0; i < round->count; i++) {
        round->finishers[i].team_tally = sides[round->finishers[i].team];
    }
}

void arena_take_finishers(Arena *arena, RoundResult *round) {
    const Match *match = &arena->referee.match;
    round->finishers = alloc_zeroed(
        (size_t)match->world.snake_capacity + (size_t)arena->departed_count, sizeof(Finisher));
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (took_part(match, &match->players[seat])) {
            round->finishers[round->count++] = finisher_of(arena, seat);
        }
        arena->seats[seat].counts = (StatisticCounts){0};
    }
    while (arena->departed_count > 0) {
        round->finishers[round->count++] = arena->departed[--arena->departed_count];
    }
    rank_teams(match, round);
    qsort(round->finishers, (size_t)round->count, sizeof(Finisher), finishers_compare);
    count_keys_once(round);
}

// This returns the seat that a client is to have, which a filler may have had to leave.
static int free_seat_for(Arena *arena, const Seating *seating) {
    const Match *match = &arena->referee.match;
    bool has_own = seating->seat != SNAKE_NONE;
    bool replaces_filler = (bots_can_leave(match) && !arena->has_host) ||
                           count_present(match) == match->world.snake_capacity;
    // A lobby that has been opened again has its bots before its people are back.
    if (has_own && arena->seats[seating->seat].filler &&
        (replaces_filler || arena->referee.waits)) {
        unseat(arena, seating->seat);
    } else if (replaces_filler) {
        dismiss_weakest_filler(arena, seating->team);
    }
    if (has_own && !match->players[seating->seat].present) {
        return seating->seat;
    }
    int seat = 0;
    while (match->players[seat].present) {
        seat++;
    }
    return seat;
}

// This returns the seat of a filler that has the colour and can give it up, or SNAKE_NONE.
static int filler_with_colour(const Arena *arena, int colour) {
    const Match *match = &arena->referee.match;
    int found = SNAKE_NONE;
    for (int seat = 0; seat < match->world.snake_capacity && bots_can_leave(match); seat++) {
        if (!match->players[seat].present || match->players[seat].profile.colour != colour) {
            continue;
        }
        if (!arena->seats[seat].filler) {
            return SNAKE_NONE;
        }
        if (found == SNAKE_NONE) {
            found = seat;
        }
    }
    return found;
}

// A filler that has the colour which they ask for starts again in another.
static void seat_with_own_look(Arena *arena, int seat, Seating seating) {
    const Match *match = &arena->referee.match;
    Profile *profile = &seating.player.profile;
    int rival = seating.wants_colour ? filler_with_colour(arena, profile->colour) : SNAKE_NONE;
    Player filler = {0};
    int filler_team = 0;
    if (rival != SNAKE_NONE) {
        filler = match->players[rival];
        filler_team = match->world.teams[rival];
        unseat(arena, rival);
    }
    looks_choose(match, seat, profile);
    referee_seat(&arena->referee, seat, seating.team, profile, seating.player.tally);
    if (rival != SNAKE_NONE) {
        seat_filler(arena, rival, filler_team, filler);
    }
}

int arena_seat_client(Arena *arena, Seating seating, const Key *key) {
    bool is_bot = seating.player.profile.bot;
    StatisticCounts counts = {0};
    // A bot has no record, so coming back as one must not take a leaver off the list.
    if (!is_bot) {
        note_arrival(arena, key, &seating, &counts);
    }
    if (!seating.team || seating.team > arena->referee.match.options.teams) {
        seating.team = referee_choose_team(&arena->referee, is_bot);
    }
    int seat = free_seat_for(arena, &seating);
    seat_with_own_look(arena, seat, seating);
    arena->seats[seat] = (Seat){.person = !is_bot, .key = *key, .counts = counts};
    arena->clients++;
    return seat;
}

Seating arena_unseat_client(Arena *arena, int seat) {
    Seating seating = {.player = note_departure(arena, seat),
                       .seat = seat,
                       .team = arena->referee.match.world.teams[seat],
                       .wants_colour = true};
    unseat(arena, seat);
    arena->clients--;
    return seating;
}

static void set_profile(Arena *arena, int seat, Profile profile) {
    referee_try(&arena->referee,
                &(Event){.type = EVENT_PROFILE, .snake = seat, .profile = profile});
}

void arena_rename(Arena *arena, int seat, const char *name) {
    Profile profile = arena->referee.match.players[seat].profile;
    text_copy_printable(profile.name, sizeof profile.name, name);
    set_profile(arena, seat, profile);
}

void arena_change_look(Arena *arena, int seat, int colour, int skin) {
    const Match *match = &arena->referee.match;
    Profile profile = match->players[seat].profile;
    int rival = colour ? filler_with_colour(arena, colour - 1) : SNAKE_NONE;
    // A filler that has the colour takes the player's old one.
    if (rival != SNAKE_NONE) {
        Profile filler = match->players[rival].profile;
        filler.colour = profile.colour;
        set_profile(arena, rival, filler);
    }
    if (colour) {
        profile.colour = colour - 1;
    }
    profile.skin = skin;
    looks_choose(match, seat, &profile);
    set_profile(arena, seat, profile);
}

void arena_fill_with_bots(Arena *arena) {
    const Match *match = &arena->referee.match;
    int present = count_present(match);
    int wanted = arena->settings.bots;
    if (arena->has_host) {
        wanted += arena->clients;
    }
    int missing = min_int(wanted, arena_places(arena)) - present;
    // No bot leaves during a break, whose standings are final.
    if (missing < 0 && present > arena->clients && (match->playing || arena->referee.waits) &&
        bots_can_leave(match)) {
        dismiss_weakest_filler(arena, 0);
    }
    for (int seat = 0; missing > 0; seat++) {
        if (match->players[seat].present) {
            continue;
        }
        Player filler = {.profile.bot = true};
        int lap = seat / COUNT_OF(FILLER_NAMES);
        snprintf(filler.profile.name, NAME_CAPACITY, lap ? "%s %d" : "%s",
                 FILLER_NAMES[seat % COUNT_OF(FILLER_NAMES)], lap + 1);
        seat_filler(arena, seat, referee_choose_team(&arena->referee, true), filler);
        missing--;
    }
}

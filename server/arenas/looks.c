#include "arenas/looks.h"

#include "rules/pattern.h"

// This returns the first of those that are used least, looking from `first` onwards.
static int least_used(const int *uses, int count, int first) {
    int best = first;
    for (int step = 1; step < count; step++) {
        int other = (first + step) % count;
        if (uses[other] < uses[best]) {
            best = other;
        }
    }
    return best;
}

void looks_choose(const Match *match, int own_seat, Profile *profile) {
    int colours[COLOUR_COUNT] = {0};
    int skins[COLOUR_COUNT][SKIN_COUNT] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        const Player *player = &match->players[seat];
        if (player->present && seat != own_seat) {
            // A person would rather share a colour with any number of bots than with another
            // person.
            bool are_people = !profile->bot && !player->profile.bot;
            colours[player->profile.colour] += are_people ? WORLD_MOST_SNAKES : 1;
            skins[player->profile.colour][player->profile.skin % SKIN_COUNT]++;
        }
    }
    profile->colour = least_used(colours, COLOUR_COUNT, profile->colour);
    profile->skin = least_used(skins[profile->colour], SKIN_COUNT, profile->skin % SKIN_COUNT);
}

// `wearers` counts the patterns in the seat's team.
static void change_pattern_if_shared(Referee *referee, int seat, int wearers[PATTERN_COUNT]) {
    int own = pattern_of(&referee->match.players[seat].profile);
    if (wearers[own] < 2) {
        return;
    }
    int skin = 1 + least_used(wearers + PLAIN_PATTERNS, ACHIEVEMENT_COUNT, 0);
    int other = pattern_of(&(Profile){.skin = skin});
    if (wearers[other] == 0 &&
        referee_try(referee, &(Event){.type = EVENT_SKIN, .snake = seat, .skin = skin})) {
        wearers[own]--;
        wearers[other]++;
    }
}

void looks_tell_team_mates_apart(Referee *referee) {
    const Match *match = &referee->match;
    const uint8_t *teams = match->world.teams;
    if (!match->options.teams) {
        return;
    }
    int wearers[MOST_TEAMS + 1][PATTERN_COUNT] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present && teams[seat]) {
            wearers[teams[seat]][pattern_of(&match->players[seat].profile)]++;
        }
    }
    for (int bots = 1; bots >= 0; bots--) {
        for (int seat = match->world.snake_capacity - 1; seat >= 0; seat--) {
            if (match->players[seat].present && match->players[seat].profile.bot == bots) {
                change_pattern_if_shared(referee, seat, wearers[teams[seat]]);
            }
        }
    }
}

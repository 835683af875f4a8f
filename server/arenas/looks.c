#include "arenas/looks.h"

#include "rules/achievements.h"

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

void looks_choose(const Match *match, Profile *profile) {
    int colours[COLOUR_COUNT] = {0};
    int skins[COLOUR_COUNT][SKIN_COUNT] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        const Player *player = &match->players[seat];
        if (player->present) {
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

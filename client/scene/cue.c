#include "scene/cue.h"

// A draw is not a win, and nor is a round with nobody to beat.
static bool has_beaten_every_rival(const Match *match, int seat) {
    Tally own = match_side_tally(match, seat);
    int beaten = 0;
    for (int other = 0; other < match->world.snake_capacity; other++) {
        if (match->players[other].present && !world_are_allies(&match->world, seat, other)) {
            Tally rival = match_side_tally(match, other);
            if (match_compare_tallies(match->mode, &own, &rival) >= 0) {
                return false;
            }
            beaten++;
        }
    }
    return beaten > 0;
}

Sound sound_of_ending(const Match *match, int followed) {
    if (match->quest.board.won ||
        (followed != SNAKE_NONE && has_beaten_every_rival(match, followed))) {
        return SOUND_WIN;
    }
    return SOUND_FANFARE;
}

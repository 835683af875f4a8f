#include "arenas/lobby.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

Rotation lobby_hold_maps(const Rotation *maps) {
    Rotation held = {0};
    for (int i = 0; i < min_int(maps->count, MOST_LOBBY_MAPS); i++) {
        rotation_add(&held, loaded_map_hold(maps->maps[i]));
    }
    return held;
}

Lobby *lobby_create(const Rotation *maps) {
    Lobby *lobby = alloc_zeroed(1, sizeof *lobby);
    lobby->first_to = USUAL_FIRST_TO;
    lobby->maps = lobby_hold_maps(maps);
    return lobby;
}

void lobby_destroy(Lobby *lobby) {
    if (lobby) {
        rotation_clear(&lobby->maps);
        free(lobby);
    }
}

static int compare_lines(const void *first, const void *second) {
    const TallyLine *a = first;
    const TallyLine *b = second;
    return a->wins != b->wins ? b->wins - a->wins
                              : (b->points > a->points) - (b->points < a->points);
}

static TallyLine *line_of(Lobby *lobby, const Finisher *finisher) {
    for (TallyLine *line = lobby->tally; line < lobby->tally + lobby->tally_count; line++) {
        if (key_equals(&line->key, &finisher->key) &&
            strcmp(line->profile.name, finisher->player.profile.name) == 0) {
            return line;
        }
    }
    lobby->tally_count = min_int(lobby->tally_count + 1, MOST_LOBBY_SEATS);
    TallyLine *line = &lobby->tally[lobby->tally_count - 1];
    *line = (TallyLine){finisher->key};
    return line;
}

void lobby_note_round(Lobby *lobby, const RoundResult *round) {
    for (int i = 0; i < round->count; i++) {
        TallyLine *line = line_of(lobby, &round->finishers[i]);
        line->profile = round->finishers[i].player.profile;
        line->wins += round_is_won_by(round, i) || round->count == 1;
        line->points += round->finishers[i].player.tally.score;
        qsort(lobby->tally, (size_t)lobby->tally_count, sizeof *line, compare_lines);
    }
    if (lobby->first_to && lobby->tally[0].wins >= lobby->first_to) {
        lobby->state = LOBBY_FINISHED;
    }
    lobby->revision++;
}

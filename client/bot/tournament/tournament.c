#include "tournament/tournament.h"

#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "rules/referee.h"
#include "system/log.h"
#include "system/text.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define PROGRESS_INTERVAL (2 * SECOND)

static bool load_map(Tournament *tournament, const char *name, Error *error) {
    Map map;
    if (tournament->map_count == MOST_TOURNAMENT_MAPS) {
        return FAIL(error, "a tournament has at most %d maps", MOST_TOURNAMENT_MAPS);
    }
    if (!map_load(name, &map, NULL, error)) {
        return false;
    }
    TournamentMap *added = &tournament->maps[tournament->map_count++];
    added->space = space_create(&map);
    text_copy_printable(added->id, sizeof added->id, path_stem(name).text);
    for (const TournamentMap *other = tournament->maps; other < added; other++) {
        if (strcmp(other->id, added->id) == 0) {
            return FAIL(error, "two maps are called '%s'", added->id);
        }
    }
    return (added->space->map.kind == MAP_ARENA && referee_can_use(added->space)) ||
           FAIL(error, "%s is not an arena with room for a snake", name);
}

bool tournament_load_maps(Tournament *tournament, const char *list, Error *error) {
    for (Path item; path_list_next(&list, &item);) {
        if (!load_map(tournament, item.text, error)) {
            return false;
        }
    }
    return tournament->map_count > 0 || FAIL(error, "the list of maps is empty");
}

static void make_pairings(Tournament *tournament) {
    int entrants = tournament->entrant_count;
    tournament->pairings = alloc_zeroed((size_t)entrants * (entrants - 1) / 2 *
                                            tournament->map_count * tournament->matches,
                                        sizeof(Pairing));
    for (int first = 0; first < entrants; first++) {
        for (int second = first + 1; second < entrants; second++) {
            for (int i = 0; i < tournament->map_count * tournament->matches; i++) {
                int number = i % tournament->matches;
                tournament->pairings[tournament->pairing_count++] =
                    (Pairing){i / tournament->matches,
                              {number % 2 ? second : first, number % 2 ? first : second},
                              number};
            }
        }
    }
}

Path tournament_pairing_title(const Tournament *tournament, const Pairing *pairing) {
    int first = min_int(pairing->seats[0], pairing->seats[1]);
    int second = max_int(pairing->seats[0], pairing->seats[1]);
    return path_of("%s-v-%s-%s-%d", tournament->entrants[first].name,
                   tournament->entrants[second].name, tournament->maps[pairing->map].id,
                   pairing->number + 1);
}

typedef struct {
    Tournament *tournament;
    atomic_int taken;
    atomic_int finished;
    // Whoever sets it first writes the error.
    atomic_bool stop;
    Error *error;
} Workers;

// A match's seed does not depend on who else is entered, or on which other maps are played.
static bool play_pairing(Workers *workers, Pairing *pairing, Error *error) {
    const Tournament *tournament = workers->tournament;
    Path title = tournament_pairing_title(tournament, pairing);
    Duel duel = {
        tournament->maps[pairing->map].space,
        tournament->mode,
        tournament->round_seconds,
        tournament->move_ms,
        mix64((uint64_t)tournament->seed << 32 | (uint32_t)pairing->number),
        {&tournament->entrants[pairing->seats[0]], &tournament->entrants[pairing->seats[1]]},
        title.text,
        &workers->stop,
        tournament->options};
    Bytes replay = {0};
    bool good = duel_play(&duel, &pairing->result, &replay, error) &&
                (!tournament->replays.text[0] || workers->stop ||
                 file_replace(path_of("%s/%s.replay", tournament->replays.text, title.text).text,
                              replay.data, replay.size, error));
    bytes_free(&replay);
    return good;
}

static void *play_pairings(void *argument) {
    Workers *workers = argument;
    for (int next = 0;
         !workers->stop && (next = workers->taken++) < workers->tournament->pairing_count;) {
        Error error;
        if (!play_pairing(workers, &workers->tournament->pairings[next], &error) &&
            !atomic_exchange(&workers->stop, true)) {
            *workers->error = error;
        }
        workers->finished++;
    }
    return NULL;
}

bool tournament_play(Tournament *tournament, Error *error) {
    if (tournament->replays.text[0] && !directory_create(tournament->replays.text, error)) {
        return false;
    }
    make_pairings(tournament);
    Workers workers = {tournament, .error = error};
    pthread_t *threads = alloc_zeroed((size_t)tournament->jobs, sizeof *threads);
    for (int i = 0; i < tournament->jobs; i++) {
        if (pthread_create(&threads[i], NULL, play_pairings, &workers) != 0) {
            abort();
        }
    }
    for (Nanos next_word = clock_now() + PROGRESS_INTERVAL;
         !workers.stop && workers.finished < tournament->pairing_count;) {
        if (!clock_sleep_until(clock_now() + 10 * MILLISECOND) &&
            !atomic_exchange(&workers.stop, true)) {
            error_format(error, "interrupted");
        } else if (clock_now() >= next_word) {
            next_word += PROGRESS_INTERVAL;
            log_line("played %d of %d matches", (int)workers.finished, tournament->pairing_count);
        }
    }
    for (int i = 0; i < tournament->jobs; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    if (!workers.stop) {
        log_line("played %d of %d matches", tournament->pairing_count, tournament->pairing_count);
    }
    return !workers.stop;
}

void tournament_free(Tournament *tournament) {
    for (int i = 0; i < tournament->map_count; i++) {
        space_destroy(tournament->maps[i].space);
    }
    free(tournament->pairings);
}

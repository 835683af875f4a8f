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
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        int size = (int)strcspn(list, ",");
        const char *start = list;
        for (list += size; start[size - 1] == ' ';) {
            size--;
        }
        if (!load_map(tournament, path_of("%.*s", size, start).text, error)) {
            return false;
        }
    }
    return tournament->map_count > 0 || FAIL(error, "the list of maps is empty");
}

static void draw_up_bouts(Tournament *tournament) {
    int entrants = tournament->entrant_count;
    tournament->bouts = alloc_zeroed((size_t)entrants * (entrants - 1) / 2 * tournament->map_count *
                                         tournament->matches,
                                     sizeof(Bout));
    for (int first = 0; first < entrants; first++) {
        for (int second = first + 1; second < entrants; second++) {
            for (int i = 0; i < tournament->map_count * tournament->matches; i++) {
                int number = i % tournament->matches;
                tournament->bouts[tournament->bout_count++] =
                    (Bout){i / tournament->matches,
                           {number % 2 ? second : first, number % 2 ? first : second},
                           number};
            }
        }
    }
}

Path tournament_bout_title(const Tournament *tournament, const Bout *bout) {
    int first = min_int(bout->seats[0], bout->seats[1]);
    int second = max_int(bout->seats[0], bout->seats[1]);
    return path_of("%s-v-%s-%s-%d", tournament->entrants[first].name,
                   tournament->entrants[second].name, tournament->maps[bout->map].id,
                   bout->number + 1);
}

typedef struct {
    Tournament *tournament;
    atomic_int taken;
    atomic_int finished;
    // Whoever sets it first writes the error.
    atomic_bool stop;
    Error *error;
} Crew;

// A match's seed does not depend on who else is entered, or on which other maps are played.
static bool play_bout(Crew *crew, Bout *bout, Error *error) {
    const Tournament *tournament = crew->tournament;
    Path title = tournament_bout_title(tournament, bout);
    Duel duel = {tournament->maps[bout->map].space,
                 tournament->mode,
                 tournament->round_seconds,
                 tournament->move_ms,
                 mix64((uint64_t)tournament->seed << 32 | (uint32_t)bout->number),
                 {&tournament->entrants[bout->seats[0]], &tournament->entrants[bout->seats[1]]},
                 title.text,
                 &crew->stop};
    Bytes replay = {0};
    bool good = duel_play(&duel, &bout->result, &replay, error) &&
                (!tournament->replays.text[0] || crew->stop ||
                 file_replace(path_of("%s/%s.replay", tournament->replays.text, title.text).text,
                              replay.data, replay.size, error));
    bytes_free(&replay);
    return good;
}

static void *play_bouts(void *argument) {
    Crew *crew = argument;
    for (int next = 0; !crew->stop && (next = crew->taken++) < crew->tournament->bout_count;) {
        Error error;
        if (!play_bout(crew, &crew->tournament->bouts[next], &error) &&
            !atomic_exchange(&crew->stop, true)) {
            *crew->error = error;
        }
        crew->finished++;
    }
    return NULL;
}

bool tournament_play(Tournament *tournament, Error *error) {
    if (tournament->replays.text[0] && !directory_create(tournament->replays.text, error)) {
        return false;
    }
    draw_up_bouts(tournament);
    Crew crew = {tournament, .error = error};
    pthread_t *threads = alloc_zeroed((size_t)tournament->jobs, sizeof *threads);
    for (int i = 0; i < tournament->jobs; i++) {
        if (pthread_create(&threads[i], NULL, play_bouts, &crew) != 0) {
            abort();
        }
    }
    for (Nanos next_word = clock_now() + PROGRESS_INTERVAL;
         !crew.stop && crew.finished < tournament->bout_count;) {
        if (!clock_sleep_until(clock_now() + 10 * MILLISECOND) &&
            !atomic_exchange(&crew.stop, true)) {
            error_format(error, "interrupted");
        } else if (clock_now() >= next_word) {
            next_word += PROGRESS_INTERVAL;
            log_line("played %d of %d matches", (int)crew.finished, tournament->bout_count);
        }
    }
    for (int i = 0; i < tournament->jobs; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    if (!crew.stop) {
        log_line("played %d of %d matches", tournament->bout_count, tournament->bout_count);
    }
    return !crew.stop;
}

void tournament_free(Tournament *tournament) {
    for (int i = 0; i < tournament->map_count; i++) {
        space_destroy(tournament->maps[i].space);
    }
    free(tournament->bouts);
}

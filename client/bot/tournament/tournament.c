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
    if (added->space->map.kind != MAP_ARENA || !referee_can_use(added->space)) {
        return FAIL(error, "%s is not an arena with room for a snake", name);
    }
    return true;
}

bool tournament_load_maps(Tournament *tournament, const char *list, Error *error) {
    for (Path item; path_list_next(&list, &item);) {
        if (!load_map(tournament, item.text, error)) {
            return false;
        }
    }
    if (tournament->map_count == 0) {
        return FAIL(error, "the list of maps is empty");
    }
    return true;
}

// Seats go round from one match to the next. With too few entrants, each has several.
static void schedule_group(Tournament *tournament, const int *members, int count, int *number) {
    for (int i = 0; i < tournament->map_count * tournament->matches && *number <= MOST_MATCHES;
         i++) {
        ScheduledMatch match = {
            .number = ++*number, .repeat = i % tournament->matches, .map = i / tournament->matches};
        for (int seat = 0; seat < tournament->snakes; seat++) {
            match.seats[seat] = (uint8_t)members[(seat + match.repeat) % count];
            match.group |= 1U << match.seats[seat];
        }
        if (!tournament->only || tournament->only == match.number) {
            tournament->schedule =
                alloc_reserve(tournament->schedule, &tournament->schedule_capacity,
                              tournament->scheduled + 1, sizeof match);
            tournament->schedule[tournament->scheduled++] = match;
        }
    }
}

static bool make_schedule(Tournament *tournament, Error *error) {
    int entrants = tournament->entrant_count;
    int size = min_int(tournament->snakes, entrants);
    int number = 0;
    // The highest bit is the first entrant, so counting down gives the groups in order.
    for (unsigned bits = (1U << entrants) - 1; bits > 0; bits--) {
        int members[MOST_ENTRANTS];
        int count = 0;
        for (int entrant = 0; entrant < entrants; entrant++) {
            if (bits >> (entrants - 1 - entrant) & 1) {
                members[count++] = entrant;
            }
        }
        if (count == size) {
            schedule_group(tournament, members, count, &number);
        }
    }
    if (number > MOST_MATCHES) {
        return FAIL(error, "a tournament has at most %d matches", MOST_MATCHES);
    }
    if (tournament->scheduled == 0) {
        return FAIL(error, "there is no match %d; this tournament has %d", tournament->only,
                    number);
    }
    return true;
}

Text tournament_match_title(const Tournament *tournament, const ScheduledMatch *match) {
    Text title = {0};
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++) {
        if (match->group >> entrant & 1) {
            text_append(&title, "%s%s", title.text[0] ? "-v-" : "",
                        tournament->entrants[entrant].name);
        }
    }
    text_append(&title, "-%s-%d", tournament->maps[match->map].id, match->repeat + 1);
    return title;
}

static uint64_t whole_seed(const Tournament *tournament, const ScheduledMatch *match) {
    return mix64((uint64_t)tournament->seed << 32 | (uint32_t)match->repeat);
}

uint32_t tournament_match_seed(const Tournament *tournament, const ScheduledMatch *match) {
    return (uint32_t)whole_seed(tournament, match);
}

typedef struct {
    Tournament *tournament;
    atomic_int taken;
    atomic_int finished;
    // Whoever sets it first writes the error.
    atomic_bool stop;
    Error *error;
} Workers;

// The same seed and entrants give the same replay, which is not worth keeping twice.
static bool save_replay(const char *path, const Bytes *replay, Error *error) {
    Bytes earlier = {0};
    bool is_saved = file_read(path, replay->size, &earlier, error) &&
                    earlier.size == replay->size &&
                    memcmp(earlier.data, replay->data, replay->size) == 0;
    bytes_free(&earlier);
    if (is_saved) {
        return true;
    }
    return file_set_aside(path, error) && file_replace(path, replay->data, replay->size, error);
}

static bool play_match(Workers *workers, ScheduledMatch *match, Error *error) {
    const Tournament *tournament = workers->tournament;
    Text title = tournament_match_title(tournament, match);
    Text label = text_of("match %d, %s", match->number, title.text);
    OfflineMatch given = {.space = tournament->maps[match->map].space,
                          .mode = (Mode)tournament->room.mode,
                          .options = room_settings_match_options(&tournament->room),
                          .round_seconds = tournament->room.round_seconds,
                          .move_ms = tournament->move_ms,
                          .seed = whole_seed(tournament, match),
                          .title = label.text,
                          .stop = &workers->stop,
                          .snakes = tournament->snakes};
    for (int seat = 0; seat < tournament->snakes; seat++) {
        given.entrants[seat] = &tournament->entrants[match->seats[seat]];
    }
    match->results = alloc_zeroed((size_t)tournament->snakes, sizeof(SeatResult));
    Bytes replay = {0};
    bool good = offline_match_play(&given, match->results, &match->last_tick, &replay, error);
    if (good && tournament->replays.text[0] && !workers->stop) {
        Path file = path_of("%s/%s.replay", tournament->replays.text, title.text);
        good = save_replay(file.text, &replay, error);
    }
    bytes_free(&replay);
    return good;
}

static void *play_matches(void *argument) {
    Workers *workers = argument;
    while (!workers->stop) {
        int next = workers->taken++;
        if (next >= workers->tournament->scheduled) {
            break;
        }
        Error error;
        if (!play_match(workers, &workers->tournament->schedule[next], &error) &&
            !atomic_exchange(&workers->stop, true)) {
            *workers->error = error;
        }
        workers->finished++;
    }
    return NULL;
}

bool tournament_play(Tournament *tournament, Error *error) {
    if (!make_schedule(tournament, error) ||
        (tournament->replays.text[0] && !directory_create(tournament->replays.text, error))) {
        return false;
    }
    Workers workers = {.tournament = tournament, .error = error};
    pthread_t *threads = alloc_zeroed((size_t)tournament->jobs, sizeof *threads);
    for (int i = 0; i < tournament->jobs; i++) {
        if (pthread_create(&threads[i], NULL, play_matches, &workers) != 0) {
            abort();
        }
    }
    Nanos next_report = clock_now() + PROGRESS_INTERVAL;
    while (!workers.stop && workers.finished < tournament->scheduled) {
        if (!clock_sleep_until(clock_now() + 10 * MILLISECOND) &&
            !atomic_exchange(&workers.stop, true)) {
            error_format(error, "interrupted");
        } else if (clock_now() >= next_report) {
            next_report += PROGRESS_INTERVAL;
            log_line("played %d of %d matches", (int)workers.finished, tournament->scheduled);
        }
    }
    for (int i = 0; i < tournament->jobs; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    if (!workers.stop) {
        log_line("played %d of %d matches", tournament->scheduled, tournament->scheduled);
    }
    return !workers.stop;
}

void tournament_free(Tournament *tournament) {
    for (int i = 0; i < tournament->map_count; i++) {
        space_destroy(tournament->maps[i].space);
    }
    for (int i = 0; i < tournament->scheduled; i++) {
        free(tournament->schedule[i].results);
    }
    for (int i = 0; i < tournament->entrant_count; i++) {
        free(tournament->entrants[i].adapter);
    }
    free(tournament->schedule);
}

#include "rooms/room_manager.h"

#include "arenas/arena_play.h"
#include "arenas/quest_runner.h"
#include "base/alloc.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// A map changes this long before its round, so that everyone has it in time.
enum { LOADING_TICKS = 2 * TICKS_PER_SECOND };
// After a longer stall an arena carries on from where it was, since nobody could steer meanwhile.
enum { MOST_TICKS_CAUGHT_UP = 4 };

// A new key is free, which is why each address has a limit too.
static const struct {
    Rate per_key;
    Rate per_address;
} LIMITS[] = {
    [LIMIT_CHAT] = {.per_key = {.interval = 2 * SECOND, .burst = 4},
                    .per_address = {.interval = SECOND, .burst = 8}},
    [LIMIT_ANNOUNCEMENTS] = {.per_key = {.interval = 30 * SECOND, .burst = 4},
                             .per_address = {.interval = 10 * SECOND, .burst = 12}},
    [LIMIT_COMMANDS] = {.per_key = {.interval = 250 * MILLISECOND, .burst = 30},
                        .per_address = {.interval = 125 * MILLISECOND, .burst = 60}},
    [LIMIT_NAMES] = {.per_key = {.interval = 60 * SECOND, .burst = 5},
                     .per_address = {.interval = 5 * SECOND, .burst = 40}},
    [LIMIT_LOOKS] = {.per_key = {.interval = 500 * MILLISECOND, .burst = 4},
                     .per_address = {.interval = 125 * MILLISECOND, .burst = 40}},
    [LIMIT_DAILY] = {.per_key = {.interval = 5 * SECOND, .burst = 12},
                     .per_address = {.interval = SECOND, .burst = 60}},
    [LIMIT_MAPS] = {.per_key = {.interval = 5 * SECOND, .burst = 6},
                    .per_address = {.interval = 5 * SECOND, .burst = 12}},
    [LIMIT_REPORTS] = {.per_key = {.interval = 60 * SECOND, .burst = 3},
                       .per_address = {.interval = 60 * SECOND, .burst = 6}},
    [LIMIT_VOTES] = {.per_key = {.interval = 120 * SECOND, .burst = 2},
                     .per_address = {.interval = 120 * SECOND, .burst = 2}},
};
static const Rate ANNOUNCEMENTS_PER_ROOM = {.interval = SECOND, .burst = 12};

void room_manager_init(RoomManager *rooms, const ServerSettings *settings, Store *store,
                       uint32_t instance) {
    *rooms = (RoomManager){.settings = settings,
                           .store = store,
                           .instance = instance,
                           .ai.random.state = settings->seed};
    rate_table_init(&rooms->limits);
}

Room *room_manager_open(RoomManager *rooms, const RoomTemplate *template, LoadedMap *first,
                        Nanos now) {
    int number = ++rooms->opened;
    Arena *arena = arena_create(number, &template->settings, first, rooms->settings->seed);
    Nanos tick = arena_tick_nanos(arena);
    arena->due = (now / tick + 1) * tick + number % TICK_PHASES * tick / TICK_PHASES;
    arena->quiet = rooms->settings->quiet;
    arena->is_local = rooms->settings->solo;
    Room *room = room_create(rooms->instance + (uint32_t)number, arena);
    memcpy(room->name, template->name, sizeof room->name);
    rooms->items = alloc_reserve(rooms->items, &rooms->capacity, rooms->count + 1, sizeof(Room *));
    rooms->items[rooms->count++] = room;
    LOG_PLAY(arena, "arena %d: opened", number);
    return room;
}

void room_manager_close(RoomManager *rooms, Room *room) {
    int index = 0;
    while (rooms->items[index] != room) {
        index++;
    }
    if (room->code[0]) {
        rooms->private_rooms_closed++;
    }
    LOG_PLAY(room->arena, "arena %d: closed", room->arena->number);
    rooms->items[index] = rooms->items[--rooms->count];
    arena_finish(room->arena, rooms->store, ROUND_DESERTED);
    room_destroy(room);
}

void room_manager_free(RoomManager *rooms) {
    while (rooms->count > 0) {
        room_manager_close(rooms, rooms->items[0]);
    }
    bot_ai_free(&rooms->ai);
    rate_table_free(&rooms->limits);
    map_catalog_free(&rooms->catalog);
    free(rooms->items);
}

const Rotation *room_manager_rotation(const RoomManager *rooms, const char *name, Mode mode) {
    int standing = server_settings_find_room(rooms->settings, name);
    return &rooms->catalog.rotations[standing >= 0 ? FIRST_ROOM_ROTATION + standing : (int)mode];
}

Rotation room_manager_choices(const RoomManager *rooms, const char *name, Mode mode) {
    const Rotation *own = room_manager_rotation(rooms, name, mode);
    // A standing room has only its own.
    if (name[0]) {
        return *own;
    }
    Rotation choices = rooms->catalog.rotations[ROTATION_OF_CHOICES];
    for (int i = 0; i < own->count; i++) {
        if (!rotation_find(&choices, own->maps[i]->id)) {
            rotation_add(&choices, own->maps[i]);
        }
    }
    return choices;
}

Rotation room_manager_choices_in(const RoomManager *rooms, const Room *room) {
    Rotation choices = room_manager_choices(rooms, room->name, arena_mode(room->arena));
    if (room->lobby && room->lobby->host_map.map) {
        rotation_add(&choices, room->lobby->host_map.map);
    }
    return choices;
}

int room_manager_count_host_maps(const RoomManager *rooms) {
    int count = 0;
    for (int i = 0; i < rooms->count; i++) {
        if (rooms->items[i]->lobby && rooms->items[i]->lobby->host_map.map) {
            count++;
        }
    }
    return count;
}

static void go_to_next_quest(RoomManager *rooms, Room *room) {
    const Rotation *quests = room_manager_rotation(rooms, room->name, arena_mode(room->arena));
    if (quests->count == 0) {
        return;
    }
    int place = rotation_place_of(quests, room->arena->map->id);
    if (place >= 0) {
        room->map_number = place;
    }
    room->map_number = (room->map_number + room->arena->runner.quests_ahead) % quests->count;
    room_change_map(room, quests->maps[room->map_number], rooms->store);
    quest_runner_request_checkpoint(room->arena, rooms->store);
}

static const Rotation *maps_of(const RoomManager *rooms, const Room *room) {
    if (room->lobby) {
        return &room->lobby->maps;
    }
    return room_manager_rotation(rooms, room->name, arena_mode(room->arena));
}

static void go_to_next_map(RoomManager *rooms, Room *room) {
    if (room->voted_map) {
        room_change_map(room, map_catalog_latest(&rooms->catalog, room->voted_map), rooms->store);
        loaded_map_release(room->voted_map);
        room->voted_map = NULL;
        return;
    }
    const Rotation *maps = maps_of(rooms, room);
    if (maps->count == 0) {
        return;
    }
    room->map_number = (room->map_number + 1) % maps->count;
    LoadedMap *next = maps->maps[room->map_number];
    if (!key_equals(&next->hash, &room->arena->map->hash)) {
        room_change_map(room, next, rooms->store);
    }
}

// The room has no host, and is between rounds.
static void take_server_rules(RoomManager *rooms, Room *room) {
    Arena *arena = room->arena;
    RoomSettings settings =
        server_settings_template(rooms->settings, room->name, arena_mode(arena)).settings;
    if (MODE_RULES[settings.mode]->has_land && arena_places(arena) > MOST_SEATS_WITH_LAND) {
        // It has too many seats for its new mode, so it goes on as an ordinary room of its old one.
        room->name[0] = '\0';
        settings = server_settings_template(rooms->settings, "", arena_mode(arena)).settings;
    }
    if (settings.mode != arena->settings.mode) {
        loaded_map_release(room->voted_map);
        room->voted_map = NULL;
        room->map_was_chosen = false;
    }
    settings.seats = arena->settings.seats;
    MatchOptions options = room_settings_match_options(&settings);
    const Match *match = &arena->referee.match;
    if (settings.mode == (int)match->mode && settings.speed == (int)match->speed &&
        options.teams == match->options.teams && options.cutting == match->options.cutting &&
        options.handed_fruit == match->options.handed_fruit) {
        arena_apply_settings(arena, &settings);
        return;
    }
    arena_finish(arena, rooms->store, ROUND_STOPPED);
    arena_change_rules(arena, &settings);
}

// This is for a room whose next map was settled before a reload.
static void update_settled_map(RoomManager *rooms, Room *room) {
    LoadedMap *current = room->arena->map;
    if (!room->lobby && !room->map_was_chosen &&
        !rotation_find(maps_of(rooms, room), current->id)) {
        go_to_next_map(rooms, room);
        return;
    }
    LoadedMap *latest = map_catalog_latest(&rooms->catalog, current);
    if (!key_equals(&latest->hash, &current->hash)) {
        room_change_map(room, latest, rooms->store);
    }
}

static void prepare_next_round(RoomManager *rooms, Room *room) {
    const Match *match = &room->arena->referee.match;
    Tick left = match->phase_ends - match->world.tick;
    if (left > LOADING_TICKS) {
        return;
    }
    if (room->is_outdated && !room->lobby) {
        take_server_rules(rooms, room);
    }
    if (left == LOADING_TICKS && !room->map_was_chosen) {
        go_to_next_map(rooms, room);
    } else if (room->is_outdated) {
        update_settled_map(rooms, room);
    }
    room->is_outdated = false;
}

static void change_map_if_due(RoomManager *rooms, Room *room) {
    const Match *match = &room->arena->referee.match;
    if (match->playing) {
        room->map_was_chosen = false;
    }
    if (room->move.destination) {
        return;
    }
    if (room->arena->runner.quests_ahead > 0 && !room->map_was_chosen) {
        go_to_next_quest(rooms, room);
    } else if (room_rules(room)->has_rounds && !match->playing) {
        prepare_next_round(rooms, room);
    }
}

// Clients are still fed during a pause. That needs a stream, and a match with no events that are
// not yet in it, or a snapshot and a later frame would both hold them.
static bool stands_still(const Arena *arena) {
    return arena->paused && arena->stream.size > 0 && arena->referee.frame.count == 0;
}

static bool holds_back_next_round(const Room *room) {
    bool waits_for_host = room->lobby && room->lobby->state != LOBBY_PLAYING;
    bool waits_for_players = room->move.awaited_until && room->arena->clients == 0;
    return waits_for_host || waits_for_players || room->move.destination;
}

static void play_tick(RoomManager *rooms, Room *room) {
    Arena *arena = room->arena;
    arena->referee.waits = holds_back_next_round(room);
    arena_tick(arena, &rooms->ai, rooms->store);
    if (rooms->settings->record || arena->recorder.recording) {
        recorder_note_tick(&arena->recorder, arena->number, &arena->referee.match,
                           &arena->last_frame, rooms->store);
    }
    change_map_if_due(rooms, room);
}

static void play_due_ticks(RoomManager *rooms, Room *room, Nanos now) {
    Arena *arena = room->arena;
    Nanos tick = arena_tick_nanos(arena);
    if (now - arena->due > MOST_TICKS_CAUGHT_UP * tick) {
        LOG_PLAY(arena, "warning: arena %d stalled for %lld ms", arena->number,
                 (long long)((now - arena->due) / MILLISECOND));
        int64_t skipped = (now - arena->due) / tick;
        rooms->ticks.skipped += skipped;
        arena->due += skipped * tick;
    }
    arena->ticked = arena->due <= now;
    for (; arena->due <= now; arena->due += tick) {
        if (stands_still(arena)) {
            continue;
        }
        rooms->ticks.played++;
        if (now - arena->due > tick / TICK_PHASES) {
            rooms->ticks.late++;
        }
        play_tick(rooms, room);
    }
}

void room_manager_update(RoomManager *rooms, Nanos now) {
    for (int i = rooms->count - 1; i >= 0; i--) {
        Room *room = rooms->items[i];
        room_expire_kept_seats(room, now);
        if (now >= room->move.awaited_until) {
            room->move.awaited_until = 0;
        }
        if (room->member_count + room->kept_seat_count == 0 && !room->move.awaited_until) {
            room_manager_close(rooms, room);
        }
    }
    for (int i = 0; i < rooms->count; i++) {
        play_due_ticks(rooms, rooms->items[i], now);
    }
}

Nanos room_manager_next_due(const RoomManager *rooms, Nanos latest) {
    for (int i = 0; i < rooms->count; i++) {
        if (rooms->items[i]->arena->due < latest) {
            latest = rooms->items[i]->arena->due;
        }
    }
    return latest;
}

static void update_lobby_maps(const MapCatalog *catalog, Lobby *lobby) {
    Rotation latest = {0};
    for (int i = 0; i < lobby->maps.count; i++) {
        rotation_add(&latest, map_catalog_latest(catalog, lobby->maps.maps[i]));
    }
    lobby_set_maps(lobby, &latest);
    lobby->revision++;
}

void room_manager_follow_reload(RoomManager *rooms) {
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        room->is_outdated = true;
        if (room->lobby) {
            update_lobby_maps(&rooms->catalog, room->lobby);
            continue;
        }
        // Only the bots change in the middle of a round.
        RoomSettings *own = &room->arena->settings;
        RoomSettings fresh =
            server_settings_template(rooms->settings, room->name, (Mode)own->mode).settings;
        if (fresh.mode == own->mode) {
            own->bots = fresh.bots;
            own->bot_skill = fresh.bot_skill;
        }
    }
}

bool room_manager_allows(RoomManager *rooms, const Member *member, MemberLimit limit, Nanos now) {
    struct {
        Key key;
        uint8_t limit;
    } by_key = {member->key, (uint8_t)limit};
    if (!rate_allows(LIMITS[limit].per_key,
                     rate_table_entry(&rooms->limits, &by_key, sizeof by_key), now)) {
        return false;
    }
    if (!address_is_limited(rooms->settings->per_address, member->address)) {
        return true;
    }
    struct {
        Host address;
        uint8_t limit;
    } by_address = {host_subscriber(member->address), (uint8_t)limit};
    return rate_allows(LIMITS[limit].per_address,
                       rate_table_entry(&rooms->limits, &by_address, sizeof by_address), now);
}

// Returns whether the room was told.
static bool announce(RoomManager *rooms, Room *room, const Member *member, NoticeCode code,
                     Nanos now) {
    bool is_moving = room->move.destination || room->move.awaited_until || room->is_emptying;
    if (member->hello.bot || member_is_muted(member) || is_moving || rooms->settings->one_screen ||
        !room_manager_allows(rooms, member, LIMIT_ANNOUNCEMENTS, now) ||
        !rate_allows(ANNOUNCEMENTS_PER_ROOM, &room->announcements_paid_until, now)) {
        return false;
    }
    room_tell(room, member, NOTICE(code, .name = member->hello.name));
    return true;
}

static int address_tag_of(const RoomManager *rooms, Host address) {
    if (!address_is_limited(rooms->settings->per_address, address)) {
        return 0;
    }
    Host subscriber = host_subscriber(address);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, subscriber.bytes, sizeof subscriber.bytes, rooms->limits.salt);
    Reader bits = reader_of(hash, sizeof hash);
    return (int)(reader_fixed(&bits, 4) >> 1) | 1;
}

void room_manager_enter(RoomManager *rooms, Room *room, Member *member, KeptSeat *kept, Nanos now) {
    Arena *arena = room->arena;
    member->address_tag = address_tag_of(rooms, member->address);
    // No limit holds back the news that someone is back, if the room has been told to expect them.
    bool is_expected = kept && kept->was_announced && !member_is_muted(member);
    if (kept) {
        TELL(member, NOTICE_SEAT_WAS_KEPT);
    }
    if (room->lobby && lobby_has_lost_map(room->lobby)) {
        TELL(member, NOTICE_HOST_MAP_LOST);
    }
    room_add_member(room, member, kept);
    bool is_first =
        arena->referee.match.world.tick == 0 || (room->move.awaited_until && arena->clients == 1);
    if (is_first) {
        quest_runner_request_checkpoint(arena, rooms->store);
    } else {
        quest_runner_note_arrival(arena, member->seat, rooms->store);
    }
    if (is_expected) {
        room_tell(room, member, NOTICE(NOTICE_IS_BACK, .name = member->hello.name));
    } else {
        announce(rooms, room, member, member->hello.spectator ? NOTICE_IS_WATCHING : NOTICE_JOINED,
                 now);
    }
    room_update_host_on_arrival(room, member);
}

void room_manager_leave(RoomManager *rooms, Member *member, bool keeps_seat, Nanos now) {
    Room *room = member->room;
    bool has_kept_seat = keeps_seat && member->seat != SNAKE_NONE;
    if (has_kept_seat) {
        for (int i = 0; i < rooms->count; i++) {
            room_drop_kept_seats_of(rooms->items[i], &member->key);
        }
    }
    room_remove_member(room, member, keeps_seat, rooms->store, now);
    // In a public room, most of those who are cut off have simply closed the page.
    if (has_kept_seat && room->lobby) {
        room_find_kept_seat(room, &member->key)->was_announced =
            announce(rooms, room, member, NOTICE_IS_AWAY, now);
    } else {
        announce(rooms, room, member, NOTICE_LEFT, now);
    }
    room_update_host_on_departure(room, member);
}

int room_manager_count_kept_seats(const RoomManager *rooms, const Host *address) {
    int count = 0;
    for (int i = 0; i < rooms->count; i++) {
        const Room *room = rooms->items[i];
        for (int j = 0; j < room->kept_seat_count; j++) {
            if (kept_seat_is_at(&room->kept_seats[j], address)) {
                count++;
            }
        }
    }
    return count;
}

bool room_manager_drop_oldest_kept_seat(RoomManager *rooms, const Host *address) {
    Room *its_room = NULL;
    KeptSeat *oldest = NULL;
    for (int i = 0; i < rooms->count; i++) {
        KeptSeat *seat = room_oldest_kept_seat(rooms->items[i], address);
        if (seat && (!oldest || seat->since < oldest->since)) {
            oldest = seat;
            its_room = rooms->items[i];
        }
    }
    if (oldest) {
        room_drop_kept_seat(its_room, oldest);
    }
    return oldest != NULL;
}

void room_manager_tell_from_operator(const RoomManager *rooms, const Room *only, const char *text) {
    for (int i = 0; i < rooms->count; i++) {
        const Room *room = rooms->items[i];
        if (only && room != only) {
            continue;
        }
        for (int j = 0; j < room->member_count; j++) {
            member_tell_from_operator(room->members[j], text);
        }
    }
}

void room_manager_tell(const RoomManager *rooms, Notice notice) {
    for (int i = 0; i < rooms->count; i++) {
        room_tell(rooms->items[i], NULL, notice);
    }
}

#include "server/host_maps.h"

#include "base/numbers.h"
#include "maps/host_map_check.h"
#include "rooms/lobby_commands.h"

#include <string.h>

static void run_check(void *data) {
    MapCheck *check = data;
    check->map = host_map_load(&check->text, check->snakes, &check->refusal);
}

static void free_check(void *data) {
    MapCheck *check = data;
    bytes_free(&check->text);
    loaded_map_release(check->map);
}

void host_maps_free(HostMaps *maps) {
    task_release(maps->running);
    for (int i = 0; i < maps->waiting_count; i++) {
        free_check(&maps->waiting[i]);
    }
}

static void refuse(HostMaps *maps, const Member *member, Notice refusal) {
    maps->refused++;
    member_tell(member, refusal);
    client_log(maps->clients, client_of(maps->clients, member),
               "debug: arena %d: refused a map from %s: %s", member->room->arena->number,
               member->hello.name, notice_in_english(&refusal).text);
}

// Any of this can change while a map is checked, so it is asked before and after.
static bool check_sender(const HostMaps *maps, const Member *member, Notice *refusal) {
    if (!maps->clients->settings->host_maps) {
        return REFUSE(refusal, NOTICE_HOST_MAPS_OFF);
    }
    if (!member_is_host(member)) {
        return REFUSE(refusal, NOTICE_NEEDS_HOST);
    }
    if (member_is_muted(member)) {
        return REFUSE(refusal, NOTICE_MUTED_CANNOT_SEND_MAP);
    }
    if (member->room->arena->referee.match.playing) {
        return REFUSE(refusal, NOTICE_ROUND_UNDER_WAY);
    }
    if (!member->room->lobby->host_map.map &&
        room_manager_count_host_maps(maps->clients->rooms) >= MOST_ROOMS_WITH_HOST_MAPS) {
        return REFUSE(refusal, NOTICE_NO_SPACE_FOR_MAP);
    }
    return true;
}

static bool check_start(const HostMaps *maps, const Member *member, int size, Nanos now,
                        Notice *refusal) {
    if (!check_sender(maps, member, refusal)) {
        return false;
    }
    if (size > HOST_MAP_MOST_BYTES) {
        return REFUSE(refusal, NOTICE_MAP_TOO_LONG, .number = size, .total = HOST_MAP_MOST_BYTES);
    }
    if (!room_manager_allows(maps->clients->rooms, member, LIMIT_MAPS, now)) {
        return REFUSE(refusal, NOTICE_MAPS_TOO_OFTEN);
    }
    return true;
}

// A host has only their latest map waiting, so one host cannot fill the queue.
static MapCheck *place_in_queue(HostMaps *maps, const Member *member) {
    for (MapCheck *check = maps->waiting; check < maps->waiting + maps->waiting_count; check++) {
        if (check->peer == member->peer) {
            free_check(check);
            return check;
        }
    }
    return maps->waiting_count < MOST_MAP_CHECKS ? &maps->waiting[maps->waiting_count++] : NULL;
}

// This takes over the client's text, unless it refuses it.
static bool add_check(HostMaps *maps, Client *client, Notice *refusal) {
    const Member *member = &client->member;
    if (!check_sender(maps, member, refusal)) {
        return false;
    }
    MapCheck *check = place_in_queue(maps, member);
    if (!check) {
        return REFUSE(refusal, NOTICE_MAP_CHECKS_BUSY);
    }
    *check = (MapCheck){.peer = member->peer,
                        .member = member->id,
                        .choices_made = ++member->room->lobby->choices_made,
                        .snakes = max_int(member->room->arena->clients, 2),
                        .text = client->own_map};
    client->own_map = (Bytes){0};
    return true;
}

static void forget_pieces(Client *client) {
    bytes_free(&client->own_map);
    client->own_map_size = 0;
}

void host_maps_take_piece(HostMaps *maps, Client *client, const HostMapPiece *piece, Nanos now) {
    Notice refusal;
    if (piece->offset == 0) {
        forget_pieces(client);
        if (!check_start(maps, &client->member, piece->text_size, now, &refusal)) {
            refuse(maps, &client->member, refusal);
            return;
        }
        client->own_map_size = piece->text_size;
    }
    // The rest of a map that was refused is already on its way.
    if (piece->text_size != client->own_map_size || piece->offset != (int)client->own_map.size) {
        return;
    }
    bytes_append(&client->own_map, piece->payload.data, piece->payload.size);
    if ((int)client->own_map.size < client->own_map_size) {
        return;
    }
    if (!add_check(maps, client, &refusal)) {
        refuse(maps, &client->member, refusal);
    }
    forget_pieces(client);
}

static void answer(HostMaps *maps, const MapCheck *check, Nanos now) {
    Client *client = &maps->clients->items[check->peer];
    Member *member = &client->member;
    Room *room = member->room;
    if (!room || member->id != check->member || !room->lobby ||
        room->lobby->choices_made != check->choices_made) {
        return;
    }
    Notice refusal = check->refusal;
    if (!check->map || !check_sender(maps, member, &refusal)) {
        refuse(maps, member, refusal);
        return;
    }
    lobby_command_take_host_map(
        &(CommandCall){.rooms = maps->clients->rooms, .caller = member, .room = room, .now = now},
        check->map);
    maps->taken++;
    const Map *map = &check->map->space->map;
    client_log(maps->clients, client, "arena %d: its host sent a map of %dx%d, with the hash %.16s",
               room->arena->number, map->width, map->height, key_text(&check->map->hash).text);
    client_log(maps->clients, client, "debug: arena %d: that map is called %s", room->arena->number,
               map->name);
}

static void remove_between_rounds(RoomManager *rooms) {
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (room->lobby && room->lobby->host_map.map && !room->arena->referee.match.playing) {
            lobby_remove_host_map(rooms, room);
        }
    }
}

void host_maps_update(HostMaps *maps, Nanos now) {
    const MapCheck *finished = task_result(maps->running);
    if (finished) {
        answer(maps, finished, now);
        task_release(maps->running);
        maps->running = NULL;
    }
    if (!maps->running && maps->waiting_count > 0) {
        maps->running = task_start(run_check, free_check, &maps->waiting[0], sizeof(MapCheck));
        maps->waiting_count--;
        memmove(maps->waiting, maps->waiting + 1, (size_t)maps->waiting_count * sizeof(MapCheck));
    }
    if (!maps->clients->settings->host_maps) {
        remove_between_rounds(maps->clients->rooms);
    }
}

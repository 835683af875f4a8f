#include "arenas/arena_listing.h"

enum { NAMES_PER_ARENA = 8 };

static json_t *describe(const RoomSettings *room, const LoadedMap *map, uint32_t id, int players,
                        int places) {
    return json_pack("{sI ss ss ss si si s[]}", "arena", (json_int_t)id, "room", room->name, "mode",
                     MODE_NAMES[room->mode], "map", map->space->map.name, "players", players,
                     "places", places, "people");
}

static json_t *list_arena(const ArenaManager *arenas, const Arena *arena) {
    json_t *listing = describe(&arena->settings, arena->map, arena_manager_id(arenas, arena),
                               arena->clients, arena_places(arena));
    json_t *people = json_object_get(listing, "people");
    for (int seat = 0; seat < arena_places(arena) && json_array_size(people) < NAMES_PER_ARENA;
         seat++) {
        if (arena->seats[seat].person) {
            json_array_append_new(people,
                                  json_string(arena->referee.match.players[seat].profile.name));
        }
    }
    json_object_set_new(listing, "rating", json_integer(arena_rating(arena)));
    return listing;
}

json_t *arena_listing_of_all(const ArenaManager *arenas) {
    json_t *list = json_array();
    for (int i = 0; i < 2 * arenas->count && json_array_size(list) < MOST_LISTINGS; i++) {
        const Arena *arena = arenas->items[i % arenas->count];
        if (!arena->code[0] && (arena->clients >= arena_places(arena)) == (i >= arenas->count)) {
            json_array_append_new(list, list_arena(arenas, arena));
        }
    }
    return list;
}

json_t *arena_listing_of_room(const ArenaManager *arenas, const RoomSettings *room) {
    return describe(room, arena_manager_rotation(arenas, room)->maps[0], 0, 0, room->arena_size);
}

#include "clients/room_description.h"

#include "arenas/arena_listing.h"
#include "base/alloc.h"
#include "system/json_line.h"

#include <string.h>

enum { MOST_PEOPLE = 96 };
static const Rate DESCRIPTIONS_PER_CLIENT = {250 * MILLISECOND, 12};

static json_t *describe_people(const ClientTable *clients, const Arena *arena) {
    json_t *people = json_array();
    for (int i = 0; i < 2 * clients->capacity && json_array_size(people) < MOST_PEOPLE; i++) {
        const Client *client = &clients->items[i % clients->capacity];
        if (client->arena == arena && client->hello.bot == (i >= clients->capacity)) {
            json_array_append_new(people,
                                  json_pack("{ss ss si sb sb sb sb}", "id",
                                            client_id_text(client).text, "name", client->hello.name,
                                            "seat", client->seat, "bot", client->hello.bot, "ready",
                                            client_is_ready(client), "host", client_is_host(client),
                                            "moderator", client_is_moderator(clients, client)));
        }
    }
    return people;
}

static json_t *add_maps(json_t *list, const Rotation *maps, const Rotation *except) {
    for (int i = 0; i < maps->count; i++) {
        const LoadedMap *loaded = maps->maps[i];
        if (!except || !rotation_find(except, loaded->id)) {
            json_array_append_new(
                list, json_pack("{ss ss}", "id", loaded->id, "name", loaded->space->map.name));
        }
    }
    return list;
}

static json_t *describe_lobby(const Arena *arena, int modes) {
    static const char *const STATES[] = {"waiting", "playing", "finished"};
    const Lobby *lobby = arena->lobby;
    const RoomSettings *room = &arena->settings;
    json_t *tally = json_array();
    for (const TallyLine *line = lobby->tally; line < lobby->tally + lobby->tally_count; line++) {
        json_array_append_new(tally,
                              json_pack("{ss si sI si si}", "name", line->profile.name, "wins",
                                        line->wins, "points", (json_int_t)line->points, "colour",
                                        line->profile.colour, "skin", line->profile.skin));
    }
    return json_pack("{ss si si si si si si so so}", "state", STATES[lobby->state], "first_to",
                     lobby->first_to, "bots", room->bots, "bot_skill", room->bot_skill,
                     "round_seconds", room->round_seconds, "modes", modes, "seats",
                     room->arena_size, "maps", add_maps(json_array(), &lobby->maps, NULL), "tally",
                     tally);
}

static json_t *describe_own_room(const ClientTable *clients, const Client *client) {
    const Arena *arena = client->arena;
    const Rotation *own = arena_manager_rotation(clients->arenas, &arena->settings);
    const Rotation *choices = arena_manager_choices(clients->arenas, arena);
    const PagePlace *page = &clients->settings->page;
    int modes = 0;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        modes |= (mode != MODE_QUEST && !clients->settings->withheld[mode]) << mode;
    }
    return json_pack("{ss ss sb sb so so so? s{si sb ss}}", "you", client_id_text(client).text,
                     "room", arena->settings.name, "moderator",
                     client_is_moderator(clients, client), "votes",
                     clients->settings->votes && !arena->lobby && !arena_is_quest(arena), "people",
                     describe_people(clients, arena), "choices",
                     add_maps(add_maps(json_array(), choices, NULL), own, choices), "lobby",
                     arena->lobby ? describe_lobby(arena, modes) : NULL, "page", "port", page->port,
                     "secure", page->is_secure, "url", page->url);
}

static void add_listings(json_t *rooms, const json_t *listings, const char *name) {
    for (size_t i = 0; i < json_array_size(listings) && json_array_size(rooms) < MOST_LISTINGS;
         i++) {
        json_t *listing = json_array_get(listings, i);
        if (strcmp(json_field_text(listing, "room"), name) == 0) {
            json_array_append(rooms, listing);
        }
    }
}

// The standing rooms come first, and are there even when they are empty.
static json_t *list_rooms(const ClientTable *clients) {
    const ServerSettings *settings = clients->settings;
    const json_t *servers = clients->fleet.is_current ? clients->fleet.servers : NULL;
    json_t *listings = arena_listing_of_all(clients->arenas);
    for (size_t i = 0; i < json_array_size(servers); i++) {
        json_array_extend(listings, json_object_get(json_array_get(servers, i), "rooms"));
    }
    json_t *rooms = json_array();
    for (const RoomSettings *room = settings->rooms; room < settings->rooms + settings->room_count;
         room++) {
        size_t before = json_array_size(rooms);
        add_listings(rooms, listings, room->name);
        if (!room->closed && json_array_size(rooms) == before) {
            json_array_append_new(rooms, arena_listing_of_room(clients->arenas, room));
        }
    }
    add_listings(rooms, listings, "");
    json_decref(listings);
    return json_pack("{so sb}", "rooms", rooms, "one_room", settings->one_room);
}

void room_description_send_if_due(ClientTable *clients, Client *client, Nanos now) {
    const Lobby *lobby = client->arena && client_knows_rooms(client) && !client->hello.bot
                             ? client->arena->lobby
                             : NULL;
    bool due = client->wants_room || (lobby && lobby->revision != client->lobby_revision);
    if (!due || client->stream.room.size > 0 ||
        !rate_allows(DESCRIPTIONS_PER_CLIENT, &client->rooms_paid_until, now)) {
        return;
    }
    client->wants_room = false;
    client->lobby_revision = lobby ? lobby->revision : 0;
    json_t *description = client->arena ? describe_own_room(clients, client) : list_rooms(clients);
    json_append(&client->stream.room, description);
    json_decref(description);
}

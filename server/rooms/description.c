#include "rooms/description.h"

#include "base/alloc.h"
#include "rooms/command_call.h"
#include "rooms/placement.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PEOPLE = 96 };

static Text speaker_text(const Key *key) {
    return text_of("#%016llx", (unsigned long long)speaker_number_of(key));
}

static void add_people(json_t *people, const Room *room, bool bots) {
    for (int i = 0; i < room->member_count && json_array_size(people) < MOST_PEOPLE; i++) {
        const Member *member = room->members[i];
        if (member->hello.bot != bots) {
            continue;
        }
        // Nobody waits for those who cannot say.
        bool is_ready = member->ready || member->hello.bot || member->hello.guest;
        json_array_append_new(
            people,
            json_pack("{ss ss ss si sb sb sb sb}", "id", text_of("#%08x", member->id).text,
                      "speaker", speaker_text(&member->key).text, "name", member->hello.name,
                      "seat", member->seat, "bot", member->hello.bot, "ready", is_ready, "host",
                      member_is_host(member), "moderator", member->is_moderator));
    }
}

static json_t *describe_lobby(const ServerSettings *settings, const Room *room) {
    int modes = 0;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        if (MODE_RULES[mode]->has_rounds && settings->offers_mode[mode]) {
            modes |= 1 << mode;
        }
    }
    json_t *lobby = lobby_to_json(room->lobby, false);
    json_object_set_new(lobby, "modes", json_integer(modes));
    json_object_set_new(lobby, "takes_maps", json_boolean(settings->host_maps));
    const HostMap *sent = &room->lobby->host_map;
    if (sent->map) {
        json_object_set_new(lobby, "host_map",
                            json_pack("{ss ss ss}", "hash", key_text(&sent->map->hash).text,
                                      "sender", sent->sender.name, "speaker",
                                      speaker_text(&sent->sender.key).text));
    }
    room_settings_to_json(&room->arena->settings, lobby);
    return lobby;
}

json_t *description_of_own_room(const RoomManager *rooms, const Member *member) {
    const ServerSettings *settings = rooms->settings;
    const Room *room = member->room;
    json_t *people = json_array();
    add_people(people, room, false);
    add_people(people, room, true);
    Rotation choices = room_manager_choices_in(rooms, room);
    json_t *page = json_pack("{si sb ss}", "port", settings->page.port, "secure",
                             settings->page.is_secure, "url", settings->page.url);
    return json_pack("{ss ss ss sb sb sI so so so? so}", "server", settings->name, "you",
                     text_of("#%08x", member->id).text, "room", room->name, "moderator",
                     member->is_moderator, "votes",
                     settings->votes && !room->lobby && room_rules(room)->has_rounds, "commands",
                     (json_int_t)command_call_allowed(settings, member), "people", people,
                     "choices", rotation_to_json(&choices), "lobby",
                     room->lobby ? describe_lobby(settings, room) : NULL, "page", page);
}

static RoomListing listing_of(const Room *room) {
    RoomListing listing = placement_brief_listing(room);
    memcpy(listing.map, room->arena->map->space->map.name, sizeof listing.map);
    for (int i = 0; i < room->member_count && listing.people_count < NAMES_PER_LISTING; i++) {
        const Hello *hello = &room->members[i]->hello;
        if (!hello->bot && !hello->spectator) {
            memcpy(listing.people[listing.people_count++], hello->name, NAME_CAPACITY);
        }
    }
    return listing;
}

// Returns the new count.
static int add_listings(const RoomManager *rooms, bool full, RoomListing *listings, int count) {
    for (int i = 0; i < rooms->count && count < MOST_LISTINGS; i++) {
        const Room *room = rooms->items[i];
        bool is_full = room->arena->clients >= arena_places(room->arena);
        if (!room->code[0] && is_full == full) {
            listings[count++] = listing_of(room);
        }
    }
    return count;
}

int description_list_public_rooms(const RoomManager *rooms, RoomListing listings[MOST_LISTINGS]) {
    int with_seats = add_listings(rooms, false, listings, 0);
    return add_listings(rooms, true, listings, with_seats);
}

static RoomListing listing_of_empty_room(const RoomManager *rooms, const RoomTemplate *template) {
    RoomListing listing = {.mode = (Mode) template->settings.mode,
                           .places = template->settings.seats};
    const LoadedMap *first = room_manager_rotation(rooms, template->name, listing.mode)->maps[0];
    memcpy(listing.name, template->name, sizeof listing.name);
    memcpy(listing.map, first->space->map.name, sizeof listing.map);
    return listing;
}

static void add_those_named(json_t *list, const RoomListing *listings, int count,
                            const char *name) {
    for (int i = 0; i < count && json_array_size(list) < MOST_LISTINGS; i++) {
        if (strcmp(listings[i].name, name) == 0) {
            json_array_append_new(list, room_listing_to_json(&listings[i]));
        }
    }
}

// The standing rooms come first, and are there even when they are empty.
json_t *description_of_public_rooms(const RoomManager *rooms, const RoomListing *others,
                                    int other_count) {
    const ServerSettings *settings = rooms->settings;
    RoomListing *own = alloc_zeroed(MOST_LISTINGS, sizeof *own);
    int own_count = description_list_public_rooms(rooms, own);
    json_t *list = json_array();
    for (int i = 0; i < settings->standing_room_count; i++) {
        const RoomTemplate *template = &settings->standing_rooms[i];
        size_t before = json_array_size(list);
        add_those_named(list, own, own_count, template->name);
        add_those_named(list, others, other_count, template->name);
        if (template->is_offered && json_array_size(list) == before) {
            RoomListing empty = listing_of_empty_room(rooms, template);
            json_array_append_new(list, room_listing_to_json(&empty));
        }
    }
    add_those_named(list, own, own_count, "");
    add_those_named(list, others, other_count, "");
    free(own);
    return json_pack("{ss so sb}", "server", settings->name, "rooms", list, "one_room",
                     settings->one_room);
}

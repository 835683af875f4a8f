#include "session/room_description.h"

#include "ai/bot_ai.h"
#include "base/numbers.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/text.h"
#include "system/words.h"

#include <stdlib.h>
#include <string.h>

#define COPY_FIELD(out, object, key)                                                               \
    text_copy_printable(out, sizeof(out), json_field_text(object, key))

static int count_of(const json_t *list, int most) {
    return min_int((int)json_array_size(list), most);
}

static int number_up_to(const json_t *object, const char *key, int most) {
    return clamp_int(json_field_int(object, key), 0, most);
}

// It is written as # and hexadecimal digits.
static uint64_t read_id(const json_t *object, const char *key) {
    const char *text = json_field_text(object, key);
    return text[0] ? strtoull(text + 1, NULL, 16) : 0;
}

static void read_people(RoomDescription *room, const json_t *root) {
    const json_t *people = json_object_get(root, "people");
    room->people_count = count_of(people, MOST_ROOM_PEOPLE);
    for (int i = 0; i < room->people_count; i++) {
        const json_t *given = json_array_get(people, (size_t)i);
        RoomPerson *person = &room->people[i];
        *person = (RoomPerson){.id = (uint32_t)read_id(given, "id"),
                               .speaker = read_id(given, "speaker"),
                               .seat = json_field_int(given, "seat"),
                               .bot = json_field_is_true(given, "bot"),
                               .ready = json_field_is_true(given, "ready"),
                               .host = json_field_is_true(given, "host"),
                               .moderator = json_field_is_true(given, "moderator")};
        COPY_FIELD(person->name, given, "name");
        if (person->id == read_id(root, "you")) {
            room->own = *person;
        }
    }
    room->own.moderator = json_field_is_true(root, "moderator");
}

static void read_maps(RoomMaps *maps, const json_t *list) {
    maps->count = count_of(list, MOST_ROOM_MAPS);
    for (int i = 0; i < maps->count; i++) {
        COPY_FIELD(maps->items[i].id, json_array_get(list, (size_t)i), "id");
        COPY_FIELD(maps->items[i].name, json_array_get(list, (size_t)i), "name");
    }
}

static void read_lobby(RoomDescription *room, const json_t *lobby) {
    int state = words_find(LOBBY_STATE_NAMES, json_field_text(lobby, "state"));
    if (state < 0) {
        // A room with no lobby never waits for a host.
        room->state = LOBBY_PLAYING;
        return;
    }
    room->has_lobby = true;
    room->state = (LobbyState)state;
    room->settings = room_settings_defaults(MODE_ARENA);
    room_settings_from_json(&room->settings, lobby);
    room->modes = json_field_int(lobby, "modes");
    read_maps(&room->maps, json_object_get(lobby, "maps"));
    room->takes_maps = json_field_is_true(lobby, "takes_maps");
    const json_t *sent = json_object_get(lobby, "host_map");
    room->host_map.is_there = key_from_text(json_field_text(sent, "hash"), &room->host_map.hash);
    room->host_map.speaker = read_id(sent, "speaker");
    COPY_FIELD(room->host_map.sender, sent, "sender");
    key_from_text(json_field_text(lobby, "lost_map"), &room->lost_map);
    const json_t *tally = json_object_get(lobby, "tally");
    room->tally_count = count_of(tally, MOST_LOBBY_SEATS);
    for (int i = 0; i < room->tally_count; i++) {
        const json_t *line = json_array_get(tally, (size_t)i);
        room->tally[i] =
            (RoomTallyLine){.profile = {.colour = number_up_to(line, "colour", COLOUR_COUNT - 1),
                                        .skin = number_up_to(line, "skin", SKIN_COUNT)},
                            .wins = number_up_to(line, "wins", MOST_TALLY),
                            .points = number_up_to(line, "points", MOST_TALLY)};
        COPY_FIELD(room->tally[i].profile.name, line, "name");
    }
}

void room_description_read(RoomDescription *room, const Bytes *json) {
    json_t *root = json_loadb((const char *)json->data, json->size, 0, NULL);
    memset(room, 0, sizeof *room);
    COPY_FIELD(room->server_name, root, "server");
    read_people(room, root);
    const json_t *page = json_object_get(root, "page");
    COPY_FIELD(room->page_url, page, "url");
    room->page_port = number_up_to(page, "port", UINT16_MAX);
    room->page_is_secure = json_field_is_true(page, "secure");
    room->commands = (CommandSet)json_integer_value(json_object_get(root, "commands"));
    room->votes = json_field_is_true(root, "votes");
    read_maps(&room->choices, json_object_get(root, "choices"));
    read_lobby(room, json_object_get(root, "lobby"));
    const json_t *listings = json_object_get(root, "rooms");
    room->listing_count = count_of(listings, MOST_ROOM_LISTINGS);
    for (int i = 0; i < room->listing_count; i++) {
        room->listings[i] = room_listing_from_json(json_array_get(listings, (size_t)i));
    }
    room->is_only_room = json_field_is_true(root, "one_room");
    json_decref(root);
}

int room_maps_find(const RoomMaps *maps, const char *id) {
    for (int i = 0; i < maps->count; i++) {
        if (strcmp(maps->items[i].id, id) == 0) {
            return i;
        }
    }
    return -1;
}

#include "session/room.h"

#include "ai/bot_ai.h"
#include "base/numbers.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/text.h"
#include "system/words.h"

#include <string.h>

#define COPY_FIELD(out, object, key)                                                               \
    text_copy_printable(out, sizeof(out), json_field_text(object, key))

static int count_of(const json_t *list, int most) {
    return min_int((int)json_array_size(list), most);
}

static int number_up_to(const json_t *object, const char *key, int most) {
    return clamp_int(json_field_int(object, key), 0, most);
}

static void read_people(Room *room, const json_t *root) {
    const json_t *people = json_object_get(root, "people");
    room->people_count = count_of(people, MOST_ROOM_PEOPLE);
    for (int i = 0; i < room->people_count; i++) {
        const json_t *given = json_array_get(people, (size_t)i);
        RoomPerson *person = &room->people[i];
        *person = (RoomPerson){.seat = json_field_int(given, "seat"),
                               json_field_is_true(given, "bot"),
                               json_field_is_true(given, "ready"),
                               json_field_is_true(given, "host"),
                               json_field_is_true(given, "moderator")};
        COPY_FIELD(person->id, given, "id");
        COPY_FIELD(person->name, given, "name");
        room->own = strcmp(person->id, json_field_text(root, "you")) == 0 ? *person : room->own;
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

static void read_lobby(Room *room, const json_t *lobby) {
    static const char *const STATES[] = {"", "waiting", "playing", "finished", NULL};
    room->state = (RoomState)max_int(words_find(STATES, json_field_text(lobby, "state")), 0);
    room->first_to = number_up_to(lobby, "first_to", MOST_TALLY);
    room->bots = number_up_to(lobby, "bots", WORLD_MOST_SNAKES);
    room->bot_skill = number_up_to(lobby, "bot_skill", SKILL_HARD);
    room->round_seconds = number_up_to(lobby, "round_seconds", MOST_TALLY);
    room->seats = number_up_to(lobby, "seats", WORLD_MOST_SNAKES);
    room->modes = json_field_int(lobby, "modes");
    read_maps(&room->maps, json_object_get(lobby, "maps"));
    const json_t *tally = json_object_get(lobby, "tally");
    room->tally_count = count_of(tally, MOST_TALLY_LINES);
    for (int i = 0; i < room->tally_count; i++) {
        const json_t *line = json_array_get(tally, (size_t)i);
        room->tally[i] = (RoomTallyLine){{.colour = number_up_to(line, "colour", COLOUR_COUNT - 1),
                                          .skin = number_up_to(line, "skin", SKIN_COUNT)},
                                         number_up_to(line, "wins", MOST_TALLY),
                                         number_up_to(line, "points", MOST_TALLY)};
        COPY_FIELD(room->tally[i].profile.name, line, "name");
    }
}

static void read_listing(RoomListing *listing, const json_t *given) {
    *listing = (RoomListing){
        (uint32_t)json_integer_value(json_object_get(given, "arena")),
        .mode = (Mode)max_int(words_find(MODE_NAMES, json_field_text(given, "mode")), 0),
        .players = json_field_int(given, "players"), json_field_int(given, "places")};
    COPY_FIELD(listing->room, given, "room");
    COPY_FIELD(listing->map, given, "map");
    const json_t *people = json_object_get(given, "people");
    for (int i = 0; i < count_of(people, MOST_ROOM_PEOPLE); i++) {
        const char *name = json_string_value(json_array_get(people, (size_t)i));
        text_copy_printable(
            listing->people, sizeof listing->people,
            path_of("%s%s%s", listing->people, i ? ", " : "", name ? name : "").text);
    }
}

void room_read(Room *room, const Bytes *json) {
    json_t *root = json_loadb((const char *)json->data, json->size, 0, NULL);
    memset(room, 0, sizeof *room);
    read_people(room, root);
    const json_t *page = json_object_get(root, "page");
    COPY_FIELD(room->page_url, page, "url");
    room->page_port = number_up_to(page, "port", UINT16_MAX);
    room->page_is_secure = json_field_is_true(page, "secure");
    room->votes = json_field_is_true(root, "votes");
    read_maps(&room->choices, json_object_get(root, "choices"));
    read_lobby(room, json_object_get(root, "lobby"));
    const json_t *listings = json_object_get(root, "rooms");
    room->listing_count = count_of(listings, MOST_ROOM_LISTINGS);
    for (int i = 0; i < room->listing_count; i++) {
        read_listing(&room->listings[i], json_array_get(listings, (size_t)i));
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

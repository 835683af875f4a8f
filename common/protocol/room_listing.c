#include "protocol/room_listing.h"

#include "base/numbers.h"
#include "system/json_line.h"
#include "system/text.h"
#include "system/words.h"

const char *const LOBBY_STATE_NAMES[] = {"waiting", "playing", "finished", NULL};

json_t *room_listing_to_json(const RoomListing *listing) {
    json_t *people = json_array();
    for (int i = 0; i < listing->people_count; i++) {
        json_array_append_new(people, json_string(listing->people[i]));
    }
    return json_pack("{sI ss ss ss si si so si}", "arena", (json_int_t)listing->id, "room",
                     listing->name, "mode", MODE_NAMES[listing->mode], "map", listing->map,
                     "players", listing->players, "places", listing->places, "people", people,
                     "rating", listing->rating);
}

RoomListing room_listing_from_json(const json_t *json) {
    RoomListing listing = {
        .id = (uint32_t)json_integer_value(json_object_get(json, "arena")),
        .mode = (Mode)max_int(words_find(MODE_NAMES, json_field_text(json, "mode")), 0),
        .players = clamp_int(json_field_int(json, "players"), 0, WORLD_MOST_SNAKES),
        .places = clamp_int(json_field_int(json, "places"), 0, WORLD_MOST_SNAKES),
        .rating = max_int(json_field_int(json, "rating"), 0),
    };
    text_copy_printable(listing.name, sizeof listing.name, json_field_text(json, "room"));
    text_copy_printable(listing.map, sizeof listing.map, json_field_text(json, "map"));
    const json_t *people = json_object_get(json, "people");
    listing.people_count = min_int((int)json_array_size(people), NAMES_PER_LISTING);
    for (int i = 0; i < listing.people_count; i++) {
        const char *name = json_string_value(json_array_get(people, (size_t)i));
        text_copy_printable(listing.people[i], NAME_CAPACITY, name ? name : "");
    }
    return listing;
}

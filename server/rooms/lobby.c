#include "rooms/lobby.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "protocol/player_codec.h"
#include "system/json_line.h"
#include "system/text.h"
#include "system/words.h"

#include <stdlib.h>
#include <string.h>

Lobby *lobby_create(const Rotation *maps) {
    Lobby *lobby = alloc_zeroed(1, sizeof *lobby);
    lobby_set_maps(lobby, maps);
    return lobby;
}

void lobby_destroy(Lobby *lobby) {
    if (lobby) {
        rotation_clear(&lobby->maps);
        loaded_map_release(lobby->host_map.map);
        free(lobby);
    }
}

void lobby_set_maps(Lobby *lobby, const Rotation *maps) {
    Rotation held = {0};
    for (int i = 0; i < min_int(maps->count, MOST_LOBBY_MAPS); i++) {
        rotation_add(&held, loaded_map_hold(maps->maps[i]));
    }
    rotation_clear(&lobby->maps);
    lobby->maps = held;
}

static int compare_lines(const void *first, const void *second) {
    const TallyLine *a = first;
    const TallyLine *b = second;
    if (a->wins != b->wins) {
        return b->wins - a->wins;
    }
    return (b->points > a->points) - (b->points < a->points);
}

static TallyLine *find_line(Lobby *lobby, const Key *key, const char *name) {
    for (TallyLine *line = lobby->tally; line < lobby->tally + lobby->tally_count; line++) {
        if (key_equals(&line->key, key) && strcmp(line->profile.name, name) == 0) {
            return line;
        }
    }
    return NULL;
}

static TallyLine *line_of(Lobby *lobby, const Finisher *finisher) {
    TallyLine *line = find_line(lobby, &finisher->key, finisher->player.profile.name);
    if (line) {
        return line;
    }
    lobby->tally_count = min_int(lobby->tally_count + 1, MOST_LOBBY_SEATS);
    line = &lobby->tally[lobby->tally_count - 1];
    *line = (TallyLine){.key = finisher->key};
    return line;
}

void lobby_note_round(Lobby *lobby, const RoundResult *round, int first_to) {
    for (int i = 0; i < round->count; i++) {
        TallyLine *line = line_of(lobby, &round->finishers[i]);
        line->profile = round->finishers[i].player.profile;
        line->points += round->finishers[i].player.tally.score;
        if (round_is_won_by(round, i) || round->count == 1) {
            line->wins++;
        }
        qsort(lobby->tally, (size_t)lobby->tally_count, sizeof *line, compare_lines);
    }
    if (lobby_has_winner(lobby, first_to)) {
        lobby->state = LOBBY_FINISHED;
    }
    lobby->revision++;
}

void lobby_change_profile(Lobby *lobby, const Key *key, const char *name, const Profile *profile) {
    TallyLine *line = find_line(lobby, key, name);
    if (line) {
        line->profile = *profile;
    }
}

void lobby_forget_player(Lobby *lobby, const Key *key) {
    int lines = 0;
    for (int i = 0; i < lobby->tally_count; i++) {
        if (!key_equals(&lobby->tally[i].key, key)) {
            lobby->tally[lines++] = lobby->tally[i];
        }
    }
    lobby->tally_count = lines;
    if (key_equals(&lobby->awaited_host, key)) {
        lobby->awaited_host = (Key){0};
    }
    if (key_equals(&lobby->host_key, key)) {
        lobby->host_key = (Key){0};
    }
    lobby->revision++;
}

bool lobby_has_winner(const Lobby *lobby, int first_to) {
    return first_to > 0 && lobby->tally_count > 0 && lobby->tally[0].wins >= first_to;
}

static void prepare_for_saving(const Lobby *lobby, json_t *json) {
    json_t *maps = json_object_get(json, "maps");
    for (int i = 0; i < lobby->maps.count; i++) {
        const LoadedMap *loaded = lobby->maps.maps[i];
        if (loaded->is_from_host) {
            json_object_del(json_array_get(maps, (size_t)i), "name");
            json_object_set_new(json, "lost_map", json_string(key_text(&loaded->hash).text));
        }
    }
}

json_t *lobby_to_json(const Lobby *lobby, bool with_keys) {
    json_t *tally = json_array();
    for (const TallyLine *line = lobby->tally; line < lobby->tally + lobby->tally_count; line++) {
        json_array_append_new(tally,
                              json_pack("{ss si sI si si sb ss*}", "name", line->profile.name,
                                        "wins", line->wins, "points", (json_int_t)line->points,
                                        "colour", line->profile.colour, "skin", line->profile.skin,
                                        "bot", line->profile.bot, "key",
                                        with_keys ? key_text(&line->key).text : NULL));
    }
    const Key *host = lobby_awaits_host(lobby) ? &lobby->awaited_host : &lobby->host_key;
    json_t *json =
        json_pack("{ss sb so so ss* ss*}", "state", LOBBY_STATE_NAMES[lobby->state],
                  "maps_are_chosen", lobby->maps_are_chosen, "maps", rotation_to_json(&lobby->maps),
                  "tally", tally, "host", with_keys ? key_text(host).text : NULL, "lost_map",
                  lobby_has_lost_map(lobby) ? key_text(&lobby->lost_map).text : NULL);
    if (with_keys) {
        prepare_for_saving(lobby, json);
    }
    return json;
}

static TallyLine line_from_json(const json_t *json) {
    TallyLine line = {
        .profile = {.colour = clamp_int(json_field_int(json, "colour"), 0, COLOUR_COUNT - 1),
                    .skin = skin_or_plain(max_int(json_field_int(json, "skin"), 0)),
                    .bot = json_field_is_true(json, "bot")},
        .wins = json_field_int(json, "wins"),
        .points = json_integer_value(json_object_get(json, "points"))};
    key_from_text(json_field_text(json, "key"), &line.key);
    text_copy_printable(line.profile.name, NAME_CAPACITY, json_field_text(json, "name"));
    return line;
}

Lobby *lobby_from_json(const json_t *json) {
    Lobby *lobby = alloc_zeroed(1, sizeof *lobby);
    lobby->state =
        (LobbyState)max_int(words_find(LOBBY_STATE_NAMES, json_field_text(json, "state")), 0);
    key_from_text(json_field_text(json, "host"), &lobby->awaited_host);
    lobby->host_key = lobby->awaited_host;
    lobby->maps_are_chosen = json_field_is_true(json, "maps_are_chosen");
    // No round starts on other maps than the host chose.
    if (key_from_text(json_field_text(json, "lost_map"), &lobby->lost_map) &&
        lobby->state == LOBBY_PLAYING) {
        lobby->state = LOBBY_WAITING;
    }
    const json_t *tally = json_object_get(json, "tally");
    lobby->tally_count = min_int((int)json_array_size(tally), MOST_LOBBY_SEATS);
    for (int i = 0; i < lobby->tally_count; i++) {
        lobby->tally[i] = line_from_json(json_array_get(tally, (size_t)i));
    }
    return lobby;
}

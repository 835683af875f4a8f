#include "server/player_search.h"

#include "clients/admission.h"
#include "clients/chat.h"
#include "clients/departure.h"
#include "system/json_line.h"

#define ANSWER_TIME (4 * SECOND)

json_t *player_describe(const ClientTable *clients, const Client *client) {
    const Arena *arena = client->arena;
    bool seated = arena && client->seat != SNAKE_NONE;
    const char *role =
        client->hello.spectator ? "spectator" : (client->hello.bot ? "bot" : "player");
    return json_pack(
        "{ss ss so so sb ss ss}", "name", client->hello.name, "role", role, "arena",
        arena ? json_integer(arena->number) : json_null(), "score",
        seated ? json_integer(arena->referee.match.players[client->seat].tally.score) : json_null(),
        "muted",
        sanctions_find(&clients->sanctions[SANCTION_MUTE], &client->key, client->address) != NULL,
        "address", host_text(client->address).text, "key", key_text(&client->key).text);
}

static json_t *carry_out(ClientTable *clients, const json_t *order, Nanos now) {
    SanctionTarget target;
    bool has_target = target_parse(json_field_text(order, "target"), &target);
    Key name_hash = admission_name_hash(json_field_text(order, "name"));
    Disconnect last_word;
    disconnect_set(&last_word, DISCONNECT_KICKED, "%s", json_field_text(order, "sentence"));
    json_t *players = json_array();
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *client = &clients->items[peer];
        if (client->state != CLIENT_WELCOMED ||
            !(has_target ? target_covers(&target, &client->key, client->address)
                         : key_equals(&name_hash, &client->name_hash))) {
            continue;
        }
        json_t *player = player_describe(clients, client);
        json_object_set_new(player, "server", json_string(clients->settings->public_address));
        json_array_append_new(players, player);
        if (json_field_is_true(order, "kicks")) {
            departure_force(clients, peer, &last_word, now);
        } else if (last_word.sentence[0]) {
            chat_tell(clients, peer, last_word.sentence);
        }
    }
    return players;
}

static void finish(PlayerSearch *search) {
    search->done(search->context, search->ticket, search->players, search->unanswered);
    json_decref(search->players);
    *search = (PlayerSearch){0};
}

void player_search_start(PlayerSearches *searches, ClientTable *clients, PlayerSearch search,
                         json_t *order, Nanos now) {
    search.players = carry_out(clients, order, now);
    search.unanswered = (int)json_array_size(clients->fleet.servers);
    search.deadline = now + ANSWER_TIME;
    PlayerSearch *place = &searches->items[search.ticket % MOST_SEARCHES];
    if (place->ticket) {
        finish(place);
    }
    *place = search;
    if (search.unanswered > 0 && clients->fleet.is_current) {
        client_table_announce(clients,
                              json_pack("{sO si}", "search", order, "ticket", search.ticket));
    } else {
        finish(place);
    }
    json_decref(order);
}

void player_search_take_event(PlayerSearches *searches, ClientTable *clients, uint32_t sender,
                              const json_t *body, Nanos now) {
    const json_t *order = json_object_get(body, "search");
    int ticket = max_int(json_field_int(body, "ticket"), 0);
    PlayerSearch *search = &searches->items[ticket % MOST_SEARCHES];
    if (order) {
        client_table_announce(clients,
                              json_pack("{so si sI}", "found", carry_out(clients, order, now),
                                        "ticket", ticket, "for", (json_int_t)sender));
    } else if (ticket && search->ticket == ticket &&
               json_integer_value(json_object_get(body, "for")) == clients->fleet.id) {
        json_array_extend(search->players, json_object_get(body, "found"));
        if (--search->unanswered == 0) {
            finish(search);
        }
    }
}

void player_search_expire(PlayerSearches *searches, Nanos now) {
    for (PlayerSearch *search = searches->items; search < searches->items + MOST_SEARCHES;
         search++) {
        if (search->ticket && now > search->deadline) {
            finish(search);
        }
    }
}

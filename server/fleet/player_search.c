#include "fleet/player_search.h"

#include "system/name.h"

#include "base/numbers.h"
#include "system/json_line.h"

#define ANSWER_TIME (4 * SECOND)

static const char *role_of(const Hello *hello) {
    if (hello->spectator) {
        return "spectator";
    }
    return hello->bot ? "bot" : "player";
}

json_t *player_describe(const Moderation *moderation, const Member *member) {
    json_t *arena = NULL;
    json_t *score = NULL;
    if (member->room) {
        arena = json_integer(member->room->arena->number);
    }
    if (member->room && member->seat != SNAKE_NONE) {
        score = json_integer(member->room->arena->referee.match.players[member->seat].tally.score);
    }
    return json_pack("{ss ss so? so? sb ss ss}", "name", member->hello.name, "role",
                     role_of(&member->hello), "arena", arena, "score", score, "muted",
                     moderation_find_mute(moderation, member) != NULL, "address",
                     host_text(member->address).text, "key", key_text(&member->key).text);
}

static json_t *order_to_json(const SearchOrder *order) {
    return json_pack("{si ss ss ss}", "action", order->action, "name", order->name, "target",
                     target_text(&order->target).text, "text", order->text);
}

static bool order_from_json(SearchOrder *order, const json_t *json) {
    *order = (SearchOrder){.action = (SearchAction)clamp_int(json_field_int(json, "action"),
                                                             SEARCH_FIND, SEARCH_KICK)};
    text_copy_printable(order->name, sizeof order->name, json_field_text(json, "name"));
    text_copy_printable(order->text, sizeof order->text, json_field_text(json, "text"));
    return order->name[0] || target_parse(json_field_text(json, "target"), &order->target);
}

// Adds the name and key of each to the list.
static void free_kept_seats(const ClientTable *clients, const SearchOrder *order, json_t *players) {
    for (int i = 0; i < clients->rooms->count; i++) {
        Room *room = clients->rooms->items[i];
        for (int j = room->kept_seat_count - 1; j >= 0; j--) {
            KeptSeat *seat = &room->kept_seats[j];
            const char *name = seat->seating.player.profile.name;
            bool matches = order->name[0]
                               ? names_match(order->name, name)
                               : target_covers(&order->target, &seat->key, seat->address);
            if (matches) {
                json_array_append_new(
                    players, json_pack("{ss ss}", "name", name, "key", key_text(&seat->key).text));
                room_drop_kept_seat(room, seat);
            }
        }
    }
}

// Returns the players on this server whom it was for.
static json_t *carry_out(const PlayerSearches *searches, const SearchOrder *order, Nanos now) {
    ClientTable *clients = searches->fleet->clients;
    Key name_hash = member_name_hash(order->name);
    json_t *players = json_array();
    for (Client *client = clients->items; client < clients->items + clients->capacity; client++) {
        const Member *member = &client->member;
        bool matches = order->name[0]
                           ? key_equals(&name_hash, &member->name_hash)
                           : target_covers(&order->target, &member->key, member->address);
        if (client->state != CLIENT_WELCOMED || !matches) {
            continue;
        }
        json_t *player = player_describe(searches->moderation, member);
        json_object_set_new(player, "server", json_string(clients->settings->public_address));
        json_array_append_new(players, player);
        if (order->action == SEARCH_KICK) {
            client_table_disconnect(clients, client,
                                    NOTICE(NOTICE_REMOVED_BY_OPERATOR, .text = order->text), now);
        } else if (order->action == SEARCH_TELL) {
            member_tell_from_operator(member, order->text);
        }
    }
    if (order->action == SEARCH_KICK) {
        free_kept_seats(clients, order, players);
    }
    return players;
}

static void finish(PlayerSearch *search) {
    search->done(search->context, search->ticket, search->players, search->unanswered);
    json_decref(search->players);
    *search = (PlayerSearch){0};
}

void player_search_start(PlayerSearches *searches, PlayerSearch search, const SearchOrder *order,
                         Nanos now) {
    const Fleet *fleet = searches->fleet;
    search.players = carry_out(searches, order, now);
    search.unanswered = fleet->other_count;
    search.deadline = now + ANSWER_TIME;
    PlayerSearch *place = &searches->items[search.ticket % MOST_SEARCHES];
    if (place->ticket) {
        finish(place);
    }
    *place = search;
    if (search.unanswered > 0 && fleet->is_current) {
        fleet_announce(
            fleet, json_pack("{so si}", "search", order_to_json(order), "ticket", search.ticket));
    } else {
        finish(place);
    }
}

void player_search_take_event(PlayerSearches *searches, uint32_t sender, const json_t *body,
                              Nanos now) {
    int ticket = max_int(json_field_int(body, "ticket"), 0);
    SearchOrder order;
    if (order_from_json(&order, json_object_get(body, "search"))) {
        fleet_announce(searches->fleet,
                       json_pack("{so si sI}", "found", carry_out(searches, &order, now), "ticket",
                                 ticket, "for", (json_int_t)sender));
        return;
    }
    PlayerSearch *search = &searches->items[ticket % MOST_SEARCHES];
    bool is_for_this_server =
        json_integer_value(json_object_get(body, "for")) == searches->fleet->id;
    if (ticket && search->ticket == ticket && is_for_this_server) {
        json_array_extend(search->players, json_object_get(body, "found"));
        search->unanswered--;
        if (search->unanswered == 0) {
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

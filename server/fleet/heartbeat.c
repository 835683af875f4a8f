#include "fleet/heartbeat.h"

#include "fleet/room_transfer.h"
#include "system/json_line.h"
#include "system/log.h"

#include <stdlib.h>

#define INTERVAL (500 * MILLISECOND)
// A code must work at every server by the time that anyone has passed it on.
#define URGENT_INTERVAL (20 * MILLISECOND)

// It is never 0, and changes whenever the room's description does.
static int revision_of(const Room *room) {
    int lobby = room->lobby ? room->lobby->revision : 0;
    int move = room->move.destination ? 1 : 0;
    return 1 + room->arena->generation + lobby + move;
}

// A room that nobody has come back to yet is in the database as it should be.
static bool is_worth_saving(const Room *room) {
    bool is_untouched =
        room->move.awaited_until && room->member_count == 0 && !room->move.sent_revision;
    return room->move.destination || (room->code[0] && !is_untouched);
}

static bool needs_saving(const Room *room) {
    return is_worth_saving(room) && room->move.saved_revision != revision_of(room);
}

static void take_sanction(Moderation *moderation, const json_t *body, Nanos now) {
    SanctionKind kind = json_field_int(body, "kind") ? SANCTION_MUTE : SANCTION_BAN;
    Sanction sanction = {.expires_unix = json_integer_value(json_object_get(body, "expires"))};
    text_copy_printable(sanction.reason, sizeof sanction.reason, json_field_text(body, "reason"));
    if (target_parse(json_field_text(body, "lift"), &sanction.target)) {
        moderation_stop_enforcing(moderation, kind, &sanction.target);
    } else if (target_parse(json_field_text(body, "impose"), &sanction.target)) {
        moderation_enforce(moderation, kind, &sanction, now);
    }
}

static void take_erasure(Moderation *moderation, const json_t *body, Nanos now) {
    Key key;
    if (!key_from_text(json_field_text(body, "erase"), &key)) {
        return;
    }
    // This server may have saved something of theirs since.
    if (moderation_forget(moderation, &key, now)) {
        store_add(moderation->store,
                  &(StoreRequest){.kind = SAVE_ERASURE, .save_erasure.player = key});
    }
}

static void take_event(Heartbeat *heartbeat, const json_t *event, Nanos now) {
    const json_t *body = json_object_get(event, "body");
    uint32_t sender = (uint32_t)json_integer_value(json_object_get(event, "from"));
    heartbeat->last_event = json_integer_value(json_object_get(event, "id"));
    if (sender == heartbeat->fleet->id) {
        return;
    }
    take_sanction(heartbeat->moderation, body, now);
    take_erasure(heartbeat->moderation, body, now);
    if (!json_field_is_true(event, "is_fresh")) {
        return;
    }
    if (json_field_text(body, "say")[0]) {
        room_manager_tell_from_operator(heartbeat->fleet->clients->rooms, NULL,
                                        json_field_text(body, "say"));
    }
    player_search_take_event(heartbeat->searches, sender, body, now);
}

static void warn_of_other_key(Heartbeat *heartbeat) {
    const Fleet *fleet = heartbeat->fleet;
    for (int i = 0; i < fleet->other_count; i++) {
        if (!heartbeat->has_warned_of_key && !key_equals(&fleet->others[i].key, &fleet->key)) {
            heartbeat->has_warned_of_key = true;
            log_line("warning: the server at %s has another key, so nobody is sent there; give "
                     "every server the same key-file",
                     fleet->others[i].address);
        }
    }
}

static void note_rooms_saved(const RoomManager *rooms, bool were_saved) {
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        // A crash of the database may lose what it had taken, so all is said again afterwards.
        room->move.saved_revision = were_saved ? room->move.sent_revision : 0;
        if (were_saved && room->move.destination && !needs_saving(room)) {
            room->move.is_handed_over = true;
        }
    }
}

static void take_answer(const StoreRequest *done) {
    Heartbeat *heartbeat = done->context;
    Fleet *fleet = heartbeat->fleet;
    const json_t *answer = done->sync_fleet.result.fleet;
    if (answer && !fleet->is_current) {
        log_line("in touch with the fleet");
    } else if (!answer && fleet->is_current) {
        log_line("error: the database does not answer, so this server is on its own");
    }
    fleet->is_current = answer != NULL;
    heartbeat->is_waiting = false;
    note_rooms_saved(fleet->clients->rooms, fleet->is_current);
    if (!answer) {
        return;
    }
    fleet_set_others(fleet, json_object_get(answer, "servers"));
    warn_of_other_key(heartbeat);
    const json_t *events = json_object_get(answer, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        take_event(heartbeat, json_array_get(events, i), clock_now());
    }
}

static void take_answer_when_alone(const StoreRequest *done) {
    Heartbeat *heartbeat = done->context;
    bool was_saved = done->sync_fleet.result.fleet != NULL;
    heartbeat->is_waiting = false;
    heartbeat->has_failed = !was_saved;
    note_rooms_saved(heartbeat->fleet->clients->rooms, was_saved);
}

static void send_heartbeat(Heartbeat *heartbeat) {
    Fleet *fleet = heartbeat->fleet;
    const RoomManager *rooms = fleet->clients->rooms;
    json_t *codes = json_array();
    json_t *changed = json_object();
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (room->code[0]) {
            json_array_append_new(codes, json_string(room->code));
        }
        if (needs_saving(room)) {
            Text key = room->code[0] ? text_of("%s", room->code) : room_transfer_key(room->id);
            json_object_set_new(changed, key.text, room_transfer_describe(room));
            room->move.sent_revision = revision_of(room);
        }
    }
    heartbeat->closures_sent = rooms->private_rooms_closed;
    heartbeat->is_waiting = true;
    heartbeat->has_failed = false;
    fleet_describe_own(fleet, &fleet->own);
    json_t *json =
        json_pack("{so so so sI}", "state", fleet_server_to_json(&fleet->own, true), "codes", codes,
                  "changed_rooms", changed, "last_event", (json_int_t)heartbeat->last_event);
    store_add(rooms->store,
              &(StoreRequest){.kind = SYNC_FLEET,
                              .sync_fleet.heartbeat_json = json_dumps(json, JSON_COMPACT),
                              .reply = fleet->id ? take_answer : take_answer_when_alone,
                              .context = heartbeat});
    json_decref(json);
}

static bool has_unsent_rooms(const Heartbeat *heartbeat) {
    const RoomManager *rooms = heartbeat->fleet->clients->rooms;
    // A game that is hosted at home ends when its host leaves.
    if (rooms->settings->solo) {
        return false;
    }
    for (int i = 0; i < rooms->count; i++) {
        const Room *room = rooms->items[i];
        if (is_worth_saving(room) && room->move.sent_revision != revision_of(room)) {
            return true;
        }
    }
    return heartbeat->has_failed || heartbeat->closures_sent != rooms->private_rooms_closed;
}

void heartbeat_save_rooms(Heartbeat *heartbeat) {
    if (!heartbeat->fleet->id && has_unsent_rooms(heartbeat)) {
        send_heartbeat(heartbeat);
    }
}

static void update_when_alone(Heartbeat *heartbeat, Nanos now) {
    if (heartbeat->is_waiting || now - heartbeat->last_sent < INTERVAL) {
        return;
    }
    if (has_unsent_rooms(heartbeat)) {
        heartbeat->last_sent = now;
        send_heartbeat(heartbeat);
    }
}

void heartbeat_update(Heartbeat *heartbeat, Nanos now) {
    const Fleet *fleet = heartbeat->fleet;
    const ClientTable *clients = fleet->clients;
    if (!fleet->id) {
        update_when_alone(heartbeat, now);
        return;
    }
    player_search_expire(heartbeat->searches, now);
    bool has_changed =
        fleet->own.opened != clients->rooms->opened || fleet->own.draining != clients->draining;
    Nanos interval = fleet->is_current && has_changed ? URGENT_INTERVAL : INTERVAL;
    if (!heartbeat->is_waiting && now - heartbeat->last_sent >= interval) {
        heartbeat->last_sent = now;
        send_heartbeat(heartbeat);
    }
}

void heartbeat_stop(Heartbeat *heartbeat) {
    Fleet *fleet = heartbeat->fleet;
    if (!fleet->id) {
        return;
    }
    store_add(fleet->clients->rooms->store, &(StoreRequest){.kind = LEAVE_FLEET});
    player_search_expire(heartbeat->searches, INT64_MAX);
    free(fleet->others);
    fleet->others = NULL;
    fleet->other_count = 0;
    fleet->is_current = false;
    fleet->id = 0;
}

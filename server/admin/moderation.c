#include "admin/moderation.h"

#include "moderation/moderation.h"
#include "system/log.h"
#include "system/name.h"

#include <string.h>
#include <strings.h>
#include <time.h>

enum { SHORTEST_KEY_START = 8 };

// Returns how many different ones it may mean, counting to two.
static int find_keys(const Request *request, const char *who, Key *key) {
    const Server *server = request->server;
    char name[NAME_CAPACITY];
    bool is_name = name_tidy(who, name, sizeof name, &(Error){0});
    Key name_hash = member_name_hash(is_name ? name : "");
    int found = request->named_key != NULL;
    *key = found ? *request->named_key : *key;
    for (int peer = 0; peer < server->clients.capacity && found < 2; peer++) {
        const Client *client = &server->clients.items[peer];
        if (client->state == CLIENT_WELCOMED && !(found && key_equals(key, &client->member.key)) &&
            ((strlen(who) >= SHORTEST_KEY_START &&
              strncasecmp(who, key_text(&client->member.key).text, strlen(who)) == 0) ||
             key_equals(&name_hash, &client->member.name_hash))) {
            *key = client->member.key;
            found++;
        }
    }
    return found;
}

// A player may call themselves "0.0.0.0/0", or by the start of another's key, so a word with two
// meanings is refused.
Meanings moderation_find_target(Request *request, SanctionTarget *target) {
    static const char ADDRESS[] = "address:";
    const char *who = request_text(request, "who");
    bool marked = strncmp(who, ADDRESS, strlen(ADDRESS)) == 0;
    bool literal = target_parse(who + (marked ? strlen(ADDRESS) : 0), target);
    if (literal && (marked || target->is_key)) {
        return MEANS_ONE;
    }
    Key key = {0};
    int found = find_keys(request, who, &key);
    *target = literal ? *target : (SanctionTarget){true, key};
    if (found + literal > 1) {
        error_format(
            &request->error,
            "'%.100s' has more than one meaning; give a whole key, or write address:ADDRESS", who);
        return MEANS_SEVERAL;
    }
    error_format(&request->error, "'%.100s' is not a player's name or key, an address or a range",
                 who);
    return literal || found ? MEANS_ONE : MEANS_NOBODY;
}

static bool find_target(Request *request, SanctionTarget *target) {
    return moderation_find_target(request, target) == MEANS_ONE;
}

static void answer_sanction(const StoreRequest *done) {
    static const char *const VERBS[][SANCTION_KINDS] = {{"Banned", "Muted"},
                                                        {"Unbanned", "Unmuted"}};
    const SanctionChange *change =
        done->kind == SAVE_LIFT ? &done->save_lift : &done->save_sanction.change;
    const char *who = change->target.text;
    Path sentence = path_of("%s %s.", VERBS[done->kind == SAVE_LIFT][change->kind], who);
    admin_server_answer(done->context, done->ticket,
                        json_pack("{ss ss}", "message", sentence.text, "who", who));
}

// A bot owns no name, so this is the only way to find its ban by the name that it had.
static void note_name(const Request *request, const SanctionTarget *target,
                      char name[NAME_CAPACITY]) {
    const ClientTable *clients = &request->server->clients;
    if (request->named_key && target->is_key) {
        name_tidy(request_text(request, "who"), name, NAME_CAPACITY, &(Error){0});
    }
    for (int peer = 0; peer < clients->capacity && target->is_key; peer++) {
        const Client *client = &clients->items[peer];
        if (client->state == CLIENT_WELCOMED && key_equals(&client->member.key, &target->key)) {
            memcpy(name, client->member.hello.name, NAME_CAPACITY);
        }
    }
}

static bool impose(Request *request, SanctionKind kind) {
    const char *reason = request_text(request, "reason");
    int seconds = request_number(request, "seconds");
    Sanction sanction = {.expires_unix = seconds ? time(NULL) + seconds : 0};
    if (!find_target(request, &sanction.target) || !request_check_line(request, "reason")) {
        return false;
    }
    memcpy(sanction.reason, reason, strlen(reason) + 1);
    // A ban disconnects them, so their name is looked up first.
    char name[NAME_CAPACITY] = "";
    note_name(request, &sanction.target, name);
    StoreRequest query = {.kind = SAVE_SANCTION, .reply = answer_sanction};
    if (!moderation_impose(&request->server->moderation, NULL, kind, &sanction, clock_now(),
                           &query.save_sanction)) {
        return FAIL(&request->error, "there are %d of them already, which is the limit",
                    MOST_SANCTIONS);
    }
    memcpy(query.save_sanction.change.target_name, name, NAME_CAPACITY);
    return request_ask_store(request, query);
}

static bool lift(Request *request, SanctionKind kind) {
    const char *state = kind == SANCTION_BAN ? "ban" : "mute";
    // Someone else may be using the name by now.
    SanctionTarget target;
    if (request->named_key && !target_parse(request_text(request, "who"), &target)) {
        target = (SanctionTarget){true, *request->named_key};
    } else if (!find_target(request, &target)) {
        return false;
    }
    StoreRequest query = {.kind = SAVE_LIFT, .reply = answer_sanction};
    if (!moderation_lift(&request->server->moderation, NULL, kind, &target, &query.save_lift)) {
        return FAIL(&request->error, "there is no %s of exactly %s; '%ss' lists them", state,
                    query.save_lift.target.text, state);
    }

    return request_ask_store(request, query);
}

bool command_ban(Request *request) {
    return impose(request, SANCTION_BAN);
}

bool command_mute(Request *request) {
    return impose(request, SANCTION_MUTE);
}

bool command_unban(Request *request) {
    return lift(request, SANCTION_BAN);
}

bool command_unmute(Request *request) {
    return lift(request, SANCTION_MUTE);
}

static bool find_player(Request *request, SanctionTarget *target) {
    return find_target(request, target) &&
           (target->is_key ||
            FAIL(&request->error, "data is kept by key, not by address; give a name or a key"));
}

static void answer_export(const StoreRequest *done) {
    request_answer_with_json(done, done->read_export.result);
}

bool command_export(Request *request) {
    SanctionTarget target;
    return find_player(request, &target) &&
           request_ask_store(request, (StoreRequest){.kind = READ_EXPORT,
                                                     .read_export.player = target.key,
                                                     .reply = answer_export});
}

static void answer_erasure(const StoreRequest *done) {
    const char *warning = "another program is reading the database, so the old rows are still in "
                          "its files; erase this key again when that has ended";
    const SaveErasure *erasure = &done->save_erasure;
    bool found = erasure->result.found;
    admin_server_answer(done->context, done->ticket,
                        json_pack("{ss ss sb so? s[s*]}", "message",
                                  found ? "Erased." : "Nothing was stored about that key.", "who",
                                  key_text(&erasure->player).text, "erased", found, "names",
                                  json_loads(erasure->result.names_json, 0, NULL), "warnings",
                                  erasure->result.old_pages_remain ? warning : NULL));
}

bool command_erase(Request *request) {
    Server *server = request->server;
    SanctionTarget target;
    if (!find_player(request, &target)) {
        return false;
    }
    moderation_forget(&server->moderation, &target.key, clock_now());
    StoreRequest query = {
        .kind = SAVE_ERASURE, .save_erasure.player = target.key, .reply = answer_erasure};
    log_line("the operator erased a player's data");
    return request_ask_store(request, query);
}

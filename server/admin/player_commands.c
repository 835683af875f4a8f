#include "admin/player_commands.h"

#include "moderation/moderation.h"
#include "system/log.h"
#include "system/name.h"

#include <string.h>
#include <strings.h>
#include <time.h>

enum { SHORTEST_KEY_START = 8 };

typedef enum { LOOKUP_NOT_FOUND, LOOKUP_FOUND, LOOKUP_AMBIGUOUS } Lookup;

static bool key_starts_with(const Key *key, const char *digits) {
    size_t count = strlen(digits);
    return count >= SHORTEST_KEY_START && strncasecmp(digits, key_text(key).text, count) == 0;
}

// This returns how many different keys `who` may mean, counting to two.
static int find_keys(const Request *request, const char *who, Key *key) {
    const ClientTable *clients = &request->server->clients;
    char name[NAME_CAPACITY];
    bool is_name = name_tidy(who, name, sizeof name, &(Error){0});
    Key name_hash = member_name_hash(is_name ? name : "");
    int found = 0;
    if (request->named_key) {
        *key = *request->named_key;
        found++;
    }
    for (int peer = 0; peer < clients->capacity && found < 2; peer++) {
        const Member *member = &clients->items[peer].member;
        bool is_counted = found && key_equals(key, &member->key);
        if (clients->items[peer].state != CLIENT_WELCOMED || is_counted) {
            continue;
        }
        if (key_starts_with(&member->key, who) || key_equals(&name_hash, &member->name_hash)) {
            *key = member->key;
            found++;
        }
    }
    return found;
}

// This looks up the request's `who`, and sets the request's error unless it finds one target. A
// player may call themselves "0.0.0.0/0", or by the start of another's key, so a word with two
// meanings is refused.
static Lookup look_up_target(Request *request, SanctionTarget *target) {
    static const char ADDRESS[] = "address:";
    const char *who = request_text(request, "who");
    bool marked = strncmp(who, ADDRESS, strlen(ADDRESS)) == 0;
    bool literal = target_parse(who + (marked ? strlen(ADDRESS) : 0), target);
    if (literal && (marked || target->is_key)) {
        return LOOKUP_FOUND;
    }
    Key key = {0};
    int matches = find_keys(request, who, &key);
    if (literal) {
        matches++;
    } else {
        *target = (SanctionTarget){.is_key = true, .key = key};
    }
    if (matches > 1) {
        error_format(
            &request->error,
            "'%.100s' has more than one meaning; give a whole key, or write address:ADDRESS", who);
        return LOOKUP_AMBIGUOUS;
    }
    if (matches == 0) {
        error_format(&request->error,
                     "'%.100s' is not a player's name or key, an address or a range", who);
        return LOOKUP_NOT_FOUND;
    }
    return LOOKUP_FOUND;
}

static bool find_target(Request *request, SanctionTarget *target) {
    return look_up_target(request, target) == LOOKUP_FOUND;
}

static void answer_sanction(const StoreRequest *done) {
    static const char *const IMPOSED[SANCTION_KINDS] = {"Banned", "Muted"};
    static const char *const LIFTED[SANCTION_KINDS] = {"Unbanned", "Unmuted"};
    bool lifts = done->kind == SAVE_LIFT;
    const SanctionChange *change = lifts ? &done->save_lift : &done->save_sanction.change;
    const char *who = change->target.text;
    Text sentence = text_of("%s %s.", lifts ? LIFTED[change->kind] : IMPOSED[change->kind],
                            change->target_name[0] ? change->target_name : who);
    admin_server_answer(done->context, done->ticket,
                        json_pack("{ss ss}", "message", sentence.text, "who", who));
}

// A bot owns no name, so this is the only way to find its ban by the name that it had.
static void note_name(const Request *request, const SanctionTarget *target,
                      char name[NAME_CAPACITY]) {
    const ClientTable *clients = &request->server->clients;
    if (!target->is_key) {
        return;
    }
    if (request->named_key) {
        name_tidy(request_text(request, "who"), name, NAME_CAPACITY, &(Error){0});
    }
    for (int peer = 0; peer < clients->capacity; peer++) {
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
    if (!find_target(request, &sanction.target) || !request_check_reason(request)) {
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
        target = (SanctionTarget){.is_key = true, .key = *request->named_key};
    } else if (!find_target(request, &target)) {
        return false;
    }
    StoreRequest query = {.kind = SAVE_LIFT, .reply = answer_sanction};
    if (!moderation_lift(&request->server->moderation, NULL, kind, &target, &query.save_lift)) {
        return FAIL(&request->error, "there is no %s of exactly %s; '%ss' lists them", state,
                    query.save_lift.target.text, state);
    }
    note_name(request, &target, query.save_lift.target_name);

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
    if (!find_target(request, target)) {
        return false;
    }
    if (!target->is_key) {
        return FAIL(&request->error, "data is kept by key, not by address; give a name or a key");
    }
    return true;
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
    const char *copies_warning =
        "one of the server's copies of the database could not be changed; its log names it";
    const SaveErasure *erasure = &done->save_erasure;
    bool found = erasure->result.found;
    admin_server_answer(done->context, done->ticket,
                        json_pack("{ss ss sb so? s[s* s*]}", "message",
                                  found ? "Erased." : "Nothing was stored about that key.", "who",
                                  key_text(&erasure->player).text, "erased", found, "names",
                                  json_loads(erasure->result.names_json, 0, NULL), "warnings",
                                  erasure->result.old_pages_remain ? warning : NULL,
                                  erasure->result.copies_remain ? copies_warning : NULL));
}

bool command_erase(Request *request) {
    Server *server = request->server;
    SanctionTarget target;
    if (!find_player(request, &target)) {
        return false;
    }
    moderation_forget(&server->moderation, &target.key, clock_now());
    StoreRequest query = {
        .kind = SAVE_ERASURE,
        .save_erasure = {.player = target.key, .backup_folder = alloc_text(request->backup_folder)},
        .reply = answer_erasure};
    log_line("the operator erased a player's data");
    return request_ask_store(request, query);
}

static bool search(Request *request, SearchDone *done, SearchAction action, const char *text) {
    Server *server = request->server;
    SearchOrder order = {.action = action};
    text_copy_printable(order.text, sizeof order.text, text);
    Lookup lookup = look_up_target(request, &order.target);
    if (lookup == LOOKUP_AMBIGUOUS) {
        return false;
    }
    // A bot on another server owns no name, and is known only there.
    if (lookup == LOOKUP_NOT_FOUND) {
        if (!server->fleet.id ||
            !name_tidy(request_text(request, "who"), order.name, sizeof order.name, &(Error){0})) {
            return false;
        }
    }
    PlayerSearch search = {.ticket = request->ticket, .done = done, .context = request->admin};
    player_search_start(&server->searches, search, &order, clock_now());
    return true;
}

// This returns whether there is anyone to answer with.
static bool check_found(AdminServer *admin, int ticket, const json_t *players, int unanswered) {
    if (json_array_size(players) > 0) {
        return true;
    }
    const char *who = json_field_text(admin_server_request(admin, ticket), "who");
    Text cause = text_of("'%.100s' is not connected", who);
    if (unanswered) {
        cause = text_of("'%.100s' was not found, but %d of the servers did not answer", who,
                        unanswered);
    }
    admin_server_refuse(admin, ticket, cause.text);
    return false;
}

static void answer_find(void *admin, int ticket, json_t *players, int unanswered) {
    if (check_found(admin, ticket, players, unanswered)) {
        admin_server_answer(admin, ticket, json_incref(players));
    }
}

static void answer_count(void *admin, int ticket, json_t *players, int unanswered) {
    bool kicks =
        strcmp(json_field_text(admin_server_request(admin, ticket), "command"), "kick") == 0;
    int count = (int)json_array_size(players);
    if (check_found(admin, ticket, players, unanswered)) {
        admin_server_answer(admin, ticket,
                            json_pack("{ss si s[s*]}", "message",
                                      text_of("%s %d.", kicks ? "Kicked" : "Told", count).text,
                                      kicks ? "kicked" : "told", count, "warnings",
                                      unanswered ? "some servers did not answer" : NULL));
    }
}

bool command_find(Request *request) {
    return search(request, answer_find, SEARCH_FIND, "");
}

bool command_tell(Request *request) {
    return request_check_message(request) &&
           search(request, answer_count, SEARCH_TELL, request_text(request, "text"));
}

bool command_kick(Request *request) {
    return request_check_reason(request) &&
           search(request, answer_count, SEARCH_KICK, request_text(request, "reason"));
}

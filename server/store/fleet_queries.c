// What servers on one PostgreSQL database tell each other, and the rooms that a server on SQLite
// leaves for its next run. docs/fleet.md has the design.
#include "store/queries.h"

#include "base/alloc.h"
#include "system/json_line.h"

// clang-format off
// A server counts as dead this long after its last heartbeat.
#define LONGEST_SILENCE "interval '3 seconds'"
#define IS_LIVE "seen > now() - " LONGEST_SILENCE

static const char HEARTBEAT[] =
    "INSERT INTO servers VALUES (?1, now(), ?2::json -> 'state')"
    " ON CONFLICT (id) DO UPDATE SET seen = now(), state = excluded.state";

// A room that is moving names its next server, which opens it when its players come.
static const char SAVE_ROOMS[] =
    "INSERT INTO rooms SELECT key, coalesce(servers.id, ?1), value,"
    "  CASE WHEN servers.id IS NOT NULL THEN now() END"
    " FROM json_each(?2::json -> 'changed_rooms') LEFT JOIN servers ON id = (value ->> 'destination')::bigint"
    " ORDER BY key ON CONFLICT (code) DO UPDATE SET (server_id, description, awaited_since) ="
    " (excluded.server_id, excluded.description, excluded.awaited_since) WHERE rooms.server_id = ?1";

// The rooms that a drain closes are kept, since their players wait for a restart.
static const char DROP_ROOMS[] =
    "DELETE FROM rooms WHERE server_id = ?1 AND NOT (?2::json -> 'state' ->> 'draining')::boolean"
    " AND coalesce(awaited_since < now() - interval '1 minute', true)"
    " AND code NOT IN (SELECT json_array_elements_text(?2::json -> 'codes'))";

static const char DROP_EXPIRED[] =
    "DELETE FROM events WHERE id IN (SELECT id FROM events WHERE expires < now() FOR UPDATE SKIP LOCKED);"
    "DELETE FROM servers WHERE id IN"
    " (SELECT id FROM servers WHERE seen < now() - interval '5 minutes' FOR UPDATE SKIP LOCKED)";

static const char READ_OTHERS[] =
    "SELECT json_object('servers', (SELECT json_group_array(state) FROM"
    "  (SELECT state FROM servers WHERE id != ?1 AND " IS_LIVE " ORDER BY id) AS live),"
    " 'events', (SELECT json_group_array(json_object('id', id, 'from', server_id,"
    "   'is_fresh', made > now() - interval '10 seconds', 'body', body))"
    "  FROM (SELECT * FROM events WHERE id > (?2::json ->> 'last_event')::bigint ORDER BY id LIMIT 256) AS new))";

// Just after the database has started, every heartbeat is old.
static const char CLAIM_ROOM[] =
    "UPDATE rooms SET server_id = ?1, awaited_since = now() FROM servers"
    " WHERE code = ?2 AND id = server_id AND EXISTS (SELECT FROM servers WHERE id = ?1)"
    " AND (NOT " IS_LIVE " AND pg_postmaster_start_time() < now() - " LONGEST_SILENCE
    "      OR awaited_since IS NOT NULL AND (state ->> 'draining')::boolean)";

static const char FIND_ROOM[] =
    "SELECT json_object('code', code, 'server', state, 'description', description,"
    " 'is_awaited', awaited_since IS NOT NULL) FROM rooms JOIN servers ON id = server_id WHERE code = ?";
// These do the same for a server on its own, which has another id in each run.
static const char *const KEEP_OWN_ROOMS[] = {
    ("REPLACE INTO rooms SELECT key, ?1 ->> '$.state.id', value, NULL FROM json_each(?1, '$.changed_rooms')"),
    ("DELETE FROM rooms WHERE server_id = ?1 ->> '$.state.id' AND NOT ?1 ->> '$.state.draining'"
     " AND code NOT IN (SELECT value FROM json_each(?1, '$.codes'))"),
    ("UPDATE rooms SET awaited_since = utc(unixepoch())"
     " WHERE server_id != ?1 ->> '$.state.id' AND awaited_since IS NULL"),
    ("DELETE FROM rooms WHERE server_id != ?1 ->> '$.state.id' AND awaited_since < utc(unixepoch() - 86400)")};
static const char FIND_OWN_ROOM[] =
    "SELECT json_object('code', code, 'server', json_object('id', server_id), 'description', json(description))"
    " FROM rooms WHERE code = ?";
// clang-format on

// With the lock, events become visible in the order of their numbers, so a reader misses none. Its
// number is "Snke".
void query_announce(Sql *sql, json_t *event, int kept_seconds) {
    if (!sql->database->sqlite) {
        Bytes body = {0};
        json_append(&body, event);
        bytes_put_fixed(&body, 0, 1);
        sql_script(sql, "SELECT pg_advisory_xact_lock(1399745381)");
        sql_run(sql,
                "INSERT INTO events"
                " VALUES (DEFAULT, ?, now(), now() + make_interval(secs => ?), ?::json)",
                "lit", sql->database->server_id, kept_seconds, (const char *)body.data);
        bytes_free(&body);
    }
    json_decref(event);
}

void query_save_event(Sql *sql, const SaveEvent *request) {
    query_announce(sql, json_loads(request->json, 0, NULL), BRIEF_EVENT_SECONDS);
}

void query_sync_fleet(Sql *sql, SyncFleet *request) {
    static const char *const STEPS[] = {HEARTBEAT, SAVE_ROOMS, DROP_ROOMS};
    if (sql->database->sqlite) {
        for (int i = 0; i < COUNT_OF(KEEP_OWN_ROOMS); i++) {
            sql_run(sql, KEEP_OWN_ROOMS[i], "t", request->heartbeat_json);
        }
        request->result.fleet = json_object();
        return;
    }
    // The next heartbeat mends whatever a crash of the database loses of this one.
    sql_script(sql, "SET LOCAL synchronous_commit = off");
    sql_script(sql, DROP_EXPIRED);
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        sql_run(sql, STEPS[i], "lt", sql->database->server_id, request->heartbeat_json);
    }
    sql_run(sql, READ_OTHERS, "lt", sql->database->server_id, request->heartbeat_json);
    request->result.fleet = json_loads(sql_text(sql, 0), 0, NULL);
}

void query_leave_fleet(Sql *sql) {
    sql_run(sql, "UPDATE servers SET seen = now() - interval '1 minute' WHERE id = ?", "l",
            sql->database->server_id);
}

json_t *query_find_room(Sql *sql, const char *code, bool claims) {
    if (claims && !sql->database->sqlite) {
        sql_run(sql, CLAIM_ROOM, "lt", sql->database->server_id, code);
    }
    sql_run(sql, sql->database->sqlite ? FIND_OWN_ROOM : FIND_ROOM, "t", code);
    return json_loads(sql_text(sql, 0), 0, NULL);
}

// A room that is still open is saved again without them, and a fleet soon drops the others. A copy
// from an earlier release has no rooms.
void query_erase_from_rooms(Sql *sql, const char *key) {
    if (sql->database->sqlite &&
        sql_run(sql, "SELECT 1 FROM sqlite_schema WHERE name = 'rooms'", "")) {
        sql_run(sql, "DELETE FROM rooms WHERE instr(description -> 'lobby', ?)", "t", key);
    }
}

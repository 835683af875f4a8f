// Bans, mutes, and what players report.
#include "store/queries.h"

// clang-format off
#define IN_FORCE " coalesce(unixepoch(expires_at) > unixepoch(), true)"
#define SANCTION_QUERIES(table) { \
    .lift = "DELETE FROM " table " WHERE lower(trim(who)) = ?", \
    .find_name = "SELECT name FROM " table " WHERE lower(trim(who)) = ? AND name IS NOT NULL", \
    .drop_expired = "DELETE FROM " table " WHERE expires_at <= utc(unixepoch()) AND NOT" IN_FORCE, \
    .impose = "INSERT INTO " table " (who, reason, expires_at, name, given_at, given_by, given_by_key)" \
    " VALUES (?, ?, utc(nullif(?, 0)), nullif(?, ''), utc(unixepoch())," \
    " coalesce(nullif(?, ''), 'the operator'), nullif(?, ''))", \
    .list = "SELECT json_group_array(json_object('who', printable(lower(trim(who)))," \
    " 'expires_at', utc(unixepoch(expires_at)), 'reason', printable(reason)," \
    " 'name', printable(name), 'given_at', printable(given_at), 'given_by', printable(given_by)," \
    " 'given_by_key', printable(given_by_key))) FROM " table " WHERE" IN_FORCE, \
    .find_by_name = "SELECT who FROM " table " WHERE lower(name) = lower(?) AND" IN_FORCE " ORDER BY given_at DESC"}

static const struct {
    const char *lift;
    const char *find_name;
    const char *drop_expired;
    const char *impose;
    const char *list;
    const char *find_by_name;
} SANCTIONS[] = {[SANCTION_BAN] = SANCTION_QUERIES("bans"), [SANCTION_MUTE] = SANCTION_QUERIES("mutes")};

static const char LIST_REPORTS[] =
    "SELECT json_group_array(json_object('made_at', made_at, 'name', name, 'key', key,"
    " 'about', about, 'about_key', about_key, 'text', text,"
    " 'chat', (SELECT json_group_array(json_object('name', name, 'text', text))"
    "  FROM (SELECT * FROM report_lines WHERE report_id = id ORDER BY number) AS lines)))"
    " FROM (SELECT * FROM reports WHERE coalesce(about_key, '') != ? ORDER BY id DESC LIMIT ?) AS latest";
// clang-format on

// The announcement comes first, since its lock also keeps two servers' changes apart.
static void announce_and_lift(Sql *sql, const SanctionChange *change, json_t *event) {
    query_announce(sql, event, SANCTION_EVENT_SECONDS);
    sql_run(sql, SANCTIONS[change->kind].lift, "t", change->target.text);
    sql_run(sql, SANCTIONS[change->kind].drop_expired, "");
}

void query_save_lift(Sql *sql, SanctionChange *change) {
    if (sql_run(sql, SANCTIONS[change->kind].find_name, "t", change->target.text)) {
        text_copy_printable(change->target_name, NAME_CAPACITY, sql_text(sql, 0));
    }
    announce_and_lift(sql, change,
                      json_pack("{ss si}", "lift", change->target.text, "kind", change->kind));
}

// A new sanction takes the place of any that the target has of that kind.
void query_save_sanction(Sql *sql, const SaveSanction *request) {
    const SanctionChange *change = &request->change;
    announce_and_lift(sql, change,
                      json_pack("{ss si ss sI}", "impose", change->target.text, "kind",
                                change->kind, "reason", request->reason, "expires",
                                (json_int_t)request->expires_unix));
    KeyText moderator_key = {0};
    if (change->moderator.name[0]) {
        moderator_key = key_text(&change->moderator.key);
    }
    sql_run(sql, SANCTIONS[change->kind].impose, "ttlttt", change->target.text, request->reason,
            request->expires_unix, change->target_name, change->moderator.name, moderator_key.text);
}

void query_read_sanctions(Sql *sql, ReadSanctions *request) {
    sql_run(sql, SANCTIONS[request->kind].list, "");
    sql_take_text(sql, &request->result.json);
}

void query_read_named_key(Sql *sql, ReadNamedKey *request) {
    if (request->prefers_sanctioned) {
        sql_run(sql, SANCTIONS[request->kind].find_by_name, "t", request->name);
        request->result.found = key_from_text(sql_text(sql, 0), &request->result.key);
    }
    if (!request->result.found) {
        request->result = query_name_owner(sql, request->name);
    }
}

void query_save_report(Sql *sql, const SaveReport *report) {
    KeyText about_key = key_text(&report->about.key);
    bool is_new = sql_run(
        sql,
        "INSERT INTO reports (token, made_at, name, key, about, about_key, text)"
        " VALUES (?, utc(?), ?, ?, nullif(?, ''), ?, ?) ON CONFLICT DO NOTHING RETURNING id",
        "llttttt", report->token, report->made_unix, report->reporter.name,
        key_text(&report->reporter.key).text, report->about.name,
        report->about.name[0] ? about_key.text : NULL, report->text);
    if (!is_new) {
        return;
    }
    int64_t id = sql_int64(sql, 0);
    for (int i = 0; i < report->line_count; i++) {
        const SpokenLine *line = &report->lines[i];
        sql_run(sql, "INSERT INTO report_lines VALUES (?, ?, ?, ?, ?)", "littt", id, i, line->name,
                key_text(&line->key).text, line->text);
    }
    sql_run(sql, "DELETE FROM reports WHERE id <= ?", "l", id - MOST_REPORTS);
}

void query_read_reports(Sql *sql, ReadReports *request) {
    sql_run(sql, LIST_REPORTS, "ti", key_text(&request->moderator).text, request->limit);
    sql_take_text(sql, &request->result.json);
}

// What players report, with the chat that led up to it.
#include "store/queries.h"

// clang-format off
static const char LIST[] =
    "SELECT json_group_array(json_object('made_at', made_at, 'name', name, 'key', key,"
    " 'about', about, 'about_key', about_key, 'text', text,"
    " 'chat', (SELECT json_group_array(json_object('name', name, 'text', text))"
    "  FROM (SELECT * FROM report_lines WHERE report_id = id ORDER BY number) AS lines)))"
    " FROM (SELECT * FROM reports WHERE coalesce(about_key, '') != ? ORDER BY id DESC LIMIT ?) AS latest";
// clang-format on

void query_save_report(Sql *sql, StoreRequest *request) {
    const Report *report = request->report;
    const SpokenLine *about = &report->about;
    KeyText about_key = key_text(&about->key);
    sql_run(sql,
            "INSERT INTO reports (token, made_at, name, key, about, about_key, text)"
            " VALUES (?, utc(?), ?, ?, nullif(?, ''), ?, ?) ON CONFLICT DO NOTHING RETURNING id",
            "llttttt", report->token, report->made_unix, request->name,
            key_text(&request->key).text, about->name, about->name[0] ? about_key.text : NULL,
            about->text);
    int64_t id = sql_int64(sql, 0);
    if (id == 0) {
        return;
    }
    for (int i = 0; i < report->line_count; i++) {
        const SpokenLine *line = &report->lines[i];
        sql_run(sql, "INSERT INTO report_lines VALUES (?, ?, ?, ?, ?)", "littt", id, i, line->name,
                key_text(&line->key).text, line->text);
    }
    sql_run(sql, "DELETE FROM reports WHERE id <= ?", "l", id - MOST_REPORTS);
}

void query_read_reports(Sql *sql, StoreRequest *request) {
    sql_run(sql, LIST, "ti", key_text(&request->key).text, request->report_limit);
    sql_take_text(sql, &request->json);
}

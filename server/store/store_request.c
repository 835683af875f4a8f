#include "store/store_request.h"

#include <stdlib.h>
#include <string.h>

int store_request_player_id(Sql *sql, const Key *key, const char *name) {
    KeyText text = key_text(key);
    sql_run(sql,
            "INSERT INTO players (key, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2 "
            "RETURNING id",
            "tt", text.text, name);
    int id = sql_int(sql, 0);
    sql_next_row(sql);
    return id;
}

void store_request_take_text(Sql *sql, StoreRequest *task) {
    task->text.size = 0;
    bytes_append(&task->text, sql_text(sql, 0), strlen(sql_text(sql, 0)) + 1);
    sql_next_row(sql);
}

static void save_quest(Sql *sql, StoreRequest *task) {
    int id = store_request_player_id(sql, &task->key, task->name);
    sql_run(sql, "SELECT moves FROM quests WHERE player_id = ? AND quest = ?", "it", id,
            task->subject);
    task->answer = sql_int(sql, 0);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, moves) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
            " SET moves = min(coalesce(moves, ?3), ?3), checkpoint = NULL",
            "iti", id, task->subject, task->number);
    sql_run(sql,
            "UPDATE players SET (quests, quest_moves) = (SELECT count(moves), total(moves) FROM "
            "quests WHERE player_id = ?1) WHERE id = ?1",
            "i", id);
}

static void run_statements(Sql *sql, StoreRequest *task) {
    KeyText key = key_text(&task->key);
    switch (task->kind) {
    case SAVE_ROUND:
        store_request_save_round(sql, task);
        break;
    case SAVE_NAME:
        sql_run(sql, "INSERT INTO names (name, key) VALUES (?, ?)", "tt", task->name, key.text);
        break;
    case SAVE_ACHIEVEMENT:
        sql_run(sql,
                "INSERT OR IGNORE INTO achievements VALUES (?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
                "ii", store_request_player_id(sql, &task->key, task->name), task->number);
        task->answer = sqlite3_changes(sql->database);
        break;
    case SAVE_CHECKPOINT:
        sql_run(sql,
                "INSERT INTO quests (player_id, quest, checkpoint) VALUES (?1, ?2, ?3) ON CONFLICT "
                "DO UPDATE SET checkpoint = ?3",
                "itt", store_request_player_id(sql, &task->key, task->name), task->subject,
                (const char *)task->text.data);
        break;
    case SAVE_QUEST:
        save_quest(sql, task);
        break;
    case READ_ACHIEVEMENTS:
        sql_run(sql,
                "SELECT sum(1 << number) FROM achievements JOIN players ON id = player_id WHERE "
                "key = ?",
                "t", key.text);
        task->answer = sql_int(sql, 0);
        break;
    case READ_CHECKPOINT:
        sql_run(sql,
                "SELECT checkpoint FROM quests JOIN players ON id = player_id WHERE key = ? AND "
                "quest = ?",
                "tt", key.text, task->subject);
        store_request_take_text(sql, task);
        break;
    case READ_RECORD:
        store_request_read_record(sql, task);
        break;
    default:
        store_request_run_for_operator(sql, task);
    }
}

bool store_request_run(StoreRequest *task, sqlite3 *database, Error *error) {
    Sql sql = {database, error};
    sql_script(&sql, store_request_writes(task) ? "BEGIN IMMEDIATE" : "BEGIN");
    run_statements(&sql, task);
    bool done = sql_finish(&sql);
    if (done && task->kind == SAVE_ERASURE) {
        // The log still holds the pages as they were.
        task->number = sqlite3_wal_checkpoint_v2(database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                                 NULL) != SQLITE_OK;
    }
    return done;
}

void store_request_free(StoreRequest *task) {
    bytes_free(&task->text);
    free(task->round.finishers);
}

#include "store/errand.h"

#include <stdlib.h>
#include <string.h>

int errand_player_id(Sql *sql, const Key *key, const char *name) {
    KeyText text = key_text(key);
    sql_run(sql,
            "INSERT INTO players (key, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2 "
            "RETURNING id",
            "tt", text.text, name);
    int id = sql_int(sql, 0);
    sql_next_row(sql);
    return id;
}

void errand_take_text(Sql *sql, Errand *errand) {
    errand->text.size = 0;
    bytes_append(&errand->text, sql_text(sql, 0), strlen(sql_text(sql, 0)) + 1);
    sql_next_row(sql);
}

static void save_quest(Sql *sql, Errand *errand) {
    int id = errand_player_id(sql, &errand->key, errand->name);
    sql_run(sql, "SELECT moves FROM quests WHERE player_id = ? AND quest = ?", "it", id,
            errand->subject);
    errand->answer = sql_int(sql, 0);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, moves) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
            " SET moves = min(coalesce(moves, ?3), ?3), checkpoint = NULL",
            "iti", id, errand->subject, errand->number);
    sql_run(sql,
            "UPDATE players SET (quests, quest_moves) = (SELECT count(moves), total(moves) FROM "
            "quests WHERE player_id = ?1) WHERE id = ?1",
            "i", id);
}

static void run_statements(Sql *sql, Errand *errand) {
    KeyText key = key_text(&errand->key);
    switch (errand->kind) {
    case SAVE_ROUND:
        errand_save_round(sql, errand);
        break;
    case SAVE_NAME:
        sql_run(sql, "INSERT INTO names (name, key) VALUES (?, ?)", "tt", errand->name, key.text);
        break;
    case SAVE_FEAT:
        sql_run(sql,
                "INSERT OR IGNORE INTO achievements VALUES (?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
                "ii", errand_player_id(sql, &errand->key, errand->name), errand->number);
        errand->answer = sqlite3_changes(sql->database);
        break;
    case SAVE_CHECKPOINT:
        sql_run(sql,
                "INSERT INTO quests (player_id, quest, checkpoint) VALUES (?1, ?2, ?3) ON CONFLICT "
                "DO UPDATE SET checkpoint = ?3",
                "itt", errand_player_id(sql, &errand->key, errand->name), errand->subject,
                (const char *)errand->text.data);
        break;
    case SAVE_QUEST:
        save_quest(sql, errand);
        break;
    case READ_FEATS:
        sql_run(sql,
                "SELECT sum(1 << number) FROM achievements JOIN players ON id = player_id WHERE "
                "key = ?",
                "t", key.text);
        errand->answer = sql_int(sql, 0);
        break;
    case READ_CHECKPOINT:
        sql_run(sql,
                "SELECT checkpoint FROM quests JOIN players ON id = player_id WHERE key = ? AND "
                "quest = ?",
                "tt", key.text, errand->subject);
        errand_take_text(sql, errand);
        break;
    case READ_RECORD:
        errand_read_record(sql, errand);
        break;
    default:
        errand_run_for_operator(sql, errand);
    }
}

bool errand_run(Errand *errand, sqlite3 *database, Error *error) {
    Sql sql = {database, error};
    sql_script(&sql, errand_writes(errand) ? "BEGIN IMMEDIATE" : "BEGIN");
    run_statements(&sql, errand);
    bool done = sql_finish(&sql);
    if (done && errand->kind == SAVE_ERASURE) {
        // The log still holds the pages as they were.
        errand->number = sqlite3_wal_checkpoint_v2(database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                                   NULL) != SQLITE_OK;
    }
    return done;
}

void errand_free(Errand *errand) {
    bytes_free(&errand->text);
    free(errand->round.finishers);
}

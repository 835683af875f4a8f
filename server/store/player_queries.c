// One player's name, achievements and quests.
#include "store/queries.h"

int query_player_id(Sql *sql, const Key *key, const char *name) {
    KeyText text = key_text(key);
    sql_run(sql,
            "INSERT INTO players (key, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2 "
            "RETURNING id",
            "tt", text.text, name);
    int id = sql_int(sql, 0);
    sql_next_row(sql);
    return id;
}

void query_read_name_owner(Sql *sql, StoreRequest *request) {
    sql_run(sql, "SELECT key FROM names WHERE skeleton = skeleton(?)", "t", request->name);
    request->owner.found = key_from_text(sql_text(sql, 0), &request->owner.key);
}

void query_save_name(Sql *sql, StoreRequest *request) {
    sql_run(sql,
            "INSERT INTO names (name, key, skeleton) VALUES (?1, ?2, skeleton(?1)) ON CONFLICT DO "
            "NOTHING",
            "tt", request->name, key_text(&request->key).text);
    query_read_name_owner(sql, request);
}

void query_save_achievement(Sql *sql, StoreRequest *request) {
    sql_run(sql, "INSERT OR IGNORE INTO achievements VALUES (?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
            "ii", query_player_id(sql, &request->key, request->name), request->achievement.earned);
    request->achievement.is_new = sqlite3_changes(sql->database) > 0;
}

void query_read_achievements(Sql *sql, StoreRequest *request) {
    sql_run(
        sql,
        "SELECT sum(1 << number) FROM achievements JOIN players ON id = player_id WHERE key = ?",
        "t", key_text(&request->key).text);
    request->achievements = (AchievementSet)sql_int(sql, 0);
}

void query_save_checkpoint(Sql *sql, StoreRequest *request) {
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, checkpoint) VALUES (?1, ?2, ?3) ON CONFLICT "
            "DO UPDATE SET checkpoint = ?3",
            "itt", query_player_id(sql, &request->key, request->name), request->checkpoint.quest,
            request->checkpoint.moves);
}

void query_read_checkpoint(Sql *sql, StoreRequest *request) {
    sql_run(
        sql,
        "SELECT checkpoint FROM quests JOIN players ON id = player_id WHERE key = ? AND quest = ?",
        "tt", key_text(&request->key).text, request->checkpoint.quest);
    sql_take_text(sql, &request->checkpoint.moves);
}

void query_save_quest(Sql *sql, StoreRequest *request) {
    int id = query_player_id(sql, &request->key, request->name);
    sql_run(sql, "SELECT moves FROM quests WHERE player_id = ? AND quest = ?", "it", id,
            request->win.quest);
    request->win.fewest_before = sql_int(sql, 0);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, moves) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
            " SET moves = min(coalesce(moves, ?3), ?3), checkpoint = NULL",
            "iti", id, request->win.quest, request->win.moves);
    sql_run(sql,
            "UPDATE players SET (quests, quest_moves) = (SELECT count(moves), total(moves) FROM "
            "quests WHERE player_id = ?1) WHERE id = ?1",
            "i", id);
}

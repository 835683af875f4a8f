// One player's name, achievements and quests.
#include "store/queries.h"

#include "store/rating.h"
#include "system/name.h"

int query_player_id(Sql *sql, const Key *key, const char *name) {
    KeyText text = key_text(key);
    // Trying to insert first would use up a number on PostgreSQL each time.
    if (!sql_run(sql, "UPDATE players SET name = ?2 WHERE key = ?1 RETURNING id", "tt", text.text,
                 name)) {
        sql_run(sql,
                "INSERT INTO players (key, name) VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET "
                "name = ?2 RETURNING id",
                "tt", text.text, name);
    }
    int id = sql_int(sql, 0);
    sql_next_row(sql);
    return id;
}

void query_read_name_owner(Sql *sql, StoreRequest *request) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(request->name, skeleton);
    sql_run(sql, "SELECT key FROM names WHERE skeleton = ?", "t", skeleton);
    request->owner.found = key_from_text(sql_text(sql, 0), &request->owner.key);
}

void query_read_arrival(Sql *sql, StoreRequest *request) {
    query_read_name_owner(sql, request);
    request->owner.rating =
        sql_run(sql, "SELECT rating FROM players WHERE key = ? AND rating IS NOT NULL", "t",
                key_text(&request->key).text)
            ? sql_int(sql, 0)
            : skill_rating(NEW_SKILL);
    if (request->owner.code[0]) {
        query_find_room(sql, request);
    }
}

void query_save_name(Sql *sql, StoreRequest *request) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(request->name, skeleton);
    sql_run(sql, "INSERT INTO names (name, key, skeleton) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            "ttt", request->name, key_text(&request->key).text, skeleton);
    query_read_name_owner(sql, request);
}

void query_save_achievement(Sql *sql, StoreRequest *request) {
    sql_run(sql, "INSERT INTO achievements VALUES (?, ?, utc(unixepoch())) ON CONFLICT DO NOTHING",
            "ii", query_player_id(sql, &request->key, request->name), request->achievement.earned);
    request->achievement.is_new = sql->changes > 0;
}

void query_read_achievements(Sql *sql, StoreRequest *request) {
    sql_run(sql,
            "SELECT sum(1 << CAST(number AS integer)) FROM achievements JOIN players ON id = "
            "player_id WHERE key = ?",
            "t", key_text(&request->key).text);
    request->achievements = (AchievementSet)sql_int(sql, 0);
}

void query_save_checkpoint(Sql *sql, StoreRequest *request) {
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, checkpoint) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (player_id, quest) DO UPDATE SET checkpoint = ?3",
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
    int before = request->win.fewest_before = sql_int(sql, 0);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, moves) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (player_id, quest) DO UPDATE SET moves = ?3, checkpoint = NULL",
            "iti", id, request->win.quest,
            before && before < request->win.moves ? before : request->win.moves);
    sql_run(sql,
            "UPDATE players SET (quests, quest_moves) ="
            " (SELECT count(moves), sum(moves) FROM quests WHERE player_id = ?1) WHERE id = ?1",
            "i", id);
}

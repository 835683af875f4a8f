// One player's name, achievements and quests, and their erasure.
#include "store/queries.h"
#include "store/schema.h"

#include "base/alloc.h"
#include "store/rating.h"
#include "system/name.h"

#include <string.h>

int query_player_id(Sql *sql, const Key *key, const char *name) {
    KeyText text = key_text(key);
    // A guest's name does not replace the player's own.
    const char *new_name = strcmp(name, guest_with_key(key).name) == 0 ? NULL : name;
    // Trying to insert first would use up a number on PostgreSQL each time.
    if (!sql_run(sql, "UPDATE players SET name = coalesce(?2, name) WHERE key = ?1 RETURNING id",
                 "tt", text.text, new_name)) {
        sql_run(sql,
                "INSERT INTO players (key, name) VALUES (?1, ?2) ON CONFLICT (key)"
                " DO UPDATE SET name = ?2 RETURNING id",
                "tt", text.text, name);
    }
    int id = sql_int(sql, 0);
    sql_next_row(sql);
    return id;
}

// Two names that an earlier release told apart may now look alike. One of them then has a space and
// the name itself in place of a skeleton, and so stays its owner's.
NameOwner query_name_owner(Sql *sql, const char *name) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name, skeleton);
    sql_run(sql, "SELECT key FROM names WHERE skeleton IN (?1, ' ' || ?2) ORDER BY skeleton = ?1",
            "tt", skeleton, name);
    NameOwner owner = {0};
    owner.found = key_from_text(sql_text(sql, 0), &owner.key);
    return owner;
}

static void count_newcomers(Sql *sql, ReadArrival *request) {
    Arrival *arrival = &request->result;
    if (request->wants_ladder) {
        arrival->is_on_ladder = sql_run(sql, "SELECT 1 FROM bots WHERE key = ?", "t",
                                        key_text(&request->player.key).text);
        if (!arrival->is_on_ladder) {
            sql_run(sql, "SELECT count(*) FROM bots", "");
            arrival->earlier_newcomers = sql_int64(sql, 0);
        }
    } else if (!arrival->name_owner.found) {
        // Counting the rows would take too long for every new player.
        sql_run(sql, "SELECT max(id) FROM names", "");
        arrival->earlier_newcomers = sql_int64(sql, 0);
    }
}

void query_read_arrival(Sql *sql, ReadArrival *request) {
    Arrival *arrival = &request->result;
    arrival->name_owner = query_name_owner(sql, request->player.name);
    count_newcomers(sql, request);
    arrival->was_read = !sql->failed;
    bool is_rated = sql_run(sql, "SELECT rating FROM players WHERE key = ? AND rating IS NOT NULL",
                            "t", key_text(&request->player.key).text);
    arrival->rating = is_rated ? sql_int(sql, 0) : skill_rating(NEW_SKILL);
    if (request->room_code[0]) {
        arrival->room = query_find_room(sql, request->room_code, request->claims_room);
    }
}

void query_save_name(Sql *sql, SaveName *request) {
    const NamedKey *player = &request->player;
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(player->name, skeleton);
    sql_run(sql, "INSERT INTO names (name, key, skeleton) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            "ttt", player->name, key_text(&player->key).text, skeleton);
    request->result = query_name_owner(sql, player->name);
}

void query_save_achievement(Sql *sql, SaveAchievement *request) {
    int id = query_player_id(sql, &request->player.key, request->player.name);
    sql_run(sql, "INSERT INTO achievements VALUES (?, ?, utc(unixepoch())) ON CONFLICT DO NOTHING",
            "ii", id, request->achievement);
    request->result.is_new = sql->changes > 0;
}

void query_read_achievements(Sql *sql, ReadAchievements *request) {
    sql_run(sql,
            "SELECT sum(1 << CAST(number AS integer)) FROM achievements"
            " JOIN players ON id = player_id WHERE key = ?",
            "t", key_text(&request->player).text);
    request->result = (AchievementSet)sql_int(sql, 0);
}

void query_save_checkpoint(Sql *sql, const SaveCheckpoint *request) {
    int id = query_player_id(sql, &request->player.key, request->player.name);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, checkpoint) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (player_id, quest) DO UPDATE SET checkpoint = ?3",
            "itt", id, request->quest, request->moves);
    // Wandering through every quest would otherwise store most of a megabyte for each key.
    enum { MOST_MOVES_IN_ALL = 32000, SHORT_CHECKPOINT = 500 };
    sql_run(sql,
            "UPDATE quests SET checkpoint = NULL"
            " WHERE player_id = ?1 AND quest != ?2 AND length(checkpoint) > ?3"
            " AND (SELECT sum(length(checkpoint)) FROM quests WHERE player_id = ?1) > ?4",
            "itii", id, request->quest, SHORT_CHECKPOINT, MOST_MOVES_IN_ALL);
}

void query_read_checkpoint(Sql *sql, ReadCheckpoint *request) {
    sql_run(sql,
            "SELECT checkpoint, help_taken FROM quests JOIN players ON id = player_id"
            " WHERE key = ? AND quest = ?",
            "tt", key_text(&request->player).text, request->quest);
    request->result.help_taken = sql_int(sql, 1);
    sql_take_text(sql, &request->result.moves);
}

void query_save_help(Sql *sql, const SaveHelp *request) {
    int id = query_player_id(sql, &request->player.key, request->player.name);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, help_taken) VALUES (?, ?, 1)"
            " ON CONFLICT (player_id, quest) DO UPDATE SET help_taken = 1",
            "it", id, request->quest);
}

typedef struct {
    // This is 0 if there has been no win.
    int moves;
    bool helped;
} QuestWin;

static QuestWin better_win(QuestWin before, QuestWin now) {
    if (before.moves == 0) {
        return now;
    }
    if (before.helped != now.helped) {
        return before.helped ? now : before;
    }
    return now.moves < before.moves ? now : before;
}

void query_save_quest(Sql *sql, SaveQuest *request) {
    int id = query_player_id(sql, &request->player.key, request->player.name);
    sql_run(sql, "SELECT moves, helped, help_taken FROM quests WHERE player_id = ? AND quest = ?",
            "it", id, request->quest);
    QuestWin before = {.moves = sql_int(sql, 0), .helped = sql_int(sql, 1)};
    QuestWin now = {.moves = request->moves, .helped = request->helped || sql_int(sql, 2)};
    request->result.fewest_before = before.helped ? 0 : before.moves;
    request->result.helped = now.helped;
    QuestWin best = better_win(before, now);
    sql_run(sql,
            "INSERT INTO quests (player_id, quest, moves, helped) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (player_id, quest)"
            " DO UPDATE SET moves = ?3, helped = ?4, help_taken = 0, checkpoint = NULL",
            "itii", id, request->quest, best.moves, best.helped);
    sql_run(sql,
            "UPDATE players SET (quests, quest_moves) ="
            " (SELECT count(moves), sum(moves) FROM quests WHERE player_id = ?1) WHERE id = ?1",
            "i", id);
}

// A round keeps its line for the player, so that the others' places stay true. A copy from before
// an upgrade keeps its version, so each statement has the first and any last that it is for.
// clang-format off
static const struct {
    const char *text;
    int first_version;
    int last_version;
} ERASURES[] = {
    // This takes the lock that a round of theirs on another server would need.
    {"UPDATE players SET name = name WHERE key = ?", 3},
    {"UPDATE results SET name = '(erased)', player_id = NULL, rating_change = NULL"
     " WHERE player_id = (SELECT id FROM players WHERE key = ?)", 3},
    {"UPDATE results SET name = '(erased)'"
     " WHERE bot = 0 AND name IN (SELECT name FROM names WHERE key = ?)", 2, 4},
    {"UPDATE results INDEXED BY results_by_name SET name = '(erased)'"
     " WHERE player_id IS NULL AND bot = 0 AND name IN (SELECT name FROM names WHERE key = ?)", 5},
    {"UPDATE bans SET name = NULL WHERE who = ? AND name IS NOT NULL", 5},
    {"UPDATE mutes SET name = NULL WHERE who = ? AND name IS NOT NULL", 5},
    {"UPDATE bans SET given_by = '(erased)', given_by_key = NULL WHERE given_by_key = ?", 5},
    {"UPDATE mutes SET given_by = '(erased)', given_by_key = NULL WHERE given_by_key = ?", 5},
    {"DELETE FROM reports WHERE key = ?1 OR about_key = ?1", 5},
    {"DELETE FROM report_lines WHERE key = ?", 5},
    {"DELETE FROM bests WHERE player_id = (SELECT id FROM players WHERE key = ?)", 3},
    {"DELETE FROM boards WHERE player_id = (SELECT id FROM players WHERE key = ?)", 5},
    {"DELETE FROM quests WHERE player_id = (SELECT id FROM players WHERE key = ?)", 3},
    {"DELETE FROM achievements WHERE player_id = (SELECT id FROM players WHERE key = ?)", 3},
    // Their counters and days go with this row.
    {"DELETE FROM players WHERE key = ?", 3},
    {"DELETE FROM names WHERE key = ?", 2},
    {"DELETE FROM bots WHERE key = ?", 5},
};
// clang-format on

static int schema_version(Sql *sql) {
    if (!sql->database->sqlite) {
        return SCHEMA_VERSION;
    }
    sql_run(sql, "SELECT user_version FROM pragma_user_version", "");
    return sql_int(sql, 0);
}

void query_save_erasure(Sql *sql, SaveErasure *request) {
    KeyText key = key_text(&request->player);
    sql_run(sql, "SELECT json_group_array(name) FROM names WHERE key = ?", "t", key.text);
    sql_take_text(sql, &request->result.names_json);
    int version = schema_version(sql);
    for (int i = 0; i < COUNT_OF(ERASURES); i++) {
        if (version < ERASURES[i].first_version ||
            (ERASURES[i].last_version && version > ERASURES[i].last_version)) {
            continue;
        }
        sql_run(sql, ERASURES[i].text, "t", key.text);
        if (sql->changes > 0) {
            request->result.found = true;
        }
    }
    query_erase_from_rooms(sql, key.text);
    query_announce(sql, json_pack("{ss}", "erase", key.text), BRIEF_EVENT_SECONDS);
}

// The SQL behind each kind of request. Private to this folder.
#pragma once

#include "store/sql.h"
#include "store/store_request.h"

// Makes the player's row if need be, and locks it.
int query_player_id(Sql *sql, const Key *key, const char *name);

// Against other writers, until the transaction ends.
void query_lock_table(Sql *sql, const char *table);
void query_climb_ladder(Sql *sql, const RoundResult *round);

// What a map's best scores are kept under: its title, and its id too if another map had the title
// first. The arguments are SQL.
#define BESTS_KEY(title, id)                                                                       \
    "(" title " || coalesce((SELECT ' (' || " id " || ')' FROM map_titles WHERE title = " title    \
    " AND map_id != " id "), ''))"

// Tells the fleet's other servers, if there is a fleet. Takes over the event.
enum { BRIEF_EVENT_SECONDS = 3600, SANCTION_EVENT_SECONDS = 7 * 86400 };
void query_announce(Sql *sql, json_t *event, int kept_seconds);

// Each runs inside a transaction, and fills in the reply.
typedef void Query(Sql *sql, StoreRequest *request);
Query query_save_round;
Query query_read_record, query_read_arrival;
Query query_save_event, query_sync_fleet, query_leave_fleet, query_find_room;
Query query_save_report, query_read_reports;
Query query_save_name, query_read_name_owner, query_save_achievement, query_read_achievements;
Query query_save_checkpoint, query_read_checkpoint, query_save_quest;
Query query_save_sanction, query_save_lift, query_save_erasure, query_read_export,
    query_read_leaderboard, query_read_sanctions, query_read_named_key;

// The SQL behind each kind of request. Private to this folder.
#pragma once

#include "store/sql.h"
#include "store/store_request.h"

// Makes the player's row if need be.
int query_player_id(Sql *sql, const Key *key, const char *name);

// Each runs inside a transaction, and fills in the reply.
typedef void Query(Sql *sql, StoreRequest *request);
Query query_save_round;
Query query_read_record;
Query query_save_name, query_save_achievement, query_read_achievements;
Query query_save_checkpoint, query_read_checkpoint, query_save_quest;
Query query_save_sanction, query_save_lift, query_save_erasure, query_read_export,
    query_read_leaderboard;

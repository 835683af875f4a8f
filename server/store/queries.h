// The SQL behind each kind of request, for this folder and its tests. Each function runs inside a
// transaction, and fills in its request's result.
#pragma once

#include "store/sql.h"
#include "store/store_request.h"
#include "system/text.h"

// round_queries.c
void query_save_round(Sql *sql, RoundResult *round);

// history_queries.c
void query_drop_old_rounds(Sql *sql);

// statistic_queries.c
bool statistic_counts_private_rounds_apart(const Statistic *statistic);
Text statistic_private_counter(const Statistic *statistic);
void query_add_to_statistics(Sql *sql, const RoundResult *round, int index, int player_id);
void query_add_to_counter(Sql *sql, const Statistic *statistic, int player_id, int count);
void query_read_record(Sql *sql, ReadRecord *request);
void query_read_leaderboard(Sql *sql, ReadLeaderboard *request);
void query_read_export(Sql *sql, ReadExport *request);

// player_queries.c
// Makes the player's row if need be, and locks it.
int query_player_id(Sql *sql, const Key *key, const char *name);
NameOwner query_name_owner(Sql *sql, const char *name);
void query_save_name(Sql *sql, SaveName *request);
void query_read_arrival(Sql *sql, ReadArrival *request);
void query_save_achievement(Sql *sql, SaveAchievement *request);
void query_read_achievements(Sql *sql, ReadAchievements *request);
void query_save_checkpoint(Sql *sql, const SaveCheckpoint *request);
void query_read_checkpoint(Sql *sql, ReadCheckpoint *request);
void query_save_help(Sql *sql, const SaveHelp *request);
void query_save_quest(Sql *sql, SaveQuest *request);
void query_save_erasure(Sql *sql, SaveErasure *request);

// daily_queries.c
void query_save_daily(Sql *sql, SaveDaily *request);
void query_read_daily(Sql *sql, ReadDaily *request);
void query_read_daily_board(Sql *sql, ReadDailyBoard *request);

// moderation_queries.c
void query_save_sanction(Sql *sql, const SaveSanction *request);
// This sets the target's name, if the sanction has one.
void query_save_lift(Sql *sql, SanctionChange *change);
void query_read_sanctions(Sql *sql, ReadSanctions *request);
void query_read_named_key(Sql *sql, ReadNamedKey *request);
void query_save_report(Sql *sql, const SaveReport *report);
void query_read_reports(Sql *sql, ReadReports *request);

// fleet_queries.c
enum { BRIEF_EVENT_SECONDS = 3600, SANCTION_EVENT_SECONDS = 7 * 86400 };
// Tells the fleet's other servers, if there is a fleet. Takes over the event.
void query_announce(Sql *sql, json_t *event, int kept_seconds);
// Returns the room with its server, or NULL.
json_t *query_find_room(Sql *sql, const char *code, bool claims);
void query_erase_from_rooms(Sql *sql, const char *key);
void query_save_event(Sql *sql, const SaveEvent *request);
void query_sync_fleet(Sql *sql, SyncFleet *request);
void query_leave_fleet(Sql *sql);

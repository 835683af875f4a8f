#include "store/transaction.h"

#include "store/queries.h"

static Query *const QUERIES[] = {
    [SAVE_ROUND] = query_save_round,
    [SAVE_NAME] = query_save_name,
    [SAVE_ACHIEVEMENT] = query_save_achievement,
    [SAVE_CHECKPOINT] = query_save_checkpoint,
    [SAVE_QUEST] = query_save_quest,
    [SAVE_SANCTION] = query_save_sanction,
    [SAVE_LIFT] = query_save_lift,
    [SAVE_ERASURE] = query_save_erasure,
    [SAVE_REPORT] = query_save_report,
    [READ_REPORTS] = query_read_reports,
    [READ_ACHIEVEMENTS] = query_read_achievements,
    [READ_CHECKPOINT] = query_read_checkpoint,
    [READ_RECORD] = query_read_record,
    [READ_EXPORT] = query_read_export,
    [READ_LEADERBOARD] = query_read_leaderboard,
    [READ_SANCTIONS] = query_read_sanctions,
    [READ_ARRIVAL] = query_read_arrival,
    [SAVE_EVENT] = query_save_event,
    [SYNC_FLEET] = query_sync_fleet,
    [LEAVE_FLEET] = query_leave_fleet,
    [READ_NAMED_KEY] = query_read_named_key,
};

bool store_request_run(StoreRequest *request, Database *database, Error *error) {
    Sql sql = {database, error};
    sql_begin(&sql, store_request_writes(request));
    QUERIES[request->kind](&sql, request);
    bool done = sql_finish(&sql);
    request->failure_is_permanent = sql.failure_is_permanent && store_request_writes(request);
    if (!done) {
        json_decref(request->news);
        request->news = NULL;
    } else if (request->kind == SAVE_ERASURE && database->sqlite) {
        // The log still holds the pages as they were.
        request->erasure.old_pages_remain =
            sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                      NULL) != SQLITE_OK;
    }
    return done;
}

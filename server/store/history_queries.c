// Dropping the oldest rounds. Their players' totals, ratings and bests are kept elsewhere.
#include "store/queries.h"

// Each new round takes a few old ones with it, so no write is ever long.
void query_drop_old_rounds(Sql *sql) {
    enum { ROUNDS_AT_ONCE = 4 };
    if (sql->database->most_rounds == 0) {
        return;
    }
    sql_run(sql,
            "SELECT max(id) FROM (SELECT id FROM rounds"
            " WHERE id <= (SELECT max(id) FROM rounds) - ? ORDER BY id LIMIT ?) AS oldest",
            "ii", sql->database->most_rounds, ROUNDS_AT_ONCE);
    int64_t last = sql_int64(sql, 0);
    if (last > 0) {
        sql_run(sql, "DELETE FROM results WHERE round_id <= ?", "l", last);
        sql_run(sql, "DELETE FROM rounds WHERE id <= ?", "l", last);
    }
}

// Each player's best win of each daily puzzle, and the board that a day's wins make.
#include "store/queries.h"

// The most days are over ten years of them, and still fit RECORD_MOST_BYTES.
enum { MOST_OWN_DAYS = 4000, BOARD_LENGTH = 10, OLD_WINS_AT_ONCE = 4 };

// The player's id settles a tie within one second.
#define BOARD_ORDER "moves, helped, won_at, player_id"

// Each new win takes a few old ones with it, so no write is ever long.
static void drop_old_wins(Sql *sql, Day first_kept) {
    sql_run(sql,
            "DELETE FROM days WHERE (player_id, day) IN"
            " (SELECT player_id, day FROM days WHERE day < ? ORDER BY day LIMIT ?)",
            "ii", first_kept, OLD_WINS_AT_ONCE);
}

void query_save_daily(Sql *sql, SaveDaily *request) {
    int id = query_player_id(sql, &request->player.key, request->player.name);
    // Help stays, so that it marks every later win of the day too.
    sql_run(sql, "DELETE FROM quests WHERE player_id = ? AND quest = ? AND help_taken = 0", "it",
            id, request->quest);
    sql_run(sql, "UPDATE quests SET checkpoint = NULL WHERE player_id = ? AND quest = ?", "it", id,
            request->quest);
    sql_run(sql, "SELECT moves FROM days WHERE player_id = ? AND day = ? AND helped = 0", "ii", id,
            request->day);
    request->result.fewest_before = sql_int(sql, 0);
    // A board keeps the win with the best place. The player's own game prefers any win without
    // help, as it does for quests.
    Text upsert = text_of("INSERT INTO days (player_id, day, moves, helped, won_at, par, solution)"
                          " VALUES (?1, ?2, ?3, ?4, utc(?5), ?6, ?7) ON CONFLICT (player_id, day)"
                          " DO UPDATE SET moves = ?3, helped = ?4, won_at = utc(?5), par = ?6, "
                          "solution = ?7 WHERE %s",
                          request->is_for_board ? "(?3, ?4) < (days.moves, days.helped)"
                                                : "(?4, ?3) < (days.helped, days.moves)");
    sql_run(sql, upsert.text, "iiiilit", id, request->day, request->moves, (int)request->helped,
            request->won_unix, request->par, request->solution);
    // A win keeps the streak going even if it is not the best.
    if (request->is_on_its_day) {
        sql_run(sql, "UPDATE days SET on_its_day = 1 WHERE player_id = ? AND day = ?", "ii", id,
                request->day);
    }
    if (request->is_for_board) {
        drop_old_wins(sql, request->day - DAILY_BOARD_KEPT_DAYS);
    }
}

// clang-format off
// docs/protocol.md describes the result.
static const char OWN_DAYS_AND_BOARD[] =
    "WITH own AS (SELECT days.* FROM days JOIN players ON id = player_id WHERE key = ?1)"
    " SELECT json_object("
    " 'days', (SELECT json_group_array(json_array(day, moves, par, helped, on_its_day))"
    "  FROM (SELECT * FROM own ORDER BY day DESC LIMIT ?3) AS latest),"
    " 'solutions', (SELECT json_group_array(json_array(day, solution))"
    "  FROM own WHERE day BETWEEN ?2 - 1 AND ?2 + 1 AND solution != ''),"
    " 'players', (SELECT count(*) FROM days WHERE day = ?2),"
    " 'place', (SELECT (SELECT count(*) FROM days WHERE day = ?2"
    "   AND (" BOARD_ORDER ") <= (own.moves, own.helped, own.won_at, own.player_id))"
    "  FROM own WHERE day = ?2),"
    " 'board', (SELECT json_group_array(json_object('name', name, 'moves', moves, 'helped', helped))"
    "  FROM (SELECT * FROM days JOIN players ON id = player_id WHERE day = ?2"
    "        ORDER BY " BOARD_ORDER " LIMIT ?4) AS top))";

static const char OPERATORS_BOARD[] =
    "SELECT json_group_array(json_object('rank', rank, 'name', name, 'moves', moves,"
    "  'helped', helped, 'won_at', won_at, 'key', key))"
    " FROM (SELECT *, row_number() OVER (ORDER BY " BOARD_ORDER ") AS rank"
    "  FROM (SELECT * FROM days JOIN players ON id = player_id WHERE day = ?"
    "        ORDER BY " BOARD_ORDER " LIMIT ?) AS top) AS ranked";
// clang-format on

void query_read_daily(Sql *sql, ReadDaily *request) {
    sql_run(sql, OWN_DAYS_AND_BOARD, "tiii", key_text(&request->player).text, request->day,
            MOST_OWN_DAYS, BOARD_LENGTH);
    sql_take_text(sql, &request->result.json);
}

void query_read_daily_board(Sql *sql, ReadDailyBoard *request) {
    sql_run(sql, OPERATORS_BOARD, "ii", request->day, request->limit);
    sql_take_text(sql, &request->result.json);
}

// This merges a player's totals from several computers, and counts nothing twice.
//
// Each player in each database is an origin, with a random number. A total is exported as the share
// that each origin has added to it. Shares only grow, so an import adds just what it has not seen.
#pragma once

#include "store/sql.h"

#include <jansson.h>

// This returns {total: {origin: share}}. A total that keeps the greatest value has just that.
json_t *local_totals_read(Sql *sql, int player_id);
void local_totals_merge(Sql *sql, int player_id, const json_t *totals);

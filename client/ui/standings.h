// Who is winning: a short list in a corner during a round, a full table, and a room's wins from
// round to round.
#pragma once

#include "session/room_description.h"
#include "ui/shares.h"

enum { MOST_STANDINGS = 14 };

// These are the leaders. If the player is not among them, the player takes the last row.
typedef struct {
    int seats[MOST_STANDINGS];
    int places[MOST_STANDINGS];
    int count;
    // These are the best of each team, or else the best players.
    int leaders[MOST_TEAMS];
    int leader_places[MOST_TEAMS];
    int leader_count;
} Standings;

// `own` is the seat to point out, or SNAKE_NONE.
Standings standings_of(const Match *match, int own, int most);

// The height is for up to `most` rows, and is 0 if nobody plays. Given less, it draws fewer.
float standings_corner_height(const Match *match, int most);
void standings_draw_corner(Canvas *canvas, Box card, const Match *match, int own);

typedef struct {
    const Match *match;
    int own;
    // The table has a column for the shares if they are known, and for the wins in a room with a
    // lobby. The room may be NULL.
    const Shares *shares;
    const RoomDescription *room;
} StandingsTable;

// These work in the same way. A narrow table leaves out its last columns.
float standings_table_height(const Match *match, int most);
void standings_draw_table(Canvas *canvas, Box space, StandingsTable table);

// Returns a sentence that says who has won the room's match.
Text standings_champions(const RoomDescription *room);
// Draws the three with the most wins. Returns the height that it took.
float standings_draw_match_podium(Canvas *canvas, const RoomDescription *room, Box space);
// Returns 0 for a name that the room has no tally of.
int standings_wins_of(const RoomDescription *room, const char *name);

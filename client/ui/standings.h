// Who is winning: a short list in a corner during a round, a full table, and a room's wins from
// round to round.
#pragma once

#include "session/room_description.h"
#include "ui/shares.h"

enum { MOST_STANDINGS = 14 };

typedef struct {
    Player player;
    vec4s colour;
    // Those who are level share a place, and so do team-mates.
    int place;
    int land_cells;
    bool is_own;
    bool is_alive;
} StandingsRow;

// A side is a team, or else one player.
typedef struct {
    char name[NAME_CAPACITY];
    vec4s colour;
    int pattern;
    int place;
    int score;
    bool is_own;
} StandingsSide;

// This is a copy, so a round's results stay as they were when its players leave.
typedef struct {
    // These are the leaders. If the player is not among them, the player takes the last row.
    StandingsRow rows[MOST_STANDINGS];
    int count;
    StandingsSide sides[MOST_TEAMS];
    int side_count;
    const ModeRules *rules;
    int ticks_per_second;
    bool has_teams;
    // This is 0 unless the shares of the land are known.
    int floor_cells;
} Standings;

// `own` is the seat to point out, or SNAKE_NONE.
Standings standings_of(const Match *match, const Shares *shares, int own);

// The height is for up to `most` rows, and is 0 if nobody plays. Given less, it draws fewer.
float standings_corner_height(const Standings *standings, int most);
// The corner has little room for names, so it calls a player's own snake "You".
void standings_draw_corner(Canvas *canvas, Box card, const Standings *standings, bool is_playing);

// These work in the same way. A narrow table leaves out its last columns. It has one for the wins
// if the room, which may be NULL, has a lobby.
float standings_table_height(const Standings *standings, int most);
void standings_draw_table(Canvas *canvas, Box space, const Standings *standings,
                          const RoomDescription *room);

// Returns a sentence that says who has won the room's match.
Text standings_champions(const RoomDescription *room);
// Draws the three with the most wins. Returns the height that it took.
float standings_draw_match_podium(Canvas *canvas, const RoomDescription *room, Box space);
// Returns 0 for a name that the room has no tally of.
int standings_wins_of(const RoomDescription *room, const char *name);

// Putting players on teams. Only the referee does.
#pragma once

#include "rules/referee.h"

// Gives the seat the team with the fewest players, and then the fewest people.
void teams_place(Referee *referee, int seat);
// Moves players until no team has two more than another, in players or in people. For a break.
void teams_even_out(Referee *referee);

// Simulated players who give commands, and what the server tells them.
#pragma once

#include "support/simulation.h"

// Each runs the simulation for a second, which is long enough for an answer.
SimulatedClient *join_as(Simulation *simulation, const char *name, Joiner joiner);
void say(Simulation *simulation, SimulatedClient *client, const char *text);

// How many of the lines that it still has contain the text.
int times_heard(const SimulatedClient *client, const char *text);

// Forgets what it has heard, says the text, and expects a line with the answer in it.
void assert_answer(Simulation *simulation, SimulatedClient *client, const char *text,
                   const char *answer);

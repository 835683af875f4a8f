// Walks through the menus that have an aim. Chance alone would seldom get far from the title.
#pragma once

#include "monkey.h"

// Sets out from the title on the errand with this number, which goes round. It gives up quietly if
// the game does something else.
void run_errand(Monkey *monkey, uint64_t number);
// Fails unless the monkey's hand alone can get back to the title.
void find_way_out(Monkey *monkey);

// The random things that the monkey does to the game, and that befall it.
#pragma once

#include "monkey.h"

// Does one thing that suits what is on the screen, more or less.
void do_random_action(Monkey *monkey);

SDL_Point random_window_size(Random *random);

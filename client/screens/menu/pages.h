// Every page of the menus.
#pragma once

#include "menu/menu.h"

extern const Page TITLE_PAGE, PAUSE_PAGE, FAILURE_PAGE, HELP_PAGE, SETTINGS_PAGE, KEYS_PAGE;
extern const Page LOCAL_PAGE, REPLAYS_PAGE, SERVERS_PAGE, PROFILE_PAGE, IDENTITY_PAGE;
// These can be opened with a PlayRequest, for a server other than this computer.
extern const Page SERVER_PAGE, QUESTS_PAGE, LEADERBOARDS_PAGE;
// Over the first game, once it is finished or skipped.
extern const Page WELCOME_PAGE;
// Only for the profile to open.
extern const Page SKINS_PAGE;

// What Play starts, for someone who has played before and for a newcomer.
void play_usual_game(Menu *menu);
void play_first_game(Menu *menu);

// Returns whether it changed the speed in the preferences.
bool speed_choice(Menu *menu, Box box);

// Both return whether Enter was pressed in the field. A gamepad gets a keyboard on the screen.
bool text_field(Menu *menu, Box box, TextField field);
// The player's name, which is saved as it is typed.
bool name_field(Menu *menu, Box box, char typed[NAME_CAPACITY]);
// Their colour, with a picture of the snake. It too is saved at once.
void colour_choice(Menu *menu, Box box);

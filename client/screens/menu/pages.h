// Every page of the menus.
#pragma once

#include "menu/menu.h"

extern const Page TITLE_PAGE, PAUSE_PAGE, FAILURE_PAGE, HELP_PAGE, SETTINGS_PAGE, KEYS_PAGE;
extern const Page LOCAL_PAGE, REPLAYS_PAGE, SERVERS_PAGE, PROFILE_PAGE, IDENTITY_PAGE;
// These can be opened with a PlayRequest, for a server other than this computer.
extern const Page SERVER_PAGE, QUESTS_PAGE, LEADERBOARDS_PAGE;
// Only for the profile to open.
extern const Page SKINS_PAGE;

// Returns whether it changed the speed in the preferences.
bool speed_choice(Menu *menu, Box box);

// Both return whether Enter was pressed in the field. A gamepad gets a keyboard on the screen.
bool text_field(Menu *menu, Box box, TextField field);
// The player's name, which is saved as it is typed.
bool name_field(Menu *menu, Box box, char typed[NAME_CAPACITY]);

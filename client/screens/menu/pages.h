// Every page of the menus.
#pragma once

#include "menu/menu.h"

extern const Page TITLE_PAGE, PAUSE_PAGE, FAILURE_PAGE, HELP_PAGE;
extern const Page LOCAL_PAGE, QUESTS_PAGE, REPLAYS_PAGE;
extern const Page SERVERS_PAGE, SERVER_PAGE;
extern const Page LEADERBOARDS_PAGE, PROFILE_PAGE, SKINS_PAGE, IDENTITY_PAGE;
extern const Page SETTINGS_PAGE, KEYS_PAGE, KEYBOARD_PAGE;

// For the pages that show a record. The first fetches it from the game under way, or else from the
// request's server. The second returns it, or says why it has not come. The third draws the choice
// of server and the way back.
void record_page_open(Menu *menu);
const json_t *record_page_begin(Menu *menu, Box space);
void record_page_end(Menu *menu, Box space);

// A field for the player's name, which is saved as it is typed.
bool name_field(Menu *menu, Box box);

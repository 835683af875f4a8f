// Every page of the menus.
#pragma once

#include "menu/menu.h"

extern const Page TITLE_PAGE, PAUSE_PAGE, FAILURE_PAGE, HELP_PAGE, SETTINGS_PAGE, KEYS_PAGE;
extern const Page LOCAL_PAGE, REPLAYS_PAGE, SERVERS_PAGE, PROFILE_PAGE, IDENTITY_PAGE;
extern const Page SPLIT_SCREEN_PAGE, SKINS_PAGE, STOCK_MAPS_PAGE;
// The first can be opened with a DropReport. The second is opened with a Collection, which it takes
// over.
extern const Page MAPS_PAGE, COLLECTION_PAGE;
// These open over a game. The last is opened with the MenuCommand to give.
extern const Page LOBBY_PAGE, INVITE_PAGE, CHAT_PAGE, PLAYERS_PAGE, ROOM_MAPS_PAGE, LEAVE_PAGE;
extern const Page MAP_CHOICE_PAGE, REPORT_MAP_PAGE;
// These can be opened with a PlayRequest, for a server other than this computer.
extern const Page SERVER_PAGE, QUESTS_PAGE, LEADERBOARDS_PAGE;
// This takes the place of SERVERS_PAGE on a static page.
extern const Page SERVER_ADDRESS_PAGE;
// This is opened by open_daily_page.
extern const Page DAILY_PAGE;
// This is opened by open_send_page.
extern const Page SEND_PAGE;
// This is opened with the Error of a link that cannot be read.
extern const Page BAD_LINK_PAGE;
// This opens over a quest from a link, once that is won.
extern const Page THIS_MAP_PAGE;
// This opens over the first game, once that is finished or skipped.
extern const Page WELCOME_PAGE;
// This opens before a friend's lobby, for someone who has not chosen a name.
extern const Page NAME_PAGE;

// What Play starts, for someone who has played before and for a newcomer.
void play_usual_game(Menu *menu);
void play_first_game(Menu *menu);
// Starts a game on this computer, which needs nothing of any server.
void play_against_bots(Menu *menu);
PlayRequest bots_request(const Menu *menu);

// Leads to the list of servers, or on a server's page to that server.
void online_button(Menu *menu, Box box, const char *label);
void open_daily_page(Menu *menu, Day day);
// Leads to the page of today's puzzle.
void daily_button(Menu *menu, Box box);
// `text` is that of a map's file, which may be unfinished. It is borrowed for the call.
void open_send_page(Menu *menu, const Bytes *text);
// Plays the map in a link, or opens a page that says why not. The text is emptied.
void play_pasted_link(Menu *menu, PastedText *pasted);
// Ends the game, and opens the editor on its map if that is the player's own, or else on a copy.
void edit_played_map(Menu *menu);
// Opens the page of one of the player's own maps.
void open_map_page(Menu *menu, const Path *file);
// Opens a lobby on this computer.
void host_game(Menu *menu, bool open_to_lan);
// Hosts the map in this file for friends. A browser can do so only with an arena.
void host_own_map(Menu *menu, const Path *file, Mode mode);
// Asks first, if the player is the host.
void leave_game(Menu *menu, MenuCommand how);

typedef struct {
    const char *label;
    const Page *page;
} PageLink;

void page_button(Menu *menu, Box box, PageLink link);

// A row for one of a room's settings. Returns whether the player has changed it.
bool setting_row(Form *form, Box box, const RoomSetting *setting, RoomSettings *room);

// Both return whether Enter was pressed in the field. A gamepad gets a keyboard on the screen.
bool text_field(Menu *menu, Box box, TextField field);
// Has a browser download the player's exported identity. A failure is a toast.
void download_identity(Context *context);

// Each of these cuts what it needs off the top of the space.

// The player's name, which is saved as it is typed.
bool name_field(Menu *menu, Box *space, char typed[NAME_CAPACITY]);
// Their colour, with a picture of the snake. It too is saved at once.
void colour_choice(Menu *menu, Box *space);

// A field for a link to a map, and a button that plays it.
void link_field(Menu *menu, Box *space, PastedText *pasted);
// The buttons that keep, change and send the map that is being played.
void played_map_run(Menu *menu, Box *space);

// These are parts of the lobby. The first two have the host's choices, which anyone else only sees:
// the mode and the map, and then the rest.
void room_game_run(Menu *menu, Box *space);
void room_settings_run(Menu *menu, Box *space);
// This says how friends get in: the code or the address, and the router.
void invite_run(Menu *menu, Box *space);
// This is the same in one row: the code, and a button that passes the link on.
void invite_run_briefly(Menu *menu, Box *space);
// This has the answers to a vote, under its question if the player has heard one.
void vote_run(Menu *menu, Box *space);

// The name to show for one of a room's maps, which is not its own if the player hides its sender.
const char *room_map_name(const Session *session, const RoomMaps *maps, int number);
// Whether the room has a map that someone else has sent.
bool can_report_map(const Session *session);
// The buttons of a guest in a lobby, which keep and report such a map.
void host_map_run(Menu *menu, Box *space);
// Returns NULL for someone who has no seat.
const Player *room_player_of(const Session *session, const RoomPerson *person);

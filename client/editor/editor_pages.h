// The editor is a page of the main menu, so it keeps its place while its map is being tried.
#pragma once

#include "editor/buttons.h"
#include "menu/menu.h"

// This key tries the map, and comes back from that.
static const SDL_Scancode TRY_KEY = SDL_SCANCODE_F2;

// This takes over the editor. If that has no map yet, the player is asked what kind to start.
void open_editor(Menu *menu, Editor *editor);
// Returns NULL unless the editor is among the open pages.
Editor *editor_in(const Menu *menu);

// These open over the editor.
extern const Page NEW_MAP_PAGE, MAP_SETTINGS_PAGE, MAP_SIZE_PAGE, MAP_LOOK_PAGE, CAVE_PAGE;
void open_choices_page(Menu *menu, const Choices *choices);

// This is the strip that says what is wrong with the map, or acts on the selection.
void status_run(Editor *editor, Form *form, Box box);
Text status_message(const Editor *editor, vec4s *colour);

// What the game asks of the page. imports.js defines these, and others that C has declared already.
#pragma once

#include <stdbool.h>

bool page_draws_in_software(void);
bool page_is_for_touch(void);
void page_set_fullscreen(bool full);
bool page_copy(const char *text);
// Downloads the pixels as a PNG file. They are as in an Image.
void page_offer_image(const void *pixels, int width, int height, const char *name);
// The size of the line comes back in `size`. If it has a width, the next call makes it the image of
// the texture that is bound.
void page_paint_text(const char *text, int pixels, bool bold, const char *language, int size[2]);
void page_upload_text(void);
// Keeps the page's own field, which has the clipboard and the keyboard, like the game's. `text` is
// NULL when no field has the focus.
void page_mirror_field(const char *text, bool secret, bool on_touch, bool wants_keyboard);
// Tells the history how far the player is from the title, and what leads back to their room after a
// reload: the part of the address after the #, and more flags, one on each line.
void page_set_place(int depth, const char *fragment, const char *flags);
// The page's own advice waits for a menu.
void page_note_menu(bool is_in_menu);
// Tells the page that a reload would now interrupt no game and no edit.
void page_note_idle(bool is_at_title);
bool page_is_secure(void);
// This is emscripten_websocket_new, but it returns 0 for an address that the browser refuses.
int page_open_socket(const void *attributes);
// Both are for screen readers. The first takes the JSON of app/outline.h.
void page_show_outline(const char *outline);
void page_announce(const char *text);
bool page_can_play_sound(void);
// A frame is two floats, for left and right.
void page_play_sound(const void *samples, int frames);
// The page asks for more music until it has enough to last through a slow picture.
bool page_wants_music(void);
void page_queue_music(const float *samples, int frames);
float page_queued_music_seconds(void);
// Steps the game if the page is hidden, where timers are too slow to keep a connection.
void page_note_message(void);

#include "platform/shell.h"

#include "browser/imports.h"

// The browser paces the pictures itself.
enum { FASTEST_DISPLAY = 360 };

bool shell_prepare_graphics(bool *is_drawn_in_software, Error *error) {
    (void)error;
    *is_drawn_in_software = page_draws_in_software();
    return true;
}

void shell_set_fullscreen(SDL_Window *window, bool full) {
    (void)window;
    page_set_fullscreen(full);
}

int shell_refresh_rate(SDL_Window *window) {
    (void)window;
    return FASTEST_DISPLAY;
}

bool shell_copy(const char *text) {
    return page_copy(text);
}

bool shell_keep_image(Image image, const char *name, Path *path, Error *error) {
    (void)error;
    page_offer_image(image.pixels, image.width, image.height, name);
    *path = path_of("%s", name);
    return true;
}

#include "platform/shell.h"

#include "base/numbers.h"

#include <SDL_image.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

bool shell_prepare_graphics(Window *window, Error *error) {
    glewExperimental = GL_TRUE;
    GLenum fault = glewInit();
    // On Wayland GLEW loads all of OpenGL, and only then misses GLX.
    if (fault != GLEW_OK && fault != GLEW_ERROR_NO_GLX_DISPLAY) {
        return FAIL(error, "cannot load OpenGL: %s", glewGetErrorString(fault));
    }
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    window->is_drawn_in_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
    if (window->is_drawn_in_software) {
        // It frees megabytes after each picture, which the kernel would have to hand back zeroed
        // for the next.
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        mallopt(M_MMAP_THRESHOLD, 8 << 20);
    }
    return true;
}

void shell_set_fullscreen(const Window *window, bool full) {
    SDL_SetWindowFullscreen(window->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

int shell_refresh_rate(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode);
    return max_int(mode.refresh_rate, 60);
}

bool shell_copy(const char *text) {
    return SDL_SetClipboardText(text) == 0;
}

void shell_explain_failure(const Error *error) {
    if (!isatty(STDERR_FILENO) && getenv("XDG_CURRENT_DESKTOP")) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Snakefold cannot start", error->text, NULL);
    }
}

bool shell_save_png(const Window *window, const char *path, Error *error) {
    Target screen = window_target(window);
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, screen.width, screen.height, 32, SDL_PIXELFORMAT_RGBA32);
    for (int row = 0; image && row < screen.height; row++) {
        glReadPixels(0, screen.height - 1 - row, screen.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     (uint8_t *)image->pixels + (size_t)row * image->pitch);
    }
    // The window's alpha means nothing.
    SDL_Surface *opaque = image ? SDL_ConvertSurfaceFormat(image, SDL_PIXELFORMAT_RGB24, 0) : NULL;
    bool saved = opaque && IMG_SavePNG(opaque, path) == 0;
    SDL_FreeSurface(opaque);
    SDL_FreeSurface(image);
    return saved || FAIL(error, "cannot save %s: %s", path, SDL_GetError());
}

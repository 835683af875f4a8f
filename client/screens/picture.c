#include "screens/picture.h"

#include "base/alloc.h"
#include "system/translate.h"

#include <stdlib.h>
#include <time.h>

typedef struct {
    Context *context;
    Image image;
    char name[64];
    Path path;
} PictureWrite;

static Image read_image(const Target *target) {
    size_t row_size = 4 * (size_t)target->width;
    size_t rows = (size_t)target->height;
    uint8_t *from_bottom = alloc_zeroed(rows, row_size);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, from_bottom);
    Image image = {alloc_zeroed(rows, row_size), target->width, target->height};
    for (size_t row = 0; row < rows; row++) {
        memcpy(image.pixels + row * row_size, from_bottom + (rows - 1 - row) * row_size, row_size);
    }
    free(from_bottom);
    // The window's alpha means nothing.
    for (size_t alpha = 3; alpha < rows * row_size; alpha += 4) {
        image.pixels[alpha] = UINT8_MAX;
    }
    return image;
}

static bool write_picture(void *data, Error *error) {
    PictureWrite *write = data;
    return shell_keep_image(write->image, write->name, &write->path, error);
}

static void finish_picture(void *data, const Error *failure) {
    PictureWrite *write = data;
    Context *context = write->context;
    free(write->image.pixels);
    if (failure) {
        toast_show(&context->toast, _("The picture was not saved: %s"), failure->text);
    } else if (IN_BROWSER) {
        toast_show(&context->toast, _("The picture is in your downloads."));
    } else {
        toast_show(&context->toast, _("Saved as %s"), write->path.text);
    }
    context_trace(context, "picture", failure ? failure->text : write->path.text);
}

void picture_save(Context *context, const Target *target) {
    PictureWrite write = {.context = context, .image = read_image(target)};
    time_t now = time(NULL);
    struct tm local;
    strftime(write.name, sizeof write.name, "snakefold-%Y-%m-%d-%H%M%S.png",
             localtime_r(&now, &local));
    storage_add(&context->storage, write_picture, finish_picture, &write, sizeof write);
}

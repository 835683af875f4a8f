// Saving a picture of the world.
#include "app_support/home.h"
#include "app_support/menu_fixture.h"
#include "screens/picture.h"

#include <SDL_image.h>

// The picture is red, but for its top row.
static void save(MenuFixture *fixture) {
    Target target = target_deep(8, 4, 1);
    target_bind(&target);
    glClearColor(1, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 3, 8, 1);
    glClearColor(0, 0, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    picture_save(&fixture->context, &target);
    context_flush_storage(&fixture->context);
    target_free(&target);
}

TEST(a_picture_is_upright_and_opaque_and_the_toast_says_where) {
    MenuFixture *fixture = menu_fixture_create();
    save(fixture);
    const char *path = strchr(fixture->context.toast.message.text, '/');
    assert_non_null(path);
    SDL_Surface *image = IMG_Load(path);
    assert_non_null(image);
    assert_memory_equal(image->pixels, "\x00\x00\xff\xff", 4);
    assert_memory_equal((uint8_t *)image->pixels + image->pitch, "\xff\x00\x00\xff", 4);
    SDL_FreeSurface(image);
    menu_fixture_destroy(fixture);
}

TEST(a_picture_never_takes_the_place_of_another_file) {
    Image image = {(uint8_t[]){1, 2, 3, 255}, 1, 1};
    Path first;
    Path second;
    assert_true(shell_keep_image(image, "world.png", &first, &(Error){0}));
    write_text(first, "mine");
    assert_true(shell_keep_image(image, "world.png", &second, &(Error){0}));
    assert_file_holds(first, "mine");
    assert_string_equal(path_stem(second.text).text, "world-2");
}

TEST(a_picture_that_cannot_be_saved_says_why) {
    MenuFixture *fixture = menu_fixture_create();
    Path folder = path_for_user(USER_DATA, "pictures");
    assert_true(directory_create(path_folder(folder.text).text, &(Error){0}));
    write_text(folder, "not a folder");
    save(fixture);
    assert_non_null(strstr(fixture->context.toast.message.text, "The picture was not saved"));
    assert_non_null(strstr(fixture->context.toast.message.text, folder.text));
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(a_picture_is_upright_and_opaque_and_the_toast_says_where),
          TEST_AT_HOME(a_picture_never_takes_the_place_of_another_file),
          TEST_AT_HOME(a_picture_that_cannot_be_saved_says_why))

// Saving a picture of the world.
#include "app_support/home.h"
#include "app_support/menu_fixture.h"

#include "replay/recording.h"
#include "rules/referee.h"
#include "screens/match_view.h"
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

// Records a short round and half of its break, and returns who owned each cell as the round ended.
static uint16_t *record_round(Playback *playback) {
    Space *space = open_space(TOPOLOGY_TORUS, 20, 20, "");
    Referee referee;
    referee_init(&referee, space, 1, TICKS_PER_SECOND, 3);
    referee_change_rules(&referee, space, MODE_TERRITORY, (MatchOptions){0}, SPEED_NORMAL);
    referee_join(&referee, &(Profile){.name = "Ada"}, (Tally){0});
    const Match *match = &referee.match;
    uint16_t *owners = alloc_zeroed(400, sizeof *owners);
    Frame frame = {0};
    Bytes file = {0};
    while (!match->playing) {
        referee_tick(&referee, &frame);
    }
    recording_add_header(&file, match);
    recording_add_snapshot(&file, match, 0);
    while (match->playing || match->phase_ends - match->world.tick > BREAK_TICKS / 2) {
        if (match->playing) {
            memcpy(owners, match->world.land->owners, 400 * sizeof *owners);
        }
        referee_tick(&referee, &frame);
        recording_add_frame(&file, &frame);
    }
    assert_true(playback_open(playback, &file, &(Error){0}));
    frame_free(&frame);
    referee_free(&referee);
    space_destroy(space);
    return owners;
}

TEST(a_seek_into_a_break_finds_the_painted_world) {
    MenuFixture *fixture = menu_fixture_create();
    Playback playback;
    uint16_t *owners = record_round(&playback);
    MatchView view = match_view_of(&fixture->context);
    playback_seek(&playback, playback.length);
    assert_memory_not_equal(playback.replica.match.world.land->owners, owners,
                            400 * sizeof *owners);
    match_view_recover_paint(&view, &playback);
    match_view_follow(&view, &playback.replica);
    assert_int_equal(playback.position, playback.length);
    assert_memory_equal(view.scene->land.owners, owners, 400 * sizeof *owners);
    assert_true(view.hud.shares.is_painted);
    assert_int_equal(view.scene->cue_count, 0);
    match_view_free(&view);
    playback_free(&playback);
    free(owners);
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(a_seek_into_a_break_finds_the_painted_world),
          TEST_AT_HOME(a_picture_is_upright_and_opaque_and_the_toast_says_where),
          TEST_AT_HOME(a_picture_never_takes_the_place_of_another_file),
          TEST_AT_HOME(a_picture_that_cannot_be_saved_says_why))

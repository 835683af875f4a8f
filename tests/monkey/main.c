// The monkey plays the real game at random, in episodes that each follow from a seed.

#include "base/alloc.h"
#include "episode.h"
#include "sandbox.h"
#include "system/files.h"
#include "system/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SKIPPED = 77,
    USUAL_ACTIONS = 80,
    // An episode that uses this much of a processor has hung.
    MOST_CPU_SECONDS = 90,
    MOST_DRAWING_CPU_SECONDS = 900,
    // Really drawing is slow, so only the seeds that are multiples of this do it, and briefly.
    DRAWING_INTERVAL = 50,
    DRAWING_ACTIONS = 5,
    // So many episodes go on every errand.
    ENOUGH_EPISODES = 4,
};

static const char *const ESSENTIALS[] = {"game: local",  "game: online", "game: split screen",
                                         "game: replay", "state: lobby", "state: round",
                                         "state: quest"};

static _Noreturn void run_in_child(const Episode *episode, Reached *reached) {
    Error error;
    if (!sandbox_enter(OUTPUT_DIRECTORY, &error)) {
        printf("skipped: %s\n", error.text);
        _Exit(SKIPPED);
    }
    rlim_t seconds = episode->draws ? MOST_DRAWING_CPU_SECONDS : MOST_CPU_SECONDS;
    seconds *= 1 + episode->actions / (2 * USUAL_ACTIONS);
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});
    episode_run(episode, reached);
    // This skips the search for leaks, since Mesa does not free everything.
    _Exit(EXIT_SUCCESS);
}

// Returns whether it passed.
static bool run_episode(const char *program, const Episode *episode, Reached *reached) {
    reached->episode++;
    pid_t child = fork();
    if (child == 0) {
        run_in_child(episode, reached);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) {
        perror("monkey");
        exit(EXIT_FAILURE);
    }
    if (WIFSIGNALED(status)) {
        printf("FAULT: %s\n", strsignal(WTERMSIG(status)));
    } else if (WEXITSTATUS(status) == SKIPPED) {
        exit(SKIPPED);
    }
    if (status != 0) {
        printf("seed %d failed. To repeat it: %s --seed %d --actions %d --verbose%s\n",
               episode->seed, program, episode->seed, episode->actions,
               episode->draws ? " --draw" : "");
    }
    return status == 0;
}

static bool has_reached_essentials(const Reached *reached) {
    bool has_all = true;
    for (int i = 0; i < COUNT_OF(ESSENTIALS); i++) {
        if (!reached_has(reached, ESSENTIALS[i])) {
            printf("FAULT: no episode reached \"%s\". See errands.c.\n", ESSENTIALS[i]);
            has_all = false;
        }
    }
    return has_all;
}

// The game's own clock is simulated.
static time_t real_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec;
}

int main(int argc, char **argv) {
    Episode given = {.seed = 1, .actions = USUAL_ACTIONS};
    int episodes = 1;
    int minutes = 0;
    // clang-format off
    const Option options[] = {
        {"seed", "N", "the first episode's seed (default 1)", .number = &given.seed, .high = 2000000000},
        {"episodes", "N", "run this many (default 1)", .number = &episodes, .low = 1, .high = 1000000},
        {"minutes", "N", "go on for this long instead", .number = &minutes, .high = 100000},
        {"actions", "N", "how many follow each errand (default 80)", .number = &given.actions, .high = 100000},
        {"draw", NULL, "really draw, and save the picture of a fault", .flag = &given.draws},
        {"verbose", NULL, "print each action, and the game's log", .flag = &given.is_verbose},
    };
    // clang-format on
    options_parse(
        &(CommandLine){.program = "monkey",
                       .usage = "[OPTIONS]\n\nPlays the game at random, and looks for faults.",
                       .options = options,
                       .option_count = COUNT_OF(options)},
        argc, argv);
    setvbuf(stdout, NULL, _IOLBF, 0);
    Reached *reached = reached_create();
    time_t end = real_seconds() + 60L * minutes;
    int failures = 0;
    while (minutes ? real_seconds() < end : reached->episode < episodes) {
        Episode episode = given;
        episode.seed += reached->episode;
        if (minutes && !given.draws && episode.seed % DRAWING_INTERVAL == 0) {
            episode.draws = true;
            episode.actions = DRAWING_ACTIONS;
        }
        Path picture = path_of("%s/fault-%d.png", OUTPUT_DIRECTORY, episode.seed);
        unlink(picture.text);
        episode.screenshot = episode.draws ? picture.text : NULL;
        if (!run_episode(argv[0], &episode, reached)) {
            failures++;
        }
    }
    reached_print(reached);
    printf("\n%d of %d episodes failed, in %ld frames.\n", failures, reached->episode,
           reached->frame);
    bool is_thorough = reached->episode < ENOUGH_EPISODES || has_reached_essentials(reached);
    return failures == 0 && is_thorough ? EXIT_SUCCESS : EXIT_FAILURE;
}

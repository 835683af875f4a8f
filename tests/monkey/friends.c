#include "friends.h"

#include "chance.h"
#include "mapfile/map_load.h"
#include "net/secure_transport.h"
#include "session/typed_line.h"
#include "verdict.h"

enum { FIRST_ADDRESS = 100 };

static void leave(Friend *friend) {
    if (friend->session) {
        session_destroy(friend->session);
    }
    *friend = (Friend){0};
}

Friend *friends_send_one(Friends *friends, Random *random, Network *const *network, Hello hello) {
    int number = random_below(random, MOST_FRIENDS);
    Friend *friend = &friends->all[number];
    leave(friend);
    snprintf(hello.name, sizeof hello.name, "%s", random_name(random));
    KeyPair keys = key_pair_generate();
    Transport *plain = internet_dial(network, &friends->link, FIRST_ADDRESS + number);
    friend->session = session_create(
        secure_transport_for_client(plain, &keys, (KeyCheck){0}),
        &(SessionOptions){.hello = hello, .chat = &friend->chat, .waits_for_restart = true},
        clock_now());
    return friend;
}

void friend_send_map(const Friend *friend) {
    Map map;
    if (friend->session && map_load("shears", &map, NULL, &(Error){0})) {
        snprintf(map.author, sizeof map.author, "A friend");
        session_send_map(friend->session, &map);
        map_free(&map);
    }
}

void friends_act(Friends *friends, Random *random) {
    static const char *const USUAL[] = {"/ready", "/start", "/yes", "/set round-seconds 3"};
    Friend *friend = &PICK(random, friends->all);
    if (!friend->session || one_in(random, 10)) {
        leave(friend);
        return;
    }
    Text typed = one_in(random, 2) ? random_words(random) : random_command(random);
    char line[CHAT_CAPACITY];
    text_copy_printable(line, sizeof line, one_in(random, 3) ? PICK(random, USUAL) : typed.text);
    typed_line_submit(friend->session, &friend->chat, line, clock_now());
}

void friends_update(Friends *friends, Nanos now) {
    for (Friend *friend = friends->all; friend < friends->all + MOST_FRIENDS; friend ++) {
        if (!friend->session) {
            continue;
        }
        session_update(friend->session, now);
        if (friend->session->desyncs) {
            fail_episode("a friend's match no longer follows the server's");
        }
        if (friend->session->state == SESSION_ENDED) {
            leave(friend);
        } else {
            autopilot_steer(&friend->pilot, &friends->ai, friend->session, now);
        }
    }
}

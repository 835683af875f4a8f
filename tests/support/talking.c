#include "support/talking.h"

#include "session/typed_line.h"

SimulatedClient *join_as(Simulation *simulation, const char *name, Joiner joiner) {
    snprintf(joiner.options.hello.name, NAME_CAPACITY, "%s", name);
    SimulatedClient *client = simulation_join(simulation, joiner);
    simulation_run(simulation, SECOND);
    return client;
}

void say(Simulation *simulation, SimulatedClient *client, const char *text) {
    assert_int_equal(client->session->state, SESSION_PLAYING);
    typed_line_submit(client->session, &client->chat, text, simulation->now);
    simulation_run(simulation, SECOND);
}

int times_heard(const SimulatedClient *client, const char *text) {
    int times = 0;
    for (int i = 0; i < client->chat.count; i++) {
        times += strstr(client->chat.lines[i].chat.text, text) != NULL;
    }
    return times;
}

void assert_answer(Simulation *simulation, SimulatedClient *client, const char *text,
                   const char *answer) {
    client->chat.count = 0;
    say(simulation, client, text);
    if (!times_heard(client, answer)) {
        fail_msg("'%s' got '%s', not '%s'", text,
                 client->chat.count ? client->chat.lines[0].chat.text : "", answer);
    }
}

#include "app/visit.h"

#include "app/identity.h"
#include "base/alloc.h"
#include "net/udp_transport.h"

typedef struct {
    ServerText server;
    bool found;
    Address address;
    Error error;
} Lookup;

static void look_up(void *data) {
    Lookup *lookup = data;
    lookup->found =
        address_resolve(lookup->server.text, DEFAULT_PORT, &lookup->address, &lookup->error);
}

Visit *visit_begin(App *app, const Plan *plan, SessionOptions options) {
    Visit *visit = alloc_zeroed(1, sizeof *visit);
    *visit = (Visit){app, *plan, options, .map_cache = path_for_user(USER_CACHE, "maps")};
    Hello *hello = &visit->plan.hello;
    memcpy(hello->name, app->given.plan.hello.name, sizeof hello->name);
    if (!hello->name[0]) {
        identity_name(&app->keys, &app->preferences, hello->name);
    }
    hello->skin = app->preferences.skin;
    visit->options.hello = *hello;
    if (!plan_is_local(plan)) {
        visit->options.map_cache = visit->map_cache.text;
        visit->lookup = task_start(look_up, NULL, &(Lookup){plan->server}, sizeof(Lookup));
    }
    return visit;
}

void visit_end(Visit *visit) {
    if (!visit) {
        return;
    }
    if (visit->session) {
        session_destroy(visit->session);
    }
    if (visit->started_server) {
        local_server_stop(&visit->app->local_server);
    }
    task_release(visit->lookup);
    free(visit);
}

// A server on this computer has no key worth pinning.
static bool accepts_key(void *context, const Key *key, Error *error) {
    Visit *visit = context;
    KeyCheck pins = known_servers_check(&visit->known_servers);
    visit->server_key = *key;
    visit->key_refused = !plan_is_local(&visit->plan) && !pins.accepts(pins.context, key, error);
    return !visit->key_refused;
}

static void dial(Visit *visit, Address address, Nanos now) {
    KnownServers *known = &visit->known_servers;
    known_servers_init(known, path_for_user(USER_DATA, "known-servers").text,
                       visit->plan.server.text, address.port);
    known->has_trusted = visit->plan.has_trusted;
    known->trusted = visit->plan.trusted;
    Transport *udp = udp_transport_dial(address, &visit->ending);
    if (udp) {
        visit->session = session_create(
            secure_transport_for_client(udp, &visit->app->keys, (KeyCheck){accepts_key, visit}),
            &visit->options, now);
    }
}

static void tend_local_server(Visit *visit) {
    LocalServer *server = &visit->app->local_server;
    Error last_words;
    if (!local_server_poll(server, &last_words)) {
        // Until now, the one before may have been saving.
        if (visit->started_server) {
            visit->ending = last_words;
        } else {
            visit->started_server = local_server_start(server, &visit->plan, &visit->ending);
        }
    }
}

// NULL until it is known, and once the visit has ended.
static const Address *find_address(Visit *visit) {
    const Lookup *lookup = task_result(visit->lookup);
    const Address *address = NULL;
    if (plan_is_local(&visit->plan)) {
        tend_local_server(visit);
        const Address *local = &visit->app->local_server.address;
        address = visit->started_server && local->port ? local : NULL;
    } else if (lookup && !lookup->found) {
        visit->ending = lookup->error;
    } else if (lookup) {
        address = &lookup->address;
    }
    return visit->ending.text[0] ? NULL : address;
}

void visit_update(Visit *visit, Nanos now) {
    if (visit->ending.text[0]) {
        return;
    }
    const Address *address = find_address(visit);
    if (address && !visit->session) {
        dial(visit, *address, now);
    }
    if (visit->session) {
        session_update(visit->session, now);
        visit->ending =
            visit->session->state == SESSION_ENDED ? visit->session->ending : visit->ending;
    }
}

bool visit_await_address(Visit *visit, Error *error) {
    while (!visit->ending.text[0] && !find_address(visit)) {
        clock_nap_until(clock_now() + 2 * MILLISECOND);
    }
    *error = visit->ending;
    return !visit->ending.text[0];
}

#include "hosting/port_forward.h"

#include "base/alloc.h"
#include "protocol/limits.h"
#include "system/translate.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdio.h>

// With a lease, the port closes by itself after a crash.
#define LEASE_SECONDS "3600"
#define RENEWAL_INTERVAL (1200 * SECOND)
enum { SEARCH_MS = 2000, SEARCH_HOPS = 2, ONLY_PERMANENT_LEASES = 725 };

static const char *const PROTOCOLS[] = {"UDP", "TCP"};

typedef struct {
    PortForward *forward;
    bool has_page;
    char outside[64];
} RouterJob;

typedef struct {
    struct UPNPUrls urls;
    struct IGDdatas description;
    char own_address[64];
} Router;

static bool find_router(Router *router, Error *error) {
    struct UPNPDev *devices =
        upnpDiscover(SEARCH_MS, NULL, NULL, UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, NULL);
    int found = UPNP_GetValidIGD(devices, &router->urls, &router->description, router->own_address,
                                 sizeof router->own_address
#if MINIUPNPC_API_VERSION >= 18
                                 ,
                                 NULL, 0
#endif
    );
    freeUPNPDevlist(devices);
    if (found == 2) {
        return FAIL(error, _("Your router has no address of its own on the internet."));
    }
    if (found != 1) {
        return FAIL(error, _("No router answered. It may have UPnP turned off."));
    }
    return true;
}

static int add_mapping(const Router *router, const char *protocol, const char *lease) {
    Text port = text_of("%d", DEFAULT_PORT);
    return UPNP_AddPortMapping(router->urls.controlURL, router->description.first.servicetype,
                               port.text, port.text, router->own_address, "Snakefold", protocol,
                               NULL, lease);
}

static bool map_ports(const Router *router, RouterJob *job, Error *error) {
    PortForward *forward = job->forward;
    int count = job->has_page ? 2 : 1;
    for (int i = 0; i < count; i++) {
        int fault = add_mapping(router, PROTOCOLS[i], LEASE_SECONDS);
        if (fault == ONLY_PERMANENT_LEASES) {
            fault = add_mapping(router, PROTOCOLS[i], "0");
        }
        if (fault) {
            const char *cause = strupnperror(fault);
            return FAIL(error, _("The router refused (%s)."),
                        cause ? cause : _("it gave no reason"));
        }
        snprintf(forward->router, sizeof forward->router, "%s", router->urls.rootdescURL);
        forward->mappings = i + 1;
    }
    UPNP_GetExternalIPAddress(router->urls.controlURL, router->description.first.servicetype,
                              job->outside);
    return true;
}

static bool run_open(void *data, Error *error) {
    Router router = {0};
    bool opened = false;
    if (find_router(&router, error)) {
        opened = map_ports(&router, data, error);
    }
    FreeUPNPUrls(&router.urls);
    return opened;
}

static void finish_open(void *data, const Error *failure) {
    const RouterJob *job = data;
    PortForward *forward = job->forward;
    if (forward->state != PORT_CLOSED) {
        forward->state = failure ? PORT_REFUSED : PORT_OPEN;
        forward->answer = text_of("%s", failure ? failure->text : job->outside);
    }
}

static bool run_close(void *data, Error *error) {
    (void)error;
    const RouterJob *job = data;
    char *url = job->forward->router;
    Router router = {0};
    if (url[0] && UPNP_GetIGDFromUrl(url, &router.urls, &router.description, router.own_address,
                                     sizeof router.own_address)) {
        for (int i = 0; i < COUNT_OF(PROTOCOLS) && i < job->forward->mappings; i++) {
            UPNP_DeletePortMapping(router.urls.controlURL, router.description.first.servicetype,
                                   text_of("%d", DEFAULT_PORT).text, PROTOCOLS[i], NULL);
        }
    }
    FreeUPNPUrls(&router.urls);
    url[0] = '\0';
    return true;
}

void port_forward_open(PortForward *forward) {
    if (forward->state != PORT_OPEN) {
        forward->state = PORT_ASKING;
    }
    forward->renew_at = clock_now() + RENEWAL_INTERVAL;
    RouterJob job = {.forward = forward, .has_page = forward->has_page};
    storage_add(&forward->jobs, run_open, finish_open, &job, sizeof job);
}

static void finish_close(void *data, const Error *failure) {
    (void)data;
    (void)failure;
}

void port_forward_close(PortForward *forward) {
    if (forward->state != PORT_CLOSED) {
        forward->state = PORT_CLOSED;
        RouterJob job = {.forward = forward};
        storage_add(&forward->jobs, run_close, finish_close, &job, sizeof job);
    }
}

bool port_forward_poll(PortForward *forward, Nanos now) {
    PortState before = forward->state;
    storage_poll(&forward->jobs);
    if (forward->state == PORT_OPEN && now > forward->renew_at) {
        port_forward_open(forward);
    }
    return forward->state != before;
}

void port_forward_finish(PortForward *forward) {
    port_forward_close(forward);
    storage_flush(&forward->jobs);
}

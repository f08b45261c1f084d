// libevent's headers define _GNU_SOURCE. The C library must be seen first, as Swift's other modules see it.
#include <sys/select.h>

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>

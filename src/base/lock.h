/* A lock held to the end of a block. It is pthread's, as ThreadSanitizer cannot see GLib's. */
#pragma once

#include <glib.h>
#include <pthread.h>

typedef pthread_mutex_t HeldLock;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeldLock, pthread_mutex_unlock)

static inline HeldLock *lock_take(pthread_mutex_t *lock)
{
    pthread_mutex_lock(lock);
    return lock;
}

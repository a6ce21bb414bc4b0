/* A payload of types that the compiler or the C library defines. */
#define _GNU_SOURCE
#include <fenv.h>
#include <netinet/ip.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/stat.h>

typedef float vector __attribute__((vector_size(16)));

struct item {
    max_align_t greatest;
    va_list arguments;
    atomic_flag flag;
    _Atomic long long counter;
    vector vectors[2];
    pthread_mutex_t mutex;
    pthread_cond_t condition;
    jmp_buf jump;
    siginfo_t signal;
    ucontext_t context;
    FILE file;
    fenv_t environment;
    struct stat status;
    struct epoll_event event;
    struct ip ip;
    struct tcphdr tcp;
};

struct slot {
    struct item item;
    char padding[32768 - sizeof(struct item)];
};

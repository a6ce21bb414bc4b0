/* Ends the run with exit status 2 when a parse passes the stated limits of time or memory. libclang
 * cannot be interrupted, so nothing less than that stops it. */
#pragma once

/* One parse. Its fields are the watchdog's. */
typedef struct Watch {
    const char *main_text;
    long long started_ms, busy_ms; /* of the program's processor time */
    long peak_kib;
    unsigned ticks, idle_ticks;
    struct Watch *next;
} Watch;

/* `main_text` includes the files that are parsed, and names them in the message. */
void watch_begin(Watch *watch, const char *main_text);
void watch_end(Watch *watch);

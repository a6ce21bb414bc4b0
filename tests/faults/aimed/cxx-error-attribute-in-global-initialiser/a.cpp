struct msg { char b[100]; };
[[gnu::error("too big")]] int too_big();
int msg_checked = sizeof(msg) <= 64 ? 0 : too_big();

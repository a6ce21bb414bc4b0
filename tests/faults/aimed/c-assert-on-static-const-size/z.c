struct msg { char b[100]; };
static const unsigned long msg_size = sizeof(struct msg);
int send_msg(void)
{
    _Static_assert(msg_size <= 64, "too big");
    return 0;
}

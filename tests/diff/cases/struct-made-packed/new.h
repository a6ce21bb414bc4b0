struct __attribute__((packed)) frame { char kind; int length; };
int frame_send(const struct frame *frame);

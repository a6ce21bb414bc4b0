struct frame { char kind; int length; };
int frame_send(const struct frame *frame);

struct packet { int length; char kind; char flags; char data[]; };
int packet_send(const struct packet *packet);

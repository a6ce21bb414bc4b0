struct packet { int length; char data[]; };
int packet_send(const struct packet *packet);

struct packet { int length; char data[0]; };
int packet_send(const struct packet *packet);

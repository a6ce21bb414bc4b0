struct packet { int length; };
int packet_send(const struct packet *packet);

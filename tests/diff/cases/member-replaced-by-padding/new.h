struct key { int code; char shift; char pad[3]; };
int key_read(struct key *out);

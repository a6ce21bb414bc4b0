struct key { int code; char shift; };
int key_read(struct key *out);

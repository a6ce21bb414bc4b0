struct key { int code; char shift; char repeat; };
int key_read(struct key *out);

typedef struct { unsigned long long opaque[16]; } hash_state;
int hash_init(hash_state *state);

typedef union { struct { long words[6]; } state; char pad[48]; } lock_t;
int lock_init(lock_t *lock);

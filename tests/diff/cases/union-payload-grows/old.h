typedef union { struct { long owner; } state; char pad[48]; } lock_t;
int lock_init(lock_t *lock);

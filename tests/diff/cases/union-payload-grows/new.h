typedef union { struct { long owner; long depth; } state; char pad[48]; } lock_t;
int lock_init(lock_t *lock);

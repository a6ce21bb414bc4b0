enum {
    CACHE_LINE = 64
};
struct lock {
    long word[COUNT];
};
struct fifo {
    struct lock lock;
    char lock_pad[CACHE_LINE - sizeof(struct lock)];
    void *head;
    char head_pad[CACHE_LINE - sizeof(void *)];
    int tail;
};

typedef struct {
    STORAGE;
} handle_t;

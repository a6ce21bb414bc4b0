enum __attribute__((packed)) op { OP_A,
#ifdef BIG
OP_EXT = 300,
#endif
};
typedef enum op row_t[8];
struct prog { row_t rows[6]; };
union slot { struct prog p; char pad[64]; };

struct matrix { float m[16]; };
typedef struct matrix matrix_t __attribute__((aligned(16)));
void scale(matrix_t *);

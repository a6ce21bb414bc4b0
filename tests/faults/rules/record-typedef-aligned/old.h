struct matrix { float m[16]; };
typedef struct matrix matrix_t;
void scale(matrix_t *);

#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
typedef struct msg *msg_p, msg_t;
typedef unsigned char (line_t)[64];
struct ring { enum { A = 1, B = 2 } kind : 2; union { volatile msg_t m; line_t line; } u; };

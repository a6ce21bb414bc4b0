typedef struct file FILE;

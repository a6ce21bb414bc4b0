struct w_opts { unsigned long sz; union { int fd; }; };
int w_link(const struct w_opts *);

struct w_opts { unsigned long sz; union { int fd; long range[4]; }; };
int w_link(const struct w_opts *);

enum { OPEN_READ = 1, OPEN_SYNC = 2 };
int store_open(int flags);

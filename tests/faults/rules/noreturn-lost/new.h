void stop(int);

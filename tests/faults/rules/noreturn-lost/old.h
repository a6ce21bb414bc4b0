_Noreturn void stop(int);

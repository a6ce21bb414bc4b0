#define NAME(x) #x
#include NAME(pipe)

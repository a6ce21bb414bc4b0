typedef int word_t __attribute__((aligned(64)));

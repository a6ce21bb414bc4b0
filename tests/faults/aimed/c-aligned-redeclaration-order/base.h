typedef int word_t;

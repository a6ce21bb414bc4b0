typedef short index_t;

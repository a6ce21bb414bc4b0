namespace n { typedef long long index_t; }

struct limbs { unsigned long long v[4]; };
union felem { struct limbs l; unsigned long storage[5]; };
unsigned long hi(unsigned long a) { return a >> 16; }

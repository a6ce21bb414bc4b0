struct limbs { unsigned v[8]; };
union felem { struct limbs l; unsigned long storage[10]; };

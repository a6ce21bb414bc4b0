struct entry { void *key, *value; };
union bucket { struct entry entries[5]; unsigned char padding[64]; };
union bucket table[4];

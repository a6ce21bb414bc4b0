typedef unsigned char u8;
u8 (&probe(int))[100];

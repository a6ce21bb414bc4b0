union NAME { TYPE value; char padding[64]; };
#undef NAME
#undef TYPE

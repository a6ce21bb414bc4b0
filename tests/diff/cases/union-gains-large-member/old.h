union value { int number; char text[16]; };
int value_get(union value *out);

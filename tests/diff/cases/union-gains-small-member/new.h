union value { int number; char text[16]; short pair[2]; };
int value_get(union value *out);

struct buffer { struct { int value; } references; int length; };
int buffer_hold(struct buffer *buffer);

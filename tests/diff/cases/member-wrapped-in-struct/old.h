struct buffer { int references; int length; };
int buffer_hold(struct buffer *buffer);

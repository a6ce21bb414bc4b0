struct reply;
struct ops { struct reply *(*next)(void); };
extern struct ops *ops;
struct reply { char b[REPLY]; };
struct frame { int tag; char rest[64 - sizeof(*ops->next())]; };

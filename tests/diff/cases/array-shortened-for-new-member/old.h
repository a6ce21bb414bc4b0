struct user { int id; char name[32]; };
int user_add(const struct user *user);

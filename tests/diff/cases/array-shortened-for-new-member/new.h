struct user { int id; char name[28]; int group; };
int user_add(const struct user *user);

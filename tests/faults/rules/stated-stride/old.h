struct w_map_entry { char *name; };
struct w_table { int count, map_entry_sz; struct w_map_entry *maps; };
int w_load(struct w_table *);

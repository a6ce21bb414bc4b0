typedef struct { long rank; long size; } group_t;
typedef struct { group_t group; char padding[64 - sizeof(group_t)]; } fixed_group_t;
int group_init(fixed_group_t *group);

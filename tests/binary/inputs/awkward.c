#include "awkward.h"

struct awkward_zero_width zero_width;
struct awkward_anonymous anonymous;
struct awkward_flexible *flexible;
struct awkward_empty_array empty_array;
struct awkward_floats floats;
struct awkward_pragma pragma;
union awkward_union either;
awkward_untagged untagged;

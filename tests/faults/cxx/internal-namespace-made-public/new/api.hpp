namespace w { namespace impl { int open(long); } using namespace impl; }

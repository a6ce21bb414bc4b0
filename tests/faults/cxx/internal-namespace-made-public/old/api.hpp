namespace w { namespace impl { int open(int); } using namespace impl; }

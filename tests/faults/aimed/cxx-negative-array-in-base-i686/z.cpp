struct Rec { long long v[3]; };
template<class> struct Require {};
struct Handle : Require<char[4 * sizeof(void *) - sizeof(Rec)]> { void *w[4]; };
Handle h;

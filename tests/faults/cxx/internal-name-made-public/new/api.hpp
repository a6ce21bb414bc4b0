namespace w { namespace detail { int open(long); } using detail::open; }

namespace w { namespace detail { int open(int); } using detail::open; }

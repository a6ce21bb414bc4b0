template <class T> struct Cache { union { T item; char reserved[64]; }; void clear(); };

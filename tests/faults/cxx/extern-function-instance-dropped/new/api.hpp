template <class T> T twice(T);
extern template int twice<int>(int);

struct Big { char b[100]; };
struct Queue { template<class T> void push(const T &) { static_assert(Of<T>::bytes <= 64, "too big"); }
private:
 template<class T> struct Of { static constexpr unsigned long bytes = sizeof(T); }; };

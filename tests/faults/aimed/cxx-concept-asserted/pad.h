struct Big { char b[100]; };
template<class T> concept Small = sizeof(T) <= 64;

struct Listener { virtual void FIRST() = 0; virtual void SECOND() = 0; };
void fire(Listener *listener) { listener->opened(); }

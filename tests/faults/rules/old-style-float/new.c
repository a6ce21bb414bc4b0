int whole(float x) { return x; }

int whole(x) float x; { return x; }

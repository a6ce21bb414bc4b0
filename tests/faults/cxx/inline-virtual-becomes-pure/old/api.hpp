struct Task { Task(); virtual ~Task(); virtual int run() { return 0; } };

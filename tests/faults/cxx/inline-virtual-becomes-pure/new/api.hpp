struct Task { Task(); virtual ~Task(); virtual int run() = 0; };

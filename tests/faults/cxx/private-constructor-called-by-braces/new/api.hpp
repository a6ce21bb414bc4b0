class Id { Id(long); int value; public: static Id first() { return {1}; } };

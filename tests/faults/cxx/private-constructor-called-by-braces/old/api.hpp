class Id { Id(int); int value; public: static Id first() { return {1}; } };

extern const int retry_limit;

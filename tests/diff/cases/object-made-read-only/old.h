extern int retry_limit;

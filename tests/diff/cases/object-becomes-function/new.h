int error_code(void);

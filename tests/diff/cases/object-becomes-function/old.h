extern int error_code;
